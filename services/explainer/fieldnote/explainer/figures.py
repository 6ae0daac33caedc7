"""Numbers, dates and lists as people write them."""

import math
from collections.abc import Sequence

from fieldnote.common.contracts.inquiries import PlannedScene
from fieldnote.common.contracts.requests import Unit
from fieldnote.common.vocabulary.units import HECTARES_IN

_SYMBOLS: dict[Unit, str] = {
    "hectares": "ha",
    "acres": "acres",
    "square_kilometres": "km²",
    "square_metres": "m²",
}
_DATE_FORMATS = {"day": "{0.day} {0:%B %Y}", "month": "{0:%B %Y}", "year": "{0:%Y}"}


def number(value: float) -> str:
    """Two decimals, or as many as three digits need: something small never reads as nothing."""
    decimals = max(2, 2 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def area(hectares: float, unit: Unit) -> str:
    return f"{number(hectares / HECTARES_IN[unit])} {_SYMBOLS[unit]}"


def percent(value: float) -> str:
    return f"{number(value)}%"


def patches(count: float) -> str:
    return f"{count:,.0f} {'patch' if count == 1 else 'patches'}"


def point(latitude: float, longitude: float) -> str:
    north, east = "N" if latitude >= 0 else "S", "E" if longitude >= 0 else "W"
    return f"{abs(latitude):.4f}° {north}, {abs(longitude):.4f}° {east}"


def day(scene: PlannedScene) -> str:
    return _DATE_FORMATS[scene.date_precision].format(scene.acquired)


def listing(items: Sequence[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last
