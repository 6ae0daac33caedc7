"""What a map shows of a result: its legend, and the scenes to lay it on."""

from collections.abc import Iterator, Sequence

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.maps import Backdrop, EvidenceMap, LegendEntry
from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.imagery.captions import label, title
from fieldnote.imagery.finds import MARKER
from fieldnote.imagery.legend import UNSEEN_COLOUR
from fieldnote.imagery.maps.looks import scheme_of
from fieldnote.imagery.picture import telling_scenes
from fieldnote.imagery.wording import day

_MOST_PLACES = 8
_SHORT_LEGEND = 8
"""A longer one is sorted by area, and leaves out what was not found."""


def backdrop_of(scene: Scene, beside: Scene | None = None) -> Backdrop:
    return Backdrop(
        scene_id=scene.id,
        beside_id=beside and beside.id,
        date=day(scene),
        bounds=scene.bounds,
        resolution_m=scene.resolution_m,
        colours=scheme_of([scene, beside] if beside else [scene]).name,
    )


def describe_map(evidence: Evidence, scenes: Sequence[Scene], region: Region | None) -> EvidenceMap:
    *earlier, after = telling_scenes(evidence, scenes)
    pairs = (s for s in earlier if s.acquired < after.acquired and overlap(s.bounds, after.bounds))
    before = next(pairs, None)
    return EvidenceMap(
        title=title(evidence.inputs.measurement, None),
        place=region and region.name,
        legend=tuple(_legend(evidence)),
        backdrops=(backdrop_of(after, before), *map(backdrop_of, _elsewhere(after, scenes))),
        before=before and backdrop_of(before, after),
    )


def _elsewhere(shown: Scene, scenes: Sequence[Scene]) -> list[Scene]:
    """The latest scene of each other place in a comparison."""
    places = [shown]
    for scene in sorted(scenes, key=lambda scene: scene.acquired, reverse=True):
        if not any(overlap(scene.bounds, place.bounds) for place in places):
            places.append(scene)
    return places[1:_MOST_PLACES]


def _legend(evidence: Evidence) -> Iterator[LegendEntry]:
    kinds = list(evidence.legend)
    if len(kinds) > _SHORT_LEGEND:
        kinds = sorted((kind for kind in kinds if kind.area_ha), key=lambda kind: -kind.area_ha)
    for kind in kinds:
        yield LegendEntry(
            label=label(kind.name),
            colour=kind.colour,
            area_ha=None if MARKER in evidence.measures else kind.area_ha,
            count=kind.patches if evidence.objects else None,
        )
    # A comparison has a share for each side, and none for its map.
    unseen = evidence.measures.get("unseen_percent")
    if unseen is None or round(unseen, 1):
        yield LegendEntry(label="Not seen", colour=UNSEEN_COLOUR, percent=unseen)
