"""The parts into which a change divides a direction, such as a fire's classes of severity."""

from collections.abc import Iterator

from fieldnote.common.contracts.evidence import MapClass
from fieldnote.explainer import figures
from fieldnote.explainer.findings.extents import Extent
from fieldnote.explainer.findings.result import Result
from fieldnote.explainer.findings.suggestion import Fact

_WORDS = {
    "flooded": "flooded land that had been dry",
    "wetter": "ground that only grew wetter",
    "dried": "water that dried up",
    "drier": "ground that only grew drier",
    "low_severity": "low severity",
    "moderate_low_severity": "moderate-low severity",
    "moderate_high_severity": "moderate-high severity",
    "high_severity": "high severity",
}


def tell(extent: Extent) -> str:
    result = extent.result
    if result.request.aspect in ("where", "count"):
        return ""
    parts = [
        f"{result.area(kind.area_ha)} is {'of ' * ('severity' in kind.name)}{_WORDS[kind.name]}"
        for kind in _grades(result)
        if kind.direction == extent.name and kind.area_ha
    ]
    return f" Of that, {figures.listing(parts)}." if parts else ""


def facts(result: Result) -> Iterator[Fact]:
    for kind in _grades(result):
        yield Fact(f"the area of {_WORDS[kind.name]}", "area", kind.area_ha)


def _grades(result: Result) -> list[MapClass]:
    asked = (kind for kind in result.evidence.legend if kind.direction in result.directions)
    return [kind for kind in asked if kind.name in _WORDS]
