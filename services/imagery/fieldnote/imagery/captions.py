"""The words on a picture of a piece of evidence."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, MapClass, Measurement
from fieldnote.imagery.finds import MARKER
from fieldnote.imagery.legend import UNSEEN_COLOUR, Legend
from fieldnote.imagery.page import Entry
from fieldnote.imagery.wording import day

_MOST_NAMED = 8
_SHADES = (1, 0), (0.55, 0), (0.5, 127)
"""As it is, darker and lighter: the share of each level that is kept, and what is added."""
_OTHER = (150, 60, 170, 235)
_TITLES = {
    ("landcover", ""): "Land cover",
    ("change", "landcover"): "Land cover change",
    ("change", "buildings"): "Buildings, new and gone",
    ("change", "any"): "Visible change",
}
_OF_RESULTS = {"compare": "Comparison", "zonal": "Zone by zone"}


def title(measurement: Measurement, region: Region | None) -> str:
    what = "found" if measurement.analysis == "detect" else measurement.analysis
    usual = f"{measurement.target} {what}".capitalize()
    subject = _TITLES.get((measurement.analysis, measurement.target), usual.replace("_", "-"))
    subject = _OF_RESULTS.get(measurement.analysis, subject)
    return f"{subject}: {region.name}" if region else subject


def label(name: str) -> str:
    """Of a class. The capitals of a place's name in it stay."""
    return name[:1].upper() + name[1:].replace("_", " ")


def captions(measurement: Measurement, scenes: Sequence[Scene]) -> list[str]:
    """One for each date, and one for the result."""
    if measurement.analysis in _OF_RESULTS:
        return [*map(day, scenes), "Result"]
    if measurement.analysis == "trend":
        return [*map(day, scenes), "Over all the dates"]
    if len(scenes) == 2:
        return [f"Before: {day(scenes[0])}", f"After: {day(scenes[1])}", "Change"]
    return [day(scenes[0]), measurement.target.replace("_", "-").capitalize() or "Classes"]


def readable(legend: Legend) -> Legend:
    """Of a long legend the largest classes are named, in shades where they share a colour."""
    if len(legend) <= _MOST_NAMED:
        return legend
    named: list[MapClass] = []
    others, uses = [], Counter[tuple[int, ...]]()
    for kind in sorted((kind for kind in legend if kind.area_ha), key=lambda kind: -kind.area_ha):
        if len(named) < _MOST_NAMED and uses[kind.colour] < len(_SHADES):
            *levels, opacity = kind.colour
            kept, added = _SHADES[uses[kind.colour]]
            shade = *(round(level * kept + added) for level in levels), opacity
            named.append(kind.model_copy(update={"colour": shade}))
            uses[kind.colour] += 1
        else:
            others.append(kind.model_copy(update={"name": "other", "colour": _OTHER}))
    return named + others


def key(evidence: Evidence) -> list[Entry]:
    """Classes of one name share an entry."""
    by_name: dict[str, list[MapClass]] = {}
    for kind in evidence.legend:
        by_name.setdefault(kind.name, []).append(kind)
    entries = [
        Entry(kinds[0].colour, f"{label(name)}: {_amount(kinds, evidence)}")
        for name, kinds in by_name.items()
    ]
    return [*entries, Entry(UNSEEN_COLOUR, f"Not seen: {evidence.measures['unseen_percent']:.0f}%")]


def _amount(kinds: Legend, evidence: Evidence) -> str:
    hectares, count = sum(kind.area_ha for kind in kinds), sum(kind.patches for kind in kinds)
    area = f"{hectares:,.0f} ha" if hectares >= 100 else f"{Decimal(f'{hectares:.3g}'):f} ha"
    if evidence.objects is None:
        return area
    return f"{count:,} ({area})" if count and MARKER not in evidence.measures else f"{count:,}"
