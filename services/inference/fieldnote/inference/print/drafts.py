"""From the phrases of a page to a draft of purchases. It is a pure function."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from fieldnote.common.contracts.purchases import MOST_LINES, Doubt, Draft, DraftLine
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.inference.print.days import day_of
from fieldnote.inference.print.items import Item, layout_of
from fieldnote.inference.print.packs import is_pack, line_of_pack
from fieldnote.inference.print.page import Phrase, rows_of
from fieldnote.inference.print.prices import Price, reckon
from fieldnote.inference.print.totals import totals_of

_OTHER_CHAPTERS = ("10", "12", "31")
"""The chapters of the tariff for grain, seed and fertiliser. Pesticides are in 38."""
_MOST_PACKS = 100_000


def draft_of(phrases: Iterable[Phrase], catalogue: Catalogue, today: date) -> Draft:
    rows = rows_of(phrases)
    layout = layout_of(rows, catalogue)
    if not layout.is_table and (is_pack(rows) or not layout.items):
        line = line_of_pack(rows, catalogue)
        if line and (is_pack(rows) or "product" not in line.doubts):
            return Draft(kind="pack", lines=(line,))
    items = layout.items[:MOST_LINES]
    reckoning = reckon(items, totals_of(layout.foot))
    bought_on, doubtful = day_of(layout.head, today)
    if bought_on is None:
        bought_on, doubtful = day_of(layout.foot, today)[0], True
    return Draft(
        lines=tuple(_line(*each, catalogue) for each in zip(items, reckoning.prices, strict=True)),
        bought_on=bought_on,
        date_is_doubtful=doubtful and bought_on is not None,
        total=round(reckoning.total, 2) if reckoning.total else None,
        adds_up=reckoning.adds_up,
    )


def _line(item: Item, price: Price, catalogue: Catalogue) -> DraftLine:
    product = _product(item.names, catalogue)[:200]
    contents = catalogue.products.identify(product)
    quantity, pack = price.quantity or item.quantity, item.pack
    if item.measure and item.quantity and not pack:
        # "250 ml" at the rate of one bottle is its size, and "2 kg" at that of a kilo is two.
        size = Decimal(1) if quantity == item.quantity else item.quantity
        pack = f"{size.normalize():f} {item.measure}"
    if quantity and quantity > _MOST_PACKS:
        quantity = None
    is_sure: dict[Doubt, bool] = {
        "product": bool(product) and (item.legible or not contents.unknown),
        "quantity": quantity is not None and quantity == price.quantity == item.quantity,
        "price": price.amount is not None and price.sure,
    }
    coded = len(item.code) in {4, 6, 8} and item.code.startswith(_OTHER_CHAPTERS)
    return DraftLine(
        product=product,
        quantity=quantity,
        pack=pack,
        price=price.amount,
        doubts=tuple(field for field, sure in is_sure.items() if not sure),
        seed_or_fertiliser=not contents.actives and coded,
    )


def _product(names: list[str], catalogue: Catalogue) -> str:
    """A second row may give a brand's actives, which in brackets settle what it is."""
    whole = " ".join(names)
    if len(names) < 2 or "(" in whole or not catalogue.products.identify(whole).unknown:
        return whole
    glossed = f"{names[0]} ({' '.join(names[1:])})"
    return whole if catalogue.products.identify(glossed).unknown else glossed
