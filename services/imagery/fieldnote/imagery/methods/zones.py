"""Any result, added up for each zone of its region."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

import numpy as np
import shapely

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.comparisons import MOST_RANKED, Comparison, Order, Standing
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.imagery.derivation import Derivation, Source
from fieldnote.imagery.figures import Measures
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.intake.polygons import areas_ha
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.patches import DECIMALS
from fieldnote.imagery.zones.figures import STATUSES, ZoneFigures, add_objects
from fieldnote.imagery.zones.reading import Zones, on_grid, read_zones
from fieldnote.imagery.zones.sums import Adder
from fieldnote.imagery.zones.table import keep_table, ordered, ranks

_METHOD = (
    "Each zone takes the pixels whose centre is in it, and the objects whose centre is on those "
    "pixels. Cloud, and the size of a patch, are judged over the whole region."
)


def derive(job: Derivation) -> Evidence:
    (source,) = job.sources
    file = source.region and source.region.zones
    assert file, "the router asks only where there are zones"
    zones = read_zones(job.store.path(file))
    figures = _add_up(zones, source, job)
    asked = figures.of(source.codes) | {k: v for k, v in figures.means().items() if k == "mean"}
    ranked_by = source.yardstick
    columns = ({"rank": ranks(asked[ranked_by])} if ranked_by else {}) | figures.columns()
    words = {"name": zones.names, "code": zones.codes, "status": figures.statuses}
    measures = _measures(figures, asked)
    whole = source.evidence
    return whole.model_copy(
        update={
            "id": job.evidence_id,
            "kind": job.measurement.analysis,
            "measures": whole.measures | measures,
            "method": f"{_METHOD} {whole.method}",
            "inputs": whole.inputs.model_copy(update={"measurement": job.measurement}),
            "warnings": (*_warnings(measures, source), *whole.warnings),
            "trend": None,
            "table": keep_table(words, columns, job.store),
            "comparison": Comparison(
                evidence_ids=(whole.id,),
                standings=tuple(_extremes(zones.names, figures, asked)) if ranked_by else (),
                ranked_by=ranked_by,
            ),
        }
    )


def _add_up(zones: Zones, source: Source, job: Derivation) -> ZoneFigures:
    grid = source.grid
    placed = on_grid(zones.shapes, grid)
    bands = analysis_of(source.rules.analysis, source.rules.target).bands
    with Layers(job.store) as layers:
        sums = Adder(source, _averaged(source), bands, layers).add_up(placed, job.report)

    # As for a region: the area of its pixels, unless some of it has none.
    lefts, tops, rights, bottoms = shapely.bounds(placed).T
    beyond = np.max([-lefts, -tops, rights - grid.width, bottoms - grid.height], axis=0)
    zone_ha = sums.hectares.sum(axis=1)
    within = beyond <= 0.5
    short = ~within | (zone_ha == 0)
    zone_ha[short] = np.maximum(zone_ha[short], areas_ha(zones.shapes[short]))

    if (found := source.objects(job.store)) is None:
        return ZoneFigures(source, sums, zone_ha, within, sums.hectares, None)
    of_objects = add_objects(found, placed, grid, sums.hectares.shape)
    return ZoneFigures(source, sums, zone_ha, within, *of_objects)


def _averaged(source: Source) -> Sequence[Scene]:
    """The scenes whose mean index the result gives."""
    if source.rules.analysis == "state" and "mean" in source.evidence.measures:
        return source.scenes[:1]
    has_means = source.rules.analysis == "change" and "mean_before" in source.evidence.measures
    return source.scenes[:2] if has_means else ()


def _measures(figures: ZoneFigures, asked: Mapping[str, Floats]) -> Measures:
    statuses = Counter(figures.statuses)
    return {
        "zones": len(figures.statuses),
        **{f"zones_{status}": statuses[status] for status in STATUSES},
        "zones_overlapping": int(np.count_nonzero(figures.sums.shared_ha)),
        "zones_with_any": int(np.count_nonzero(asked["area_ha"] > 0)),
    }


def _extremes(
    names: Sequence[str], figures: ZoneFigures, asked: Mapping[str, Floats]
) -> Iterator[Standing]:
    """The zones at either end of every ranking, in the file's order."""
    seen = figures.valid_ha > 0
    ends = [
        ordered(values.round(DECIMALS), order)[:MOST_RANKED]
        for values in asked.values()
        for order in get_args(Order)
    ]
    columns = {"valid_ha": figures.valid_ha, "unseen_percent": figures.unseen_percent, **asked}
    for zone in np.unique(ends):
        if seen[zone]:
            own = {name: values[zone].round(DECIMALS).item() for name, values in columns.items()}
            yield Standing(name=names[zone], **own)


def _warnings(measures: Measures, source: Source) -> Iterator[str]:
    size = f"{source.grid.resolution_m:.3g} m"
    sentences = {
        "partly_seen": "seen only in part, with figures for that part",
        "unseen": "hidden altogether, with no figures",
        "too_small": f"too small or narrow to hold the centre of a {size} pixel, with no figures",
        "outside": "outside the imagery, with no figures",
        "overlapping": "overlapping another, so that the rows add up to more than the whole",
    }
    for status, sentence in sentences.items():
        if count := measures[f"zones_{status}"]:
            verb = "is" if count == 1 else "are"
            yield f"{count:,} of {measures['zones']:,} zones {verb} {sentence}."
