"""The date that a report or a cutting bears at its head."""

import re
from datetime import date

from fieldnote.analyst.gathering.lists import LISTS
from fieldnote.common.contracts.refusals import unless
from fieldnote.common.vocabulary.dates import MONTHS, read_date

_LINES = 6
_CHARACTERS = 100
_MONTH = rf"(?:{'|'.join(filter(None, MONTHS))})\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# In figures alone, 03/04/2024 could be either of two days.
_DATE = re.compile(
    rf"\b(?:{_DAY}[ -]{_MONTH},?[ -]\d{{4}}|{_MONTH} {_DAY},? \d{{4}}|\d{{4}}-\d\d-\d\d)"
    r"(?=$|,? \d\d?:\d\d| ?[:|()—–]| - )",
    re.IGNORECASE,
)
_OF_ANOTHER_DAY = re.compile(rf"\b({'|'.join(LISTS['before_another_day'])})\W*$", re.IGNORECASE)


def dateline(text: str) -> date | None:
    """It ends a line or stands apart. A date within a sentence is that of something else."""
    lines = [line for line in text.splitlines() if line.strip()][:_LINES]
    for line in (" ".join(line.split()) for line in lines):
        found = _DATE.search(line)
        if found and found.end() <= _CHARACTERS:
            if _OF_ANOTHER_DAY.search(line[: found.start()]):
                continue
            with unless("invalid"):
                return read_date(found[0])
    return None
