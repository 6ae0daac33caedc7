"""The headings of a bill's table, and which words of a row lie under each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from fieldnote.inference.print.figures import UNIT, figure
from fieldnote.inference.print.page import Phrase, Row, Word, joined, overlap

Column = Literal[
    "serial", "name", "code", "maker", "other", "pack", "quantity", "mrp", "rate", "discount",
    "tax", "taxable", "amount",
]  # fmt: skip
Cells = dict[Column, list[Word]]

_SUM = r"(?: ?(?:amount|amt|value|rate|rs))?"
_HEADINGS: dict[Column, str] = {
    "taxable": rf"taxable{_SUM}|basic{_SUM}|gross{_SUM}",
    "discount": rf"disc(?:ount)?{_SUM}|dis\b|छूट",
    "tax": rf"[csi]? ?gst{_SUM}|tax\b{_SUM}|vat\b",
    "code": r"hsn(?: ?sac)?(?: ?code)?",
    "other": r"(?:batch|lot|\bb)(?: ?no\b|\b)|(?:exp(?:iry)?|mf[gd])(?: ?(?:date|dt))?\b|"
    r"(?:item|product) ?code|\bfree\b|बैच",
    "maker": r"company|mfr|manufacturer|make\b",
    "serial": r"\bs[lri1]? ?no\b|\bs[lri1n]?\b|\bno\b|क्र\S*|క్ర\S*",
    "name": r"(?:name of (?:the )?)?(?:description|particulars?|items?|products?|goods|details|"
    r"pesticides?|insecticides?)(?: ?(?:of ?goods|name|description))?|name|विवरण|नाम|వివర\S*|పేరు",
    "quantity": r"[qo0]ty|qnty|quantity|\bnos\b|\bunits\b|मात्रा|नग|పరిమాణ\S*|సంఖ్య",
    "mrp": r"m ?r ?p\b",
    "rate": r"(?:unit ?)?(?:rate|price)(?: ?(?:per )?unit)?|दर|भाव|ధర|రేటు",
    "pack": r"pack(?:ing)?(?: ?size)?|size|pkg|\bunit\b|\bper\b|uom|पैकिंग",
    "amount": r"(?:net ?|total ?)?(?:amount|amt|value)|total|\bnet\b(?! *q)|राशि|रकम|మొత్త\S*",
}
_HEADING = re.compile(
    "|".join(f"(?P<{column}>{words})" for column, words in _HEADINGS.items()).replace(" ?", " *")
)
_WORDY = re.compile(r"[^\W\d]{3}|[\u0900-\u0c63]{3}")


class Heading(NamedTuple):
    column: Column
    place: Word


def headings_of(row: Row) -> list[Heading]:
    """None unless the row heads a table of goods."""
    headings = [heading for phrase in row for heading in _headings(phrase)]
    columns = {heading.column for heading in headings}
    priced = columns & {"rate", "amount"} and columns & {"name", "quantity"}
    return headings if priced and not re.search(r"\d{3}", joined(row)) else []


def more_headings(row: Row, headings: Sequence[Heading]) -> list[Heading] | None:
    """If the row is another line of the same headings, all of them."""
    found = [heading for phrase in row for heading in _headings(phrase)]
    rest = _HEADING.sub("", _plain(joined(row)))
    if re.search(r"\d", rest) or _WORDY.search(re.sub(r"incl\w*|date|code|and", "", rest)):
        return None
    apart = [new for new in found if all(overlap(new.place, old.place) < 0 for old in headings)]
    return sorted([*headings, *apart], key=lambda heading: heading.place.left)


def cells_of(row: Row, headings: Sequence[Heading]) -> Cells:
    """Of two columns of amounts, the second is the one to pay."""
    under: dict[Heading, list[Word]] = defaultdict(list)
    for phrase in row:
        spanned = [each for each in headings if overlap(each.place, phrase) > 0]
        pieces = [phrase._replace(words=(word,)) for word in phrase.words]
        for piece in pieces if len(spanned) > 1 else [phrase]:
            under[_heading_over(piece, headings)] += piece.words
    cells: Cells = defaultdict(list)
    for heading in filter(under.__contains__, headings):
        if heading.column == "amount":
            cells["taxable"] += cells.pop("amount", [])
        cells[heading.column] += under[heading]
    return cells


def _plain(text: str) -> str:
    """Every character keeps its place."""
    return re.sub(r"[!-/:-@|₹]", " ", "".join(sign.lower()[0] for sign in text))


def _headings(phrase: Phrase) -> Iterator[Heading]:
    """Close headings are found as one phrase, and even as one word."""
    lefts = [
        word.left + (word.right - word.left) * at / len(word.text)
        for word in phrase.words
        for at in range(len(word.text) + 1)
    ]
    for match in _HEADING.finditer(_plain(phrase.text)):
        place = Word(match[0], lefts[match.start()], lefts[match.end()])
        yield Heading(cast("Column", match.lastgroup), place)


def _heading_over(piece: Phrase, headings: Sequence[Heading]) -> Heading:
    """A name is wider than its heading, and is seldom aligned with it."""
    nearest = max(headings, key=lambda heading: overlap(heading.place, piece))
    name = next((each for each in headings if each.column == "name"), None)
    if name is None or nearest is name:
        return nearest
    if nearest.column == "serial":
        return nearest if piece.text.strip(".)").isdecimal() else name
    beside = abs(headings.index(nearest) - headings.index(name)) == 1
    holds_words = nearest.column in {"maker", "other", "pack"} and overlap(nearest.place, piece) > 0
    return name if beside and not holds_words and any(map(_is_wordy, piece.words)) else nearest


def _is_wordy(word: Word) -> bool:
    is_amount = figure(word.text) or UNIT.fullmatch(word.text.lstrip("0123456789."))
    return bool(_WORDY.search(word.text)) and not is_amount
