"""Picks, from the views of a plot, those that an answer sets side by side. No I/O."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID, uuid5

from fieldnote.common.contracts.crops import CropReport, Greenness
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.farm_talk import CropPlan, Neighbours
from fieldnote.common.contracts.plots import Plot
from fieldnote.router.farm.pooling import hides_each

BEFORE_SPRAY = timedelta(days=15)
AFTER_SPRAY = timedelta(days=21)
SAME_PASS = timedelta(days=3)

_YEAR = timedelta(days=365)
_MONTH = timedelta(days=30)
_SAME_STAGE = timedelta(days=20)
"""A crop's greenness changes too much in longer than this to be compared."""
_LONGEST_SEASON = timedelta(days=550)
_REPORTS = UUID("58d0c3fa-91e6-4b27-b7a4-3e6c1f09d852")


class View(NamedTuple):
    day: date
    mean: float
    valid_ha: float


def first_day_needed(plot: Plot, today: date) -> date:
    """Far enough back that a view of two months ago still has its match in the last season."""
    return min(today - _YEAR, _last_season(plot, today)[0]) - 2 * _MONTH - _SAME_STAGE


def report_of(
    plan: CropPlan, own: Evidence, pooled: Evidence | None, today: date
) -> CropReport | None:
    """None: there is no view both before the spray in question and after it."""
    views, spray = _views(own), plan.result.treatment
    latest, sown_on = views[-1], plan.plot.seasons[-1].sown_on
    if spray:
        before = [view for view in views if view.day <= spray.applied_on]
        if not before or latest.day - spray.applied_on < SAME_PASS:
            return None
        compared: dict[str, object] = {"earlier": _shown(before[-1])}
    else:
        compared = _with_earlier(plan.plot, views) | _with_village(plan.neighbours, pooled, latest)
    resolution_m = own.inputs.grid.resolution_m
    report = CropReport.model_validate(
        compared
        | {
            "id": _REPORTS,
            "plot_id": plan.plot.id,
            "evidence_id": own.id,
            "as_of": today,
            "latest": _shown(latest),
            "before_sowing": bool(sown_on and latest.day < sown_on),
            "seen": round(min(latest.valid_ha / plan.area_ha, 1), 2),
            "pixels": round(plan.area_ha * 10_000 / resolution_m**2),
            "resolution_m": resolution_m,
            "views": len(views),
            "hidden_views": len(own.trend.skipped) if own.trend else 0,
        }
    )
    return report.model_copy(update={"id": uuid5(_REPORTS, report.model_dump_json())})


def _views(evidence: Evidence) -> list[View]:
    if evidence.trend:
        return [View(point.day, point.mean, point.valid_ha) for point in evidence.trend.points]
    measures = evidence.measures
    return [View(evidence.inputs.dates[-1], measures["mean"], measures["valid_ha"])]


def _with_earlier(plot: Plot, views: Sequence[View]) -> dict[str, object]:
    day, season = views[-1].day, plot.seasons[-1]
    sown_on = season.sown_on if season.sown_on and season.sown_on <= day else date.min
    this_season = [view for view in views[:-1] if view.day >= sown_on]
    then, same_age, crop = _last_season(plot, day)
    before_this = [view for view in views[:-1] if not same_age or view.day < sown_on]
    last_season = _nearest(before_this, then, _SAME_STAGE)
    return {
        "earlier": _shown(_nearest(this_season, day - _MONTH, 2 * _MONTH)),
        "last_season": _shown(last_season),
        "same_age": same_age,
        "last_crop": crop if last_season and crop != season.crop else "",
    }


def _last_season(plot: Plot, day: date) -> tuple[date, bool, str]:
    """The day to compare with, whether the same crop was as old then, and what stood on it."""
    *past, now = plot.seasons
    sown = [(season.sown_on, season.crop) for season in past if season.sown_on]
    if now.sown_on and now.sown_on <= day:
        alike = [on for on, crop in sown if crop == now.crop and now.sown_on - on < _LONGEST_SEASON]
        if alike and alike[-1] < now.sown_on:
            return alike[-1] + (day - now.sown_on), True, now.crop
    then = day - _YEAR
    standing = [crop for on, crop in sown if then - _YEAR / 2 <= on <= then]
    return then, False, standing[-1] if standing else now.crop


def _with_village(
    neighbours: Neighbours | None, pooled: Evidence | None, latest: View
) -> dict[str, object]:
    """Cloud over most of the pool could leave one neighbour standing for it."""
    if neighbours is None:
        return {}
    views = _views(pooled) if pooled else []
    pooling = [view for view in views if hides_each(neighbours.largest_ha, view.valid_ha)]
    village = _nearest(pooling, latest.day, SAME_PASS)
    return {
        "village": _shown(village),
        "neighbours": neighbours.owners,
        "same_crop": neighbours.same_crop,
    }


def _nearest(views: Sequence[View], day: date, within: timedelta) -> View | None:
    close = [view for view in views if abs(view.day - day) <= within]
    return min(close, key=lambda view: abs(view.day - day), default=None)


def _shown(view: View | None) -> Greenness | None:
    return Greenness(day=view.day, mean=round(view.mean, 2)) if view else None
