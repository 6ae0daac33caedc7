"""The day of a bill, among its expiry dates and those of its licences."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from fieldnote.common.contracts.refusals import unless
from fieldnote.common.vocabulary.dates import read_date
from fieldnote.common.vocabulary.quantities import western_digits
from fieldnote.inference.print.page import SURE, Phrase, Row, joined, overlap

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)}|0ct)[a-z]*"
_DATE = re.compile(
    rf"(?<![\d/-])(?:(\d\d?) ?([/.-]) ?(\d\d?) ?\2 ?|(\d\d?)[ ./-]*({_MONTH})[ .,/-]*)"
    r"(20\d\d|\d\d(?![\d/-]))|(?<![\d/-])20\d\d-\d\d-\d\d",
    re.IGNORECASE,
)
_OTHER = re.compile(r"exp|mf[gd]|valid|up ?to|due|lic|before|since|order|challan|ack", re.I)
_DATED = re.compile(r"date|\bdt|दिनांक|तारीख|తేద", re.IGNORECASE)
_RECENT = timedelta(days=365)


def day_of(rows: Sequence[Row], today: date) -> tuple[date | None, bool]:
    """And whether it is doubtful. Of two that are equally likely, neither is given."""
    found = [each for each in _dates(rows) if date(2000, 1, 1) <= each[0] <= today]
    best = [each for each in found if each[1]] or found
    if len({day for day, _, _ in best}) != 1:
        return None, False
    day, _, legible = best[0]
    return day, not legible or today - day > _RECENT


def _dates(rows: Sequence[Row]) -> Iterator[tuple[date, bool, bool]]:
    """Each with whether it is called the date, and whether it is legible."""
    for at, row in enumerate(rows):
        for place, phrase in enumerate(row):
            text, since = western_digits(phrase.text), 0
            for match in _DATE.finditer(text):
                label = text[since : match.start()].strip(" :.-")
                label, since = label or _label(phrase, row[:place], rows[:at]), match.end()
                digits = (word for word in phrase.words if re.search(r"\d", word.text))
                legible = all(word.confidence > SURE for word in digits)
                if not _OTHER.search(label[-24:]):
                    with unless("invalid"):
                        yield _read(match), bool(_DATED.search(label)), legible


def _label(phrase: Phrase, before: Row, above: Sequence[Row]) -> str:
    """Beside it or, as Tally prints it, over it."""
    if before and phrase.left - before[-1].right < 4 * phrase.height:
        return before[-1].text
    over = joined(each for row in above[-1:] for each in row if overlap(each, phrase) > 0)
    return "" if re.search(r"\d", over) else over


def _read(match: re.Match[str]) -> date:
    day, _, month, named_day, name, year = match.groups()
    if name:
        month = str(_MONTHS.index(name[:3].lower().replace("0", "o")) + 1)
    return read_date(f"{day or named_day}/{month}/{year}" if year else match[0])
