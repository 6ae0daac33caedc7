from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.cli.moments import read_moment
from fieldnote.common.contracts.refusals import Refusal

NOW = datetime(2027, 3, 9, 1, 15, tzinfo=ZoneInfo("Asia/Kolkata"))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2027-03-05", "2027-03-05T00:00+05:30"),
        ("5/3/2027 14:30", "2027-03-05T14:30+05:30"),
        ("5 March 2027, 2:30 PM", "2027-03-05T14:30+05:30"),
        ("March 5, 2027 at 12am", "2027-03-05T00:00+05:30"),
        ("2027-03-05T14:30:05.25Z", "2027-03-05T14:30:05.25+00:00"),
        ("2027-03-05 14:30 -0400", "2027-03-05T14:30-04:00"),
        ("yesterday 18:00", "2027-03-08T18:00+05:30"),
        ("Today", "2027-03-09T00:00+05:30"),
        ("00:45", "2027-03-09T00:45+05:30"),
        ("2 hours ago", "2027-03-08T23:15+05:30"),
        ("a week ago", "2027-03-02T01:15+05:30"),
        ("now", "2027-03-09T01:15+05:30"),
    ],
)
def test_it_is_read_in_the_homes_zone_unless_it_names_one(text, meant):
    assert read_moment(text, NOW) == datetime.fromisoformat(meant)


def test_until_a_day_includes_it_and_until_a_time_does_not_go_on():
    assert read_moment("5 March 2027", NOW, end_of_day=True) == read_moment("2027-03-06", NOW)
    assert read_moment("2027-03-05 9:00", NOW, end_of_day=True).hour == 9


@pytest.mark.parametrize(
    "text", ["", "March", "2027-02-30", "2027-03-05 25:00", "2027-03-05 14:30 PST", "today 13pm"]
)
def test_what_is_not_understood_is_refused_and_never_guessed(text):
    with pytest.raises(Refusal, match="is not a day or a time"):
        read_moment(text, NOW)


@given(st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1), timezones=st.just(UTC)))  # noqa: DTZ001
def test_a_time_copied_from_a_log_means_itself(time):
    assert read_moment(time.isoformat(), NOW) == time


@given(st.text("0123456789:-+/ apmtz.", max_size=25))
def test_nothing_but_a_refusal_is_raised(text):
    with suppress(Refusal):
        assert read_moment(text, NOW, end_of_day=True).tzinfo
