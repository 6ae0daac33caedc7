"""The words on a picture of a piece of evidence."""

from collections.abc import Sequence

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, MapClass, Measurement
from fieldnote.imagery.finds import MARKER
from fieldnote.imagery.legend import UNSEEN_COLOUR, Legend
from fieldnote.imagery.page import Entry
from fieldnote.imagery.views import day

_MOST_ENTRIES = 8
_OTHER = (120, 120, 120, 235)
_TITLES = {
    ("landcover", ""): "Land cover",
    ("change", "landcover"): "Land cover change",
    ("change", "buildings"): "Buildings, new and gone",
    ("change", "any"): "Visible change",
}


def title(measurement: Measurement, region: Region | None) -> str:
    what = "found" if measurement.analysis == "detect" else measurement.analysis
    usual = f"{measurement.target} {what}".capitalize()
    subject = _TITLES.get((measurement.analysis, measurement.target), usual)
    return f"{subject}: {region.name}" if region else subject


def captions(measurement: Measurement, scenes: Sequence[Scene]) -> list[str]:
    """One for each date, and one for the result."""
    if len(scenes) == 2:
        return [f"Before: {day(scenes[0])}", f"After: {day(scenes[1])}", "Change"]
    return [day(scenes[0]), measurement.target.capitalize() or "Classes"]


def readable(legend: Legend) -> Legend:
    """Of more classes than a reader can tell apart, the largest keep their colours."""
    if len(legend) <= _MOST_ENTRIES:
        return legend
    present = sorted((kind for kind in legend if kind.area_ha), key=lambda kind: -kind.area_ha)
    if len(present) <= _MOST_ENTRIES:
        return present
    named = _MOST_ENTRIES - 1
    other = {"name": "other", "colour": _OTHER}
    return [*present[:named], *(kind.model_copy(update=other) for kind in present[named:])]


def key(evidence: Evidence) -> list[Entry]:
    """Classes of one name share an entry."""
    by_name: dict[str, list[MapClass]] = {}
    for kind in evidence.legend:
        by_name.setdefault(kind.name, []).append(kind)
    entries = [
        Entry(kinds[0].colour, f"{name.replace('_', ' ').capitalize()}: {_amount(kinds, evidence)}")
        for name, kinds in by_name.items()
    ]
    return [*entries, Entry(UNSEEN_COLOUR, f"Not seen: {evidence.measures['unseen_percent']:.0f}%")]


def _amount(kinds: Legend, evidence: Evidence) -> str:
    hectares, count = sum(kind.area_ha for kind in kinds), sum(kind.patches for kind in kinds)
    area = f"{hectares:,.0f} ha" if hectares >= 100 else f"{hectares:.3g} ha"
    if 0 < hectares < 0.01:
        area = f"{hectares * 10_000:.3g} sq m"
    if evidence.objects is None:
        return area
    return f"{count:,} ({area})" if count and MARKER not in evidence.measures else f"{count:,}"
