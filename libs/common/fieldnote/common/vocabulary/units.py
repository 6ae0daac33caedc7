"""Units of area, and figures as answers write them."""

import math

from fieldnote.common.contracts.requests import Unit

HECTARES_IN: dict[Unit, float] = {
    "hectares": 1.0,
    "acres": 0.40468564224,
    "square_kilometres": 100.0,
    "square_metres": 0.0001,
}
_SYMBOLS: dict[Unit, str] = {
    "hectares": "ha",
    "acres": "acres",
    "square_kilometres": "km²",
    "square_metres": "m²",
}


def number(value: float) -> str:
    """Two decimals, or as many as three digits need: something small never reads as nothing."""
    decimals = max(2, 2 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def area(hectares: float, unit: Unit) -> str:
    amount = hectares / HECTARES_IN[unit]
    if unit == "square_metres" and amount >= 100:
        amount = round(amount)
    text = f"{number(amount)} {_SYMBOLS[unit]}"
    return "1 acre" if text == "1 acres" else text
