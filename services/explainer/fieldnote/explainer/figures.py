"""Numbers, dates and lists as people write them."""

from collections.abc import Sequence

from fieldnote.common.contracts.evidence import Patch
from fieldnote.common.contracts.inquiries import PlannedScene
from fieldnote.common.vocabulary.classes import class_name, singular
from fieldnote.common.vocabulary.units import area as area
from fieldnote.common.vocabulary.units import number as number

_DATE_FORMATS = {"day": "{0.day} {0:%B %Y}", "month": "{0:%B %Y}", "year": "{0:%Y}"}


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


def when(scene: PlannedScene) -> str:
    return f"{'on' if scene.date_precision == 'day' else 'in'} {day(scene)}"


def listing(items: Sequence[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def table(rows: Sequence[Sequence[str]]) -> str:
    """In Markdown, padded so that it also reads as plain text. The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *body = rows
    ruled = [heading, ["-" * width for width in widths], *body]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)
