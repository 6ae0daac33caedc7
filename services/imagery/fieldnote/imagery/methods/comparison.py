"""Results side by side, and where two of them overlap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fieldnote.common.contracts.comparisons import (
    OVERLAP,
    ClassPair,
    Comparison,
    Standing,
    Yardstick,
)
from fieldnote.common.contracts.evidence import Evidence, Inputs, MapClass
from fieldnote.imagery.derivation import Derivation
from fieldnote.imagery.figures import place, rounded
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import BLUE, FIRST_CLASS, GREEN, VERMILION, Legend
from fieldnote.imagery.overlap import measures as overlap
from fieldnote.imagery.overlap.crossing import BOTH, FIRST_ONLY, SECOND_ONLY, Crossing, shared_grid
from fieldnote.imagery.overlap.fairness import are_alike, doubts, inherited, names_of
from fieldnote.imagery.overlap.overview import overview_grid, overview_strips
from fieldnote.imagery.patches import Census, Strip
from fieldnote.imagery.results import write_strips
from fieldnote.imagery.zones.table import keep_table, ranks

_AMBER = 240, 180, 30, 235
_COLOURS = VERMILION, BLUE, GREEN, _AMBER
_OVERLAID = (
    "The two are overlaid on the finer of their grids ({grid}), the other by nearest neighbour, "
    "and only ground that both saw counts towards the overlap. An object lies in the other result "
    "if its centre does."
)
_APART = "The map is an overview ({grid}). The figures are from each result's own grid."


class Map(NamedTuple):
    grid: PixelGrid
    raster: str
    census: Census
    legend: Legend
    method: str


def derive(job: Derivation) -> Evidence:
    sources, names = job.sources, names_of(job.sources)
    standings = list(map(overlap.standing, sources, names))
    ranked_by = sources[0].yardstick if are_alike(sources) else None
    measures = overlap.side_by_side(standings, alike=bool(ranked_by))
    class_pairs: tuple[ClassPair, ...] = ()
    with Layers(job.store) as layers:
        drawn = None
        if len(sources) == 2 and (grid := shared_grid(*sources)):
            crossing = Crossing(sources[0], sources[1], grid, layers)
            drawn = _draw(job, grid, _overlay_legend(names), crossing.strips(), _OVERLAID)
            measures |= overlap.shared(crossing, job.store)
            class_pairs = overlap.class_pairs(crossing)
        if not (drawn and measures["both_seen_ha"]):
            drawn = _overview(job, standings, layers)
    grid, legend = drawn.grid, drawn.legend
    patches = place(np.vstack(list(drawn.census.largest.values())), grid, legend)
    on_grid = drawn.method.format(grid=f"{grid.crs_name}, {grid.resolution_m:.3g} m")
    return Evidence(
        id=job.evidence_id,
        kind=job.measurement.analysis,
        measures=rounded(measures),
        method=f"Each result was measured on its own, and shares are of what it saw. {on_grid}",
        inputs=Inputs(
            measurement=job.measurement,
            dates=tuple(sorted({scene.acquired for s in sources for scene in s.scenes})),
            grid=grid.describe(),
            models=tuple(dict.fromkeys(use for s in sources for use in s.evidence.inputs.models)),
        ),
        warnings=(*doubts(sources), *inherited(sources, names)),
        bounds=grid.bounds,
        patches=tuple(sorted(patches, key=lambda patch: -patch.area_ha)),
        raster=drawn.raster,
        legend=tuple(legend),
        comparison=Comparison(
            evidence_ids=job.measurement.of,
            standings=tuple(standings),
            ranked_by=ranked_by,
            class_pairs=class_pairs,
        ),
        table=_table(standings, ranked_by, job),
    )


def _overlay_legend(names: Sequence[str]) -> Legend:
    return (
        MapClass(code=BOTH, name=OVERLAP, colour=VERMILION),
        MapClass(code=FIRST_ONLY, name=f"only {names[0]}", colour=_AMBER),
        MapClass(code=SECOND_ONLY, name=f"only {names[1]}", colour=BLUE),
    )


def _overview(job: Derivation, standings: Sequence[Standing], layers: Layers) -> Map:
    """Places share a colour for what they have in common. Times of one place each have theirs."""
    things = [source.counted.name for source in job.sources]
    one_place = job.measurement.region_id is not None
    labels = [side.name for side in standings] if one_place else things
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels), FIRST_CLASS)}
    legend = [
        MapClass(code=code, name=label, colour=_COLOURS[at % len(_COLOURS)])
        for at, (label, code) in enumerate(codes.items())
    ]
    grid = overview_grid(job.sources)
    strips = overview_strips(job.sources, [codes[label] for label in labels], grid, layers)
    drawn = _draw(job, grid, legend, strips, _APART)
    # The overview is too coarse to measure on, and one side may hide another.
    areas: dict[str, float] = defaultdict(float)
    for label, side in zip(labels, standings, strict=True):
        areas[label] += side.area_ha
    measured = [kind.model_copy(update={"area_ha": areas[kind.name]}) for kind in drawn.legend]
    return drawn._replace(legend=measured)


def _draw(
    job: Derivation, grid: PixelGrid, legend: Legend, strips: Iterable[Strip], method: str
) -> Map:
    census = Census(grid, legend)
    with job.store.scratch() as scratch:
        write_strips(scratch / "classes.tif", grid, legend, census.watch(strips))
        raster = job.store.keep(scratch / "classes.tif")
    return Map(grid, raster, census, census.filled_legend(), method)


def _table(standings: Sequence[Standing], ranked_by: Yardstick | None, job: Derivation) -> str:
    """A row for each side, with the area of each of its classes if it counts several."""
    rows = [standing.model_dump(exclude={"name"}, exclude_none=True) for standing in standings]
    for row, source in zip(rows, job.sources, strict=True):
        if len(source.codes) > 1:
            row |= {f"{kind.name}_ha": kind.area_ha for kind in source.evidence.legend}
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: np.array([row.get(name) for row in rows], float) for name in names}
    ranked = {"rank": ranks(columns[ranked_by])} if ranked_by else {}
    words = {"name": [each.name for each in standings], "status": ["measured"] * len(rows)}
    return keep_table(words, ranked | columns, job.store)
