"""Numbers, dates and lists as people write them."""

import math
from collections.abc import Sequence

from fieldnote.common.contracts.evidence import Patch
from fieldnote.common.contracts.inquiries import PlannedScene
from fieldnote.common.contracts.requests import Unit
from fieldnote.common.vocabulary.classes import class_name, singular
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
    amount = hectares / HECTARES_IN[unit]
    if unit == "square_metres" and amount >= 100:
        amount = round(amount)
    return f"{number(amount)} {_SYMBOLS[unit]}"


def percent(value: float) -> str:
    return f"{number(value)}%"


def rate(share: float) -> str:
    """A score or a confidence, which is too rough for decimals."""
    return f"{share:.0%}"


def count(many: float, things: str, kind: str = "") -> str:
    """`kind` goes before the noun: "2 new buildings"."""
    noun = singular(things) if many == 1 else class_name(things)
    return " ".join(filter(None, (f"{many:,.0f}", kind, noun)))


def point(latitude: float, longitude: float) -> str:
    north, east = "N" if latitude >= 0 else "S", "E" if longitude >= 0 else "W"
    return f"{abs(latitude):.4f}° {north}, {abs(longitude):.4f}° {east}"


def whereabouts(patch: Patch) -> str:
    return f"in the {patch.position}, at {point(patch.latitude, patch.longitude)}"


def day(scene: PlannedScene) -> str:
    return _DATE_FORMATS[scene.date_precision].format(scene.acquired)


def listing(items: Sequence[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def table(rows: Sequence[Sequence[str]]) -> str:
    """In Markdown, padded so that it also reads as plain text. The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *body = rows
    ruled = [heading, ["-" * width for width in widths], *body]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)
