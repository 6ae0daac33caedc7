"""The goods on a bill, gathered from the one or more rows that each takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import takewhile

from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.inference.print.columns import (
    Cells,
    Column,
    Heading,
    cells_of,
    headings_of,
    more_headings,
)
from fieldnote.inference.print.figures import UNIT, Figure, figure, figures, percentages, take_pack
from fieldnote.inference.print.page import SURE, Row, Word, joined, words_of
from fieldnote.inference.print.totals import is_summary

_DETAIL = re.compile(
    r"\b(?:batch|lot(?![a-z])|b\.? ?no|exp(?:iry|\b|(?=\d))|mf[gd]|hsn|mrp).*", re.IGNORECASE
)
_LETTERHEAD = re.compile(
    r"\b(?:dealers?|distributors?|stockists?|agenc|traders|kendra|cent(?:re|er)|road|ph(?:one)?\b|"
    r"mob|cell|gstin|lic|invoice|bill|memo|date|name|village|customer|m/s|sri\b|shri\b)",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"^\d{1,2}(?:[.)] ?| )(?=[^\W\d]|\d+[:,-]\d)")
_TIMES = re.compile(r"(?<=\d)[x×*@](?=[\d₹])|(?<=\d)=(?=[\d₹]\d\d)|(?<!\S)[x×*@=](?=[\d₹])", re.I)
_PRODUCT_OF_TWO = re.compile(r"\d ?[x×@] ?[\d₹]")
_TAX_RATES = {Decimal(rate) for rate in ("0", "2.5", "5", "6", "9", "12", "14", "18", "28")}
_SIGN = re.compile(r"[x×*@=₹:|-]|rs\.?|qty:?", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d]{2}|[\u0900-\u0c63]{2}|\d[:-]\d+[:-]\d")


@dataclass
class Item:
    names: list[str] = field(default_factory=list)
    """One for each row."""
    legible: bool = True
    pack: str = ""
    measure: str = ""
    """Such as kg, if the quantity is in it."""
    code: str = ""
    quantity: Decimal | None = None
    rate: Figure | None = None
    amount: Figure | None = None
    discount: Decimal | None = None
    """In rupees, or per cent."""
    tax: Decimal | None = None
    """Per cent."""

    @property
    def has_figures(self) -> bool:
        return bool(self.rate or self.amount)


@dataclass
class Layout:
    items: list[Item]
    head: Sequence[Row]
    foot: Sequence[Row]
    is_table: bool


def layout_of(rows: Sequence[Row], catalogue: Catalogue) -> Layout:
    for at, row in enumerate(rows):
        if headings := headings_of(row):
            start = at + 1
            while start < len(rows) and (more := more_headings(rows[start], headings)):
                headings, start = more, start + 1
            body = list(takewhile(lambda row: not is_summary(row), rows[start:]))
            items = list(_gathered([_in_table(row, headings) for row in body], catalogue))
            if _is_their_sum(items):
                items.pop()
            return Layout(items, rows[:at], rows[start + len(body) :], is_table=True)

    loose = [_loose(row) for row in rows]
    listed = [at for at in range(len(rows)) if _is_goods(loose[at : at + 2], rows[at], catalogue)]
    start = listed[0] if listed else len(rows)
    end = start + len(list(takewhile(lambda row: not is_summary(row), rows[start:])))
    kept = [loose[at] for at in range(start, end) if not _LETTERHEAD.match(joined(rows[at]))]
    return Layout(list(_gathered(kept, catalogue)), rows[:start], rows[end:], is_table=False)


def _is_their_sum(items: Sequence[Item]) -> bool:
    """Tally ends the list with a subtotal that has no label."""
    if len(items) < 2 or items[-1].names or items[-1].rate or not items[-1].amount:
        return False
    return sum(item.amount.value for item in items[:-1] if item.amount) == items[-1].amount.value


def _is_goods(parts: Sequence[Item], row: Row, catalogue: Catalogue) -> bool:
    """With no headings, only a known name with a price, or a sum that works, starts the list."""
    first = parts[0]
    if not first.names or _LETTERHEAD.search(joined(row)):
        return False
    priced = parts[-1] if not first.has_figures and not parts[-1].names else first
    if priced.quantity and priced.rate and priced.amount:
        return True
    known = catalogue.products.identify(first.names[0]).actives
    return priced.has_figures and bool(known or first.pack)


def _gathered(parts: Sequence[Item], catalogue: Catalogue) -> Iterator[Item]:
    """A name runs on below its figures or, as on a till's roll, stands above them."""
    parts = [part for part in parts if part.names or part.has_figures or part.pack]
    names_lead = bool(parts) and not parts[0].has_figures
    item = None
    for part in parts:
        if item is None or _starts_another(item, part, names_lead, catalogue):
            yield from [item] if item else []
            item = part
            continue
        earlier, later = (part, item) if part.has_figures else (item, part)
        earlier.names, earlier.legible = item.names + part.names, item.legible and part.legible
        earlier.pack, earlier.code = earlier.pack or later.pack, earlier.code or later.code
        item = earlier
    if item and (item.has_figures or catalogue.products.identify(" ".join(item.names)).actives):
        yield item


