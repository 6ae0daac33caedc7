from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from fieldnote.memory import insights
from tests.unit.analyst.model.cases import CALL

TODAY = date(2024, 6, 1)
DAYS = st.dates(date(2019, 1, 1), TODAY)


@given(DAYS, DAYS | st.integers(-40, 40).map(timedelta))
def test_tags_bar_exactly_the_calls_held_after_a_day(as_of, other):
    held_on = other if isinstance(other, date) else as_of + other
    tags = insights.tags(CALL.model_copy(update={"held_on": held_on}))
    assert bool(set(tags) & set(insights.tags_after(as_of, TODAY))) == (held_on > as_of)


def test_a_call_about_no_period_has_the_horizon_now():
    assert "horizon:now" in insights.tags(CALL)
