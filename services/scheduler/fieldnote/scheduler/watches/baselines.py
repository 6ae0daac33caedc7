"""Which scenes a watch looks at, and what it compares each with. It does no I/O."""

from collections.abc import Sequence
from datetime import date, timedelta

from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.watches import Glimpse, Look, ScenePair, WatchState
from fieldnote.common.vocabulary.seasons import (
    SAME_SEASON_DAYS,
    YEAR_DAYS,
    same_season,
    season_gap_days,
)

SEEN_SHARE = 0.8
"""A scene that shows less of a region can find a change, but cannot rule one out."""
SUDDEN = ("water", "burn")
"""A flood or a fire shows against a scene of any season."""

_LEAST_BASELINE_SHARE = 0.5


def a_year_before(day: date) -> Period:
    middle, margin = day - timedelta(days=365), timedelta(days=SAME_SEASON_DAYS - 1)
    return Period(first=middle - margin, last=middle + margin)


def pair_for(
    scene: Glimpse, glimpses: Sequence[Glimpse], target: str | None, began_on: date | None
) -> ScenePair | None:
    """A baseline from before the watch began is best, since small losses add up against it."""
    earlier = [g for g in glimpses if g.day < scene.day and g.clear >= _LEAST_BASELINE_SHARE]
    like = [g for g in earlier if same_season(g.day, scene.day)]
    start = began_on or min((g.day for g in earlier), default=scene.day)

    def cost(baseline: Glimpse) -> tuple[bool, bool, float]:
        # A year's age costs half as much as a whole season's gap, or a fifth of the region hidden.
        age = abs((start - baseline.day).days) / YEAR_DAYS / 2
        gap = season_gap_days(baseline.day, scene.day) / SAME_SEASON_DAYS
        hidden = (1 - baseline.clear) / (1 - SEEN_SHARE)
        return baseline.clear < SEEN_SHARE, baseline.day > start, age + gap + hidden

    baseline = min(like or (earlier if target in SUDDEN else ()), key=cost, default=None)
    return ScenePair(before=baseline, after=scene) if baseline else None


def latest_clear(glimpses: Sequence[Glimpse]) -> Glimpse | None:
    clear = (glimpse for glimpse in glimpses if glimpse.clear >= SEEN_SHARE)
    return max(clear, key=lambda glimpse: (glimpse.day, glimpse.clear), default=None)


def opening(glimpses: Sequence[Glimpse], cloudy: Sequence[date], target: str | None) -> WatchState:
    """What has changed already is no news."""
    seen = latest_clear(glimpses)
    began_on = max((glimpse.day for glimpse in glimpses), default=None)
    latest = max(filter(None, (began_on, *cloudy)), default=None)
    hidden = latest and not (seen and seen.day >= latest)
    return WatchState(
        began_on=began_on,
        seen_on=seen and seen.day,
        known=seen and pair_for(seen, glimpses, target, began_on),
        last=Look(day=latest, finding="unseen") if latest and hidden else None,
    )


def looked_until(state: WatchState) -> date:
    return max(filter(None, (state.began_on, state.seen_on)), default=date.min)


def is_new(scene: Glimpse, state: WatchState) -> bool:
    return scene.day > looked_until(state) and scene.scene_id not in state.tried
