"""What each line of a bill cost. A figure is sure only if the bill's own arithmetic agrees."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from fieldnote.inference.print.figures import Figure
from fieldnote.inference.print.items import Item
from fieldnote.inference.print.totals import Totals

_ROUNDING = 1
_MOST_TRIED = 1024
_PAISA = Decimal("0.01")
_GST = [Decimal(rate) for rate in (0, 5, 12, 18)]


class Price(NamedTuple):
    amount: Decimal | None
    sure: bool = False
    quantity: Decimal | None = None
    """Where the amount and the rate bear it out."""


class Reckoning(NamedTuple):
    prices: list[Price]
    total: Decimal | None
    adds_up: bool | None


def reckon(items: Sequence[Item], totals: Totals) -> Reckoning:
    signed = all(each.signed or each.less_first_digit for each in _printed(items))
    options = [list(dict.fromkeys(_readings(item, signed=signed))) for item in items]
    agreeing = []
    for prices in islice(product(*options), _MOST_TRIED):
        goods = sum((price.amount for price in prices if price.amount), Decimal(0))
        if total := _total_agreeing(goods, totals, signed=signed):
            agreeing.append((total, _with_foot(items, prices, goods, total, foot_agrees=True)))
        elif total := _total_over_subtotal(goods, totals):
            agreeing.append((total, _with_foot(items, prices, goods, total, foot_agrees=False)))
    if agreeing:
        total, paid = agreeing[0]
        # If two readings add up, one does so by chance.
        if len({tuple(price.amount for price in way) for _, way in agreeing}) > 1:
            paid = [price._replace(sure=False) for price in paid]
        return Reckoning(_unless_signs_misread(paid, items, totals), total, adds_up=True)

    prices = tuple(each[0] for each in options)
    if totals.taxes or totals.discounts:
        prices = tuple(price._replace(sure=False) for price in prices)
    printed = totals.total and totals.total.value
    return Reckoning(
        _unless_signs_misread(prices, items, totals), printed or None, False if printed else None
    )


def _printed(items: Sequence[Item]) -> list[Figure]:
    return [each for item in items for each in (item.rate, item.amount) if each]


def _readings(item: Item, *, signed: bool) -> Iterator[Price]:
    """The likeliest first. A 2 or 7 is taken for a ₹ only where every figure may have one."""
    ways = 2 if signed else 1
    amounts = item.amount.readings[:ways] if item.amount else []
    rates = [rate for rate in (item.rate.readings[:ways] if item.rate else []) if rate]
    pairs = list(product(amounts, rates))
    if quantity := item.quantity:
        agreed = [amount for amount, rate in pairs if _comes_to(quantity * rate, amount, item)]
        yield from (Price(amount, sure=True, quantity=quantity) for amount in agreed)
        if agreed:
            return
    for amount in amounts:
        counts = (amount // rate for rate in rates if amount % rate == 0)
        yield Price(amount, quantity=next((count for count in counts if 0 < count < 100), None))
    if quantity:
        yield from (Price(quantity * rate, quantity=quantity) for rate in rates)
    yield Price(None)


def _comes_to(gross: Decimal, amount: Decimal, item: Item) -> bool:
    """With the line's discount, in rupees or per cent, and with or without a printed tax."""
    off = item.discount or 0
    nets = (gross, gross - off, gross * (100 - off) / 100)
    taxes = {times * (item.tax or 0) for times in (0, 1, 2)}  # Its column may show only CGST.
    return any(
        abs(net * (100 + tax) / 100 - amount) <= _PAISA * 50 for net in nets for tax in taxes
    )


def _total_agreeing(goods: Decimal, totals: Totals, *, signed: bool) -> Decimal | None:
    """Taxes at the foot are added to the goods, or only show what those include."""
    if not goods or not totals.total:
        return None
    additions = (0, -sum(each.value for each in totals.discounts), *totals.added(signed=signed))
    for total in totals.total.readings:
        if any(abs(goods + more - total) <= _ROUNDING for more in additions):
            return total
    return None


def _total_over_subtotal(goods: Decimal, totals: Totals) -> Decimal | None:
    """The goods make the subtotal, but something between that and the total was misread."""
    if not goods or not totals.total:
        return None
    listed = any(goods in subtotal.readings for subtotal in totals.subtotals)
    near = (total for total in totals.total.readings if 0.7 < total / goods < 1.3)
    return next(near, None) if listed else None


def _with_foot(
    items: Sequence[Item],
    prices: Sequence[Price],
    goods: Decimal,
    total: Decimal,
    *,
    foot_agrees: bool,
) -> list[Price]:
    """Each line takes its own tax or, failing that, its share of what the foot adds."""
    amounts = [price.amount or Decimal(0) for price in prices]
    taxed = [
        amount * (100 + (item.tax or 0)) / 100 for amount, item in zip(amounts, items, strict=True)
    ]
    alike = ([amount * (100 + tax) / 100 for amount in amounts] for tax in _GST)
    fitting = next((way for way in (taxed, *alike) if abs(sum(way) - total) <= _ROUNDING), None)
    paid = fitting or [amount * total / goods for amount in amounts]
    sure = bool(fitting) or (foot_agrees and (len(items) == 1 or total < goods))
    return [
        price._replace(amount=amount, sure=sure) if price.amount else price
        for price, amount in zip(prices, paid, strict=True)
    ]


def _unless_signs_misread(
    prices: Sequence[Price], items: Sequence[Item], totals: Totals
) -> list[Price]:
    """A lone ₹850 that is read as 2850 throughout agrees with itself."""
    printed = [*_printed(items), *filter(None, [totals.total])]
    suspect = all(each.less_first_digit for each in printed)
    return [
        price._replace(
            amount=price.amount.quantize(_PAISA) if price.amount and price.amount < 10**7 else None,
            sure=price.sure and not suspect,
        )
        for price in prices
    ]
