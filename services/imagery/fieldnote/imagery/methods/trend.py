"""An index over many dates: its series, what its mean did, and where pixels broke."""

from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise

import numpy as np

from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.trends import Trend, TrendBreak, TrendPoint, TrendVerdict
from fieldnote.imagery.figures import Measures, class_measures, sight_measures
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.offsets import unstated_offset
from fieldnote.imagery.patches import DECIMALS, HECTARES
from fieldnote.imagery.study import Drawing, Study
from fieldnote.imagery.trends import notes
from fieldnote.imagery.trends.mapping import BreakMap
from fieldnote.imagery.trends.peers import calendar_of
from fieldnote.imagery.trends.series import Series, series_of
from fieldnote.imagery.trends.stack import Stack, dateless, read_stack
from fieldnote.imagery.trends.verdict import Judgement, judge

_READ_AT = 0.8
_LEAST_PATCH_PX = 9
"""Smaller patches are drawn but decide nothing: a shadow or a shift of a pixel makes them."""
_LEAST_SHARE = 0.005
_MOST_LOCAL_BREAKS = 4


def measure(study: Study) -> Evidence:
    stack = read_stack(study, _READ_AT)
    series = series_of(stack)
    for pair in pairwise(series.scenes):
        if obstacle := unstated_offset(pair, study.site.grid, study.layers):
            raise Obstructed(obstacle)
    # Noise averages out over an area, so its mean needs to move only half as far as a pixel.
    judgement = judge(series.days, series.means, study.measurement.threshold / 2)
    drawing, patches = _draw(study, stack, series, by_season=judgement.verdict != "unknown")
    verdict, breaks = _with_patches(judgement, _notable(patches, drawing))
    trend = Trend(
        points=_points(stack, series, judgement),
        verdict=verdict,
        breaks=breaks,
        skipped=series.skipped,
        unusual=judgement.unusual,
    )
    measures = _measures(trend, judgement, drawing)
    warnings = list(notes.warnings(trend, series.scenes))
    evidence = study.evidence(drawing, measures, notes.method(study, trend), warnings=warnings)
    return evidence.model_copy(update={"trend": trend})


def _draw(
    study: Study, stack: Stack, series: Series, *, by_season: bool
) -> tuple[Drawing, list[TrendBreak]]:
    rules, calendar = study.measurement, calendar_of(series.days)
    found = BreakMap(
        stack, series.kept, calendar, rules.threshold, rules.min_index, by_season, study.site
    )
    with closing(found.strips()) as strips:
        record = study.record(strips, found.legend, rules.min_patch_ha)
    reading = dateless(study.site.grid, found.hectares, found.pixels)
    drawing = Drawing(*record, reading, sight_measures(reading.tally, study.region_ha(reading)))
    return drawing, found.breaks(record.raster, series.days) if by_season else []


def _notable(patches: Sequence[TrendBreak], drawing: Drawing) -> list[TrendBreak]:
    """The years in which more broke than scattered pixels, confirmed ones first."""
    least_ha = _LEAST_PATCH_PX * drawing.reading.grid.row_ha.mean()
    largest = {
        (kind.name.endswith("decrease"), bool(kind.direction)): (
            drawing.census.largest[kind.code][:, HECTARES].max(initial=0)
        )
        for kind in drawing.legend
    }
    notable = [
        each
        for each in patches
        if largest[each.size < 0, each.confirmed] >= least_ha
        and (each.area_ha or 0) >= max(least_ha, _LEAST_SHARE * drawing.measures["valid_ha"])
    ]
    return sorted(notable, key=lambda each: not each.confirmed)[:_MOST_LOCAL_BREAKS]


def _with_patches(
    judgement: Judgement, patches: Sequence[TrendBreak]
) -> tuple[TrendVerdict, tuple[TrendBreak, ...]]:
    """A clear-cut hardly moves the mean of a large forest, and is a break all the same."""
    if judgement.breaks or judgement.verdict == "drift" or not patches:
        return judgement.verdict, judgement.breaks
    return "local_break" if patches[0].confirmed else "possible_break", tuple(patches)


def _points(stack: Stack, series: Series, judgement: Judgement) -> tuple[TrendPoint, ...]:
    return tuple(
        TrendPoint(
            day=stack.days[at],
            scene_id=stack.scenes[at].id,
            mean=round(mean, DECIMALS),
            area_ha=round(stack.area_ha[at], DECIMALS),
            valid_ha=round(stack.valid_ha[at], DECIMALS),
            seen_mean=round(stack.seen_mean[at], DECIMALS),
            usual=None if np.isnan(usual) else round(usual, DECIMALS),
        )
        for at, mean, usual in zip(series.kept, series.means, judgement.usual, strict=True)
    )


def _measures(trend: Trend, judgement: Judgement, drawing: Drawing) -> Measures:
    means = [point.mean for point in trend.points]
    measures: Measures = {
        "dates_used": len(means),
        "dates_skipped": len(trend.skipped),
        "mean": float(np.mean(means)),
        "mean_before": means[0],
        "mean_after": means[-1],
        "min": min(means),
        "max": max(means),
        "swing": judgement.swing,
    }
    if judgement.slope is not None:
        measures["slope_per_year"] = judgement.slope
        measures["breaks"] = sum(each.confirmed for each in trend.breaks)
    for kind in drawing.legend:
        measures |= class_measures(
            drawing.census, kind.code, kind.name, drawing.measures["valid_ha"]
        )
    return measures
