"""What a measurement means to a watch, and whether it is news. It does no I/O."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from uuid import UUID

from fieldnote.common.contracts.watches import (
    Finding,
    Glimpse,
    Look,
    ScenePair,
    Unconfirmed,
    Watch,
    WatchState,
)
from fieldnote.common.vocabulary.seasons import same_season
from fieldnote.scheduler.watches.baselines import SEEN_SHARE

UNSEEN_DAYS = 14
"""One cloudy pass is no news. A region that stays hidden for this long is."""

_RECURRING = ("water", "moisture")
_WHOLLY_SEEN_PERCENT = 2
_MOST_TRIED = 200


class Step(NamedTuple):
    state: WatchState
    tell: bool = False


@dataclass(frozen=True)
class Measured:
    measures: Mapping[str, float]
    evidence_ids: tuple[UUID, ...]
    known_ha: float = 0


def moved_ha(watch: Watch, measures: Mapping[str, float]) -> float:
    ways = [watch.request.direction] if watch.request.direction else ["decrease", "increase"]
    return sum(measures.get(f"{way}_ha", 0) for way in ways)


def no_news(state: WatchState, pair: ScenePair) -> ScenePair | None:
    """The earlier pair whose change this one may show again."""
    known = state.unconfirmed.pair if state.unconfirmed else state.known
    return known if known and pair.before.day < known.after.day else None


def judge(watch: Watch, state: WatchState, pair: ScenePair, measured: Measured) -> Step:
    moved, scene = moved_ha(watch, measured.measures), pair.after
    if moved - measured.known_ha > watch.limit_ha:
        of_forest = watch.request.target == "forest"
        look = _look("provisional" if of_forest else "passed", pair, moved, measured)
        told: dict[str, object] = {"known": pair}
        if of_forest:
            told = {"unconfirmed": Unconfirmed(pair=pair, known_ha=measured.known_ha)}
        return Step(_seen(state, look).model_copy(update=told), tell=True)
    look = _look("within", pair, moved, measured)
    if look.unseen_percent > 100 * (1 - SEEN_SHARE):
        return unseen(state, scene.day, scene.scene_id)
    seen = _seen(state, look)
    return Step(seen.model_copy(update={"known": None}) if _is_over(watch, state, look) else seen)


def confirm(watch: Watch, state: WatchState, scene: Glimpse, measured: Measured) -> Step:
    """By a measurement of the loss's own two dates, with this scene as the third."""
    assert state.unconfirmed
    pair, limit_ha = state.unconfirmed.pair, watch.limit_ha + measured.known_ha
    confirmed = measured.measures.get("confirmed_ha", 0)
    at_most = confirmed + measured.measures.get("provisional_ha", 0)
    if confirmed <= limit_ha < at_most:
        return Step(state)
    holds = confirmed > limit_ha
    dates = ScenePair(before=pair.before, after=scene)
    look = _look("confirmed" if holds else "withdrawn", dates, confirmed, measured)
    settled = {"unconfirmed": None, "known": pair if holds else state.known, "last": look}
    return Step(state.model_copy(update=settled), tell=True)


def unseen(state: WatchState, day: date, scene_id: UUID | None = None) -> Step:
    """A spell of cloud is told once."""
    tried = (*state.tried, scene_id)[-_MOST_TRIED:] if scene_id else state.tried
    state = state.model_copy(update={"tried": tried})
    if day <= max(state.seen_on or date.min, state.last.day if state.last else date.min):
        return Step(state)
    long = state.seen_on is not None and (day - state.seen_on).days >= UNSEEN_DAYS
    hidden = {"last": Look(day=day, finding="unseen"), "told_unseen": state.told_unseen or long}
    return Step(state.model_copy(update=hidden), tell=long and not state.told_unseen)


def without_baseline(state: WatchState, scene: Glimpse) -> Step:
    """The scene stays new, so that it is judged once a baseline is added."""
    if state.last and state.last.day >= scene.day:
        return Step(state)
    return Step(state.model_copy(update={"last": Look(day=scene.day, finding="no_baseline")}))


def _is_over(watch: Watch, state: WatchState, look: Look) -> bool:
    """The water has gone down or the plants have grown back, so the like would be news again."""
    if not state.known or look.unseen_percent > _WHOLLY_SEEN_PERCENT:
        return False
    # Out of season a loss of plants does not show, though it is still there.
    in_season = same_season(look.day, state.known.after.day)
    comparable = in_season or watch.request.target in _RECURRING
    return comparable and (look.moved_ha or 0) <= watch.limit_ha / 2


def _look(finding: Finding, pair: ScenePair, moved: float, measured: Measured) -> Look:
    return Look(
        day=pair.after.day,
        finding=finding,
        baseline_on=pair.before.day,
        moved_ha=moved,
        known_ha=measured.known_ha,
        evidence_ids=measured.evidence_ids,
        unseen_percent=measured.measures["unseen_percent"],
    )


def _seen(state: WatchState, look: Look) -> WatchState:
    seen = {"seen_on": look.day, "last": look, "told_unseen": False, "unopened": ""}
    return state.model_copy(update=seen)
