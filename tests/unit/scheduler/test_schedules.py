from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.schedules import MOST_HOURS, MOST_SCHEDULES, SetSchedule
from fieldnote.scheduler.research.rules import find_news, fire, set_schedule

NOW = datetime(2025, 6, 1, 8, 30, tzinfo=UTC)
USER = uuid4()
PRICE = BeliefKey(subject="leek", measure="price")


def schedule(topic="leek prices", own=(), **terms):
    return set_schedule(SetSchedule(user_id=USER, topic=topic, **terms), own, NOW).schedule


@given(st.integers(1, MOST_HOURS), st.timedeltas(timedelta(0), timedelta(days=900)))
def test_after_any_downtime_the_next_run_is_ahead_and_keeps_its_beat(hours, downtime):
    interval, now = timedelta(hours=hours), NOW + downtime
    due_at = fire(schedule(every_hours=hours), NOW, now).next_due_at
    assert now < due_at <= now + interval
    assert not (due_at - NOW) % interval


def test_a_runs_id_follows_from_its_schedule_and_due_time():
    daily = schedule()
    first, again = (fire(daily, NOW, NOW + timedelta(seconds=late)) for late in (0, 40))
    following = fire(daily, first.next_due_at, first.next_due_at)
    assert first.inquiry.id == again.inquiry.id != following.inquiry.id
    assert first.inquiry.id != fire(schedule(), NOW, NOW).inquiry.id


def test_at_the_limit_a_schedule_can_still_be_changed_but_none_added():
    own = [schedule(f"alloy {n}") for n in range(MOST_SCHEDULES)]
    assert schedule("Alloy  3", own, every_hours=6).id == own[3].id
    with pytest.raises(Refusal, match="the limit"):
        schedule("tin", own)


@pytest.mark.parametrize(
    "terms",
    [{"every_hours": 0}, {"every_hours": MOST_HOURS + 1}, {"starts_at": NOW.replace(year=9999)}],
)
def test_terms_beyond_the_limits_are_refused(terms):
    with pytest.raises(Refusal):
        schedule(**terms)


@pytest.mark.parametrize(
    ("known", "befores"),
    [
        ({}, [None]),
        ({PRICE: "up"}, []),
        ({PRICE: "down"}, ["down"]),
        ({PRICE.model_copy(update={"place": "Kent"}): "up"}, [None]),
    ],
)
def test_news_is_a_belief_that_the_user_does_not_hold(known, befores):
    day = date(2025, 6, 1)
    rising = MarketCall(
        id=uuid4(),
        run_id=uuid4(),
        about=PRICE,
        direction="up",
        confidence=0.5,
        held_on=day,
        as_of=day,
        supporting=(),
    )
    assert [news.before for news in find_news([rising], known)] == befores
