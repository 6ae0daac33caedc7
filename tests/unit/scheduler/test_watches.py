from datetime import date, timedelta
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.errand_talk import WatchStatus
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.contracts.watches import (
    MOST_WATCHES,
    Glimpse,
    ScenePair,
    SetWatch,
    WatchState,
)
from fieldnote.common.vocabulary.seasons import same_season
from fieldnote.common.vocabulary.watching import status_text
from fieldnote.scheduler.watches import baselines, judging
from fieldnote.scheduler.watches.judging import Measured
from fieldnote.scheduler.watches.terms import make_watch

USER = uuid4()
REGION = Region(id=uuid4(), name="Oak Wood", file="", bounds=(0, 0, 1, 1), area_ha=100)
BEGUN = WatchState(began_on=date(2023, 7, 1), seen_on=date(2023, 7, 1))


def watch_on(target, direction="decrease", own=(), region=REGION):
    request = ImageryRequest(analysis="change", target=target, direction=direction)
    return make_watch(SetWatch(user_id=USER, request=request, limit_ha=1), region, own)


def scene(day, clear=1.0):
    return Glimpse(scene_id=uuid4(), day=day, clear=clear)


def look(watch, state, day, known_ha=0, **measures):
    pair = ScenePair(before=scene("2022-07-01"), after=scene(day))
    measured = Measured({"unseen_percent": 0} | measures, (uuid4(),), known_ha)
    return judging.judge(watch, state, pair, measured)


def test_the_same_watch_again_takes_no_place_under_the_limit():
    regions = (REGION.model_copy(update={"id": uuid4()}) for _ in range(MOST_WATCHES - 1))
    own = [watch_on("forest"), *(watch_on("forest", region=region) for region in regions)]
    assert watch_on("forest", own=own).id == own[0].id
    with pytest.raises(Refusal, match="the limit"):
        watch_on("water", own=own)


def test_a_baseline_from_before_the_watch_beats_a_newer_one_so_that_losses_add_up():
    before, since, new = scene("2023-07-01"), scene("2023-07-20"), scene("2023-07-25")
    assert baselines.pair_for(new, [before, since, new], "forest", before.day).before == before


@pytest.mark.parametrize(("target", "compared"), [("vegetation", False), ("water", True)])
def test_only_a_flood_or_a_fire_is_judged_against_another_season(target, compared):
    pair = baselines.pair_for(scene("2023-12-01"), [scene("2023-07-01")], target, None)
    assert bool(pair) is compared


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.builds(scene, st.dates(date(2018, 1, 1), date(2024, 1, 1)), st.floats(0, 1))))
def test_a_baseline_is_earlier_of_the_same_season_and_mostly_clear(scenes):
    for new in scenes:
        if pair := baselines.pair_for(new, scenes, "forest", date(2021, 1, 1)):
            assert pair.before.day < new.day
            assert same_season(pair.before.day, new.day)
            assert pair.before.clear >= 0.5


def test_no_scene_that_was_there_at_the_start_is_new():
    scenes = [scene("2022-07-01"), scene("2023-07-01"), scene("2023-08-01", clear=0.3)]
    state = baselines.opening(scenes, (), "forest")
    assert not any(baselines.is_new(each, state) for each in scenes)
    assert (state.known.before, state.known.after) == tuple(scenes[:2])
    text = status_text(WatchStatus(watch=watch_on("forest"), state=state))
    assert text.startswith("not seen since 1 July 2023")


@pytest.mark.parametrize(
    ("direction", "known_ha", "told"),
    [("decrease", 0, True), ("decrease", 0.5, False), ("increase", 0, False), (None, 1, True)],
)
def test_only_new_change_of_the_watched_way_counts_against_the_limit(direction, known_ha, told):
    watch = watch_on("vegetation", direction)
    step = look(watch, BEGUN, "2023-07-10", known_ha, decrease_ha=1.5, increase_ha=0.8)
    assert step.tell is told


@pytest.mark.parametrize(("lost", "finding"), [(0, "unseen"), (2, "passed")])
def test_a_half_hidden_scene_can_find_a_loss_but_never_rule_one_out(lost, finding):
    step = look(watch_on("vegetation"), BEGUN, "2023-07-10", decrease_ha=lost, unseen_percent=50)
    assert step.state.last.finding == finding


def test_a_spell_of_cloud_is_told_once_when_it_has_lasted():
    state, told = BEGUN, []
    for days in range(5, 40, 5):
        state, tell = judging.unseen(state, BEGUN.seen_on + timedelta(days))
        told += [days] * tell
    assert told == [15]
    cleared = look(watch_on("forest"), state, "2023-08-10", decrease_ha=0).state
    assert judging.unseen(cleared, date(2023, 9, 1)).tell


@pytest.mark.parametrize(
    ("confirmed", "provisional", "finding"),
    [(2, 0, "confirmed"), (0.2, 1.8, "provisional"), (0.2, 0.3, "withdrawn")],
)
def test_a_loss_of_forest_is_provisional_until_a_later_date_settles_it(
    confirmed, provisional, finding
):
    watch = watch_on("forest")
    state = look(watch, BEGUN, "2023-07-10", decrease_ha=2).state
    measures = {"confirmed_ha": confirmed, "provisional_ha": provisional, "unseen_percent": 0}
    step = judging.confirm(watch, state, scene("2023-07-15"), Measured(measures, ()))
    assert (step.state.last.finding, step.tell) == (finding, finding != "provisional")
    assert bool(step.state.known) is (finding == "confirmed")


@pytest.mark.parametrize(
    ("target", "day", "over"),
    [
        ("vegetation", "2024-01-10", False),
        ("vegetation", "2024-07-10", True),
        ("water", "2024-01-10", True),
    ],
)
def test_a_change_that_is_over_would_be_news_again_but_winter_ends_no_loss(target, day, over):
    watch = watch_on(target)
    state = look(watch, BEGUN, "2023-07-10", decrease_ha=2).state
    assert (look(watch, state, day, decrease_ha=0).state.known is None) is over
