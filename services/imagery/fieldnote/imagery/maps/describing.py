"""What a map shows of a result: its legend, and the scenes to lay it on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence, MapClass
from fieldnote.common.contracts.maps import Backdrop, EvidenceMap, LegendEntry, MapSide
from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.imagery.captions import label, title
from fieldnote.imagery.finds import MARKER
from fieldnote.imagery.grades import Colour
from fieldnote.imagery.legend import UNSEEN_COLOUR
from fieldnote.imagery.maps.looks import scheme_of
from fieldnote.imagery.picture import telling_scenes
from fieldnote.imagery.wording import day

_MOST_PLACES = 8
_FORMER_COVER = re.compile(r"^[a-z]+_(?=to_)")


def backdrop_of(scene: Scene, beside: Scene | None = None) -> Backdrop:
    return Backdrop(
        scene_id=scene.id,
        beside_id=beside and beside.id,
        date=day(scene),
        bounds=scene.bounds,
        resolution_m=scene.resolution_m,
        colours=scheme_of([scene, beside] if beside else [scene]).name,
    )


def describe_map(
    evidence: Evidence,
    scenes: Sequence[Scene],
    region: Region | None,
    sources: Sequence[Evidence] = (),
) -> EvidenceMap:
    """`sources` are the results that a comparison was made from."""
    *earlier, after = telling_scenes(evidence, scenes)
    elsewhere = _elsewhere(after, scenes)
    before = next((s for s in earlier if s.acquired < after.acquired and not elsewhere), None)
    standings = evidence.comparison.standings if evidence.comparison and sources else ()
    return EvidenceMap(
        title=title(evidence.inputs.measurement, None),
        place=region and region.name,
        legend=tuple(_legend(evidence)),
        backdrops=(backdrop_of(after, before), *map(backdrop_of, elsewhere)),
        before=before and backdrop_of(before, after),
        sides=tuple(
            MapSide(evidence_id=source.id, name=standing.name, bounds=source.bounds)
            for source, standing in zip(sources, standings, strict=True)
        ),
    )


def _elsewhere(shown: Scene, scenes: Sequence[Scene]) -> list[Scene]:
    """The latest scene of each other place in a comparison."""
    places = [shown]
    for scene in sorted(scenes, key=lambda scene: scene.acquired, reverse=True):
        if not any(overlap(scene.bounds, place.bounds) for place in places):
            places.append(scene)
    return places[1:_MOST_PLACES]


def _legend(evidence: Evidence) -> Iterator[LegendEntry]:
    # A change of land cover has the colour of what the land became, so those share an entry.
    entries: dict[tuple[str, Colour], list[MapClass]] = defaultdict(list)
    for kind in evidence.legend:
        entries[_FORMER_COVER.sub("", kind.name), kind.colour].append(kind)
    for (name, colour), kinds in entries.items():
        yield LegendEntry(
            label=label(name),
            colour=colour,
            area_ha=None if MARKER in evidence.measures else sum(kind.area_ha for kind in kinds),
            count=sum(kind.patches for kind in kinds) if evidence.objects else None,
        )
    # A comparison has a share for each side, and none for its map.
    unseen = evidence.measures.get("unseen_percent")
    if unseen is None or round(unseen, 1):
        yield LegendEntry(label="Not seen", colour=UNSEEN_COLOUR, percent=unseen)