def _starts_another(item: Item, part: Item, names_lead: bool, catalogue: Catalogue) -> bool:
    if part.has_figures:
        return item.has_figures
    if not part.names:
        return False
    if part.quantity or (names_lead and item.has_figures):
        return True
    old, new = (catalogue.products.identify(" ".join(each.names)) for each in (item, part))
    runs_on = not item.names or item.names[-1].endswith(("+", "(")) or part.names[0][0] in "+("
    differs = old.actives and new.actives and not set(new.actives) & set(old.actives)
    return bool(differs) and not runs_on


def _in_table(row: Row, headings: Sequence[Heading]) -> Item:
    cells, columns = cells_of(row, headings), {heading.column for heading in headings}
    if _DETAIL.match(joined(row).lstrip("(")) and not _figure(cells, "amount"):
        return Item()
    if "name" not in columns or (_PRODUCT_OF_TWO.search(joined(row)) and _loose(row).rate):
        return _loose(row)
    amount = _figure(cells, "amount" if "amount" in columns else "taxable")
    rate, quantity = _figure(cells, "rate") or _figure(cells, "mrp"), _count(cells)
    # With no figures beside it, a name may run across the columns.
    if (len(row) == 1 and cells["name"] and not amount) or not (amount or rate or quantity):
        return _named(words_of(row) if len(row) == 1 else cells["name"] + cells["pack"])

    named = _named(cells["name"])
    unit = UNIT.fullmatch(re.sub(r"[\d. ]", "", joined(cells["quantity"])) or joined(cells["pack"]))
    taxes = [each for each in _rates(cells["tax"]) if each in _TAX_RATES]
    return replace(
        named,
        pack=take_pack(joined(cells["pack"]))[0] or named.pack,
        measure=(unit.lastgroup or "") if unit else "",
        code=re.sub(r"\D", "", joined(cells["code"])),
        quantity=quantity,
        rate=rate,
        amount=amount,
        discount=next(iter(_rates(cells["discount"])), None),
        tax=sum(taxes, Decimal(0)) if taxes else None,
    )


def _rates(words: Sequence[Word]) -> list[Decimal]:
    return percentages(joined(words)) or [each.value for each in figures(joined(words))]


def _figure(cells: Cells, column: Column) -> Figure | None:
    """Rupees and paise may stand in columns of their own."""
    text = re.sub(r"(?<=\d)[ .,]{1,2}(\d\d)$", r".\1", joined(cells[column]))
    text = re.sub(r"(?<=\d), (?=\d)", ",", text)
    return next(reversed(figures(text)), None)


def _count(cells: Cells) -> Decimal | None:
    found = figures(UNIT.sub(" ", joined(cells["quantity"])))
    return (found[0].value or None) if found else None


def _loose(row: Row) -> Item:
    """A name, and then an amount, a quantity and an amount, or those with a rate between them."""
    words = [
        word._replace(text=text)
        for word in words_of(row)
        for text in _TIMES.sub(" x ", word.text).split()
    ]
    if _DETAIL.match(joined(words).lstrip("(")):
        return Item()
    numbers: list[Figure] = []
    while words and len(numbers) < 3:
        text = words[-1].text
        counted = re.fullmatch(r"(\d*)(\D+)", text)
        if found := figure(text):
            numbers.insert(0, found)
        elif counted and (unit := UNIT.fullmatch(counted[2])) and not unit.lastgroup:
            numbers[:0] = figures(counted[1])
        elif not _SIGN.fullmatch(text):
            break
        words.pop()
    item = _named(words)
    if numbers and numbers[-1].value >= 10:
        item.amount = numbers.pop()
        if len(numbers) == 2 and numbers[0].value > numbers[1].value:
            numbers.reverse()
        if numbers and 0 < numbers[0].value < 100:
            item.quantity = numbers.pop(0).value
        item.rate = numbers[-1] if numbers else None
    return item


def _named(words: Sequence[Word]) -> Item:
    pack, name = take_pack(_DETAIL.sub("", _SERIAL.sub("", joined(words))))
    name = " ".join(re.sub(r"\(\s*\)|\|", " ", name).split()).lstrip(" -,:.").rstrip(" -,:(")
    legible = all(word.confidence > SURE for word in words if word.text in name)
    return Item(names=[name] if _LETTERS.search(name) else [], legible=legible, pack=pack)
