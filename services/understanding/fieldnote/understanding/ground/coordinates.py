"""A point as people type it: decimal degrees, or degrees, minutes and seconds."""

import re
from typing import NamedTuple

from fieldnote.understanding.ground.words import pattern

_NUMBER = r"\d{1,3}(?:\.\d+)?"
_ANGLE = rf"""{_NUMBER}(?: ?[°º](?: ?{_NUMBER} ?['′](?: ?{_NUMBER} ?(?:''|["″”]))?)?)?"""
_DECIMAL = r"[-−+]?\d{1,3}\.\d{2,}°?"
_AXIS = r"(?:lat(?:itude)?|lng|lon(?:g(?:itude)?)?)\.? ?[:=]? ?"
_SIGNED = rf"[-−+]?{_NUMBER}°?"
_FORMS = (
    rf"(?P<a>{_ANGLE} ?[NSEW])(?![a-z])[,;/]? ?(?P<b>{_ANGLE} ?[NSEW])(?![a-z])",
    rf"(?P<a>[NSEW] ?{_ANGLE})[,;/]? ?(?P<b>[NSEW] ?{_ANGLE})",
    rf"(?P<a>{_AXIS}{_SIGNED})[,;/]? ?(?:and )?(?P<b>{_AXIS}{_SIGNED})",
    # Two bare numbers need more to be a point than two thresholds or two areas would have.
    r"(?:(?<=\bat )|(?<=\bnear )|(?<=\baround )|(?<=m of )|(?<=m from )|^|(?=\S+\.\d{3}))"
    rf"(?P<a>{_DECIMAL})(?:[,;] ?| )(?P<b>{_DECIMAL})(?! ?(?:ha|hectare|acre|%|km|m\b|and \d))",
)
_LEAD = r"(?:(?:the )?(?:point|coordinates|coords|location)(?: at)?:? )?"
_PATTERNS = [pattern(rf"(?<![\w.,-]){_LEAD}[(\[]?{form}(?!\.?\d)[)\]]?") for form in _FORMS]


class Point(NamedTuple):
    longitude: float
    latitude: float


class Typed(NamedTuple):
    span: tuple[int, int]
    readings: list[Point]
    """None that is off the Earth. Bare numbers are latitude first, or else longitude first."""


def find_point(text: str) -> Typed | None:
    found = next(filter(None, (each.search(text) for each in _PATTERNS)), None)
    if found is None:
        return None
    first, second = found["a"].casefold(), found["b"].casefold()
    a, b = _degrees(first), _degrees(second)
    orders = {("y", "x"): [Point(b, a)], ("x", "y"): [Point(a, b)]}
    orders["", ""] = [Point(b, a), Point(a, b)]
    readings = dict.fromkeys(orders.get((_axis(first), _axis(second)), []))
    return Typed(found.span(), [p for p in readings if abs(p[0]) <= 180 and abs(p[1]) <= 90])


def _axis(angle: str) -> str:
    if angle.startswith("l"):
        return "y" if angle.startswith("lat") else "x"
    return "y" if re.search("[ns]", angle) else "x" if re.search("[ew]", angle) else ""


def _degrees(angle: str) -> float:
    whole, *sixtieths = map(float, re.findall(_NUMBER, angle))
    if any(each >= 60 for each in sixtieths):
        return float("inf")
    size = whole + sum(each / 60**place for place, each in enumerate(sixtieths, start=1))
    return -size if re.search("[-−sw]", angle) else size
