from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.focus import Timing
from fieldnote.common.contracts.requests import Period
from fieldnote.understanding import vocabulary
from fieldnote.understanding.dates import describe, read_dates, year_of
from fieldnote.understanding.terms import split


def timings(text):
    return read_dates(vocabulary.tag(split(text), english=()), today=date(2026, 5, 20))[0]


def days(year, month, first, last=None):
    return Period(first=date(year, month, first), last=date(year, month, last or first))


SPAN = Timing(start=year_of(2018), end=year_of(2019))


@pytest.mark.parametrize(
    ("text", "timing"),
    [
        ("between 2018 and 2019", SPAN),
        ("2018-2019", SPAN),
        ("2018–19", SPAN),
        ("2019 against 2018", SPAN),
        ("२०१८ से २०१९ तक", SPAN),
        ("2018 నుండి 2019 వరకు", SPAN),
        ("in 2019", Timing(during=year_of(2019))),
        ("until 2019", Timing(end=year_of(2019))),
        ("since 2023", Timing(start=year_of(2023), latest=True)),
        ("last year", Timing(during=year_of(2025))),
        ("three years ago", Timing(during=year_of(2023))),
        ("over the past 5 years", Timing(start=year_of(2021), latest=True)),
        ("Feb 2024", Timing(during=days(2024, 2, 1, 29))),
        ("in september", Timing(during=days(2025, 9, 1, 30))),
        ("from March to July 2019", Timing(start=days(2019, 3, 1, 31), end=days(2019, 7, 1, 31))),
        ("on July 3rd, 2018", Timing(during=days(2018, 7, 3))),
        ("2018-07-03", Timing(during=days(2018, 7, 3))),
        ("13/02/2023 to 01/02/2024", Timing(start=days(2023, 2, 13), end=days(2024, 2, 1))),
        ("from the oldest to the newest", Timing(oldest=True, latest=True)),
    ],
)
def test_dates_are_read_as_people_write_them(text, timing):
    assert timings(text) == (timing,)


@pytest.mark.parametrize("text", ["may I see it", "was it 2000 ha", "about 12.5", "40%"])
def test_other_figures_and_words_are_no_dates(text):
    assert timings(text) == ()


def test_day_and_month_in_either_order_are_two_readings():
    assert [describe(t) for t in timings("01/02/2024")] == ["1 February 2024", "2 January 2024"]


@pytest.mark.parametrize("text", ["30 February 2024", "2024-13-45", "45/45/2024"])
def test_an_impossible_date_is_a_question_whose_reply_completes_the_request(chat, text):
    assert chat.say(f"How green was West Hill on {text}?").mention == text
    assert chat.say("2024 then").end == year_of(2024)


def test_a_number_in_a_name_is_no_date(new_chat):
    request = new_chat("Burn 2019").say("How green is Burn 2019?")
    assert (request.target, request.end) == ("vegetation", None)


@given(st.dates(date(1972, 1, 1), date(2099, 12, 31)))
def test_a_day_reads_back_from_its_description_and_from_iso(day):
    timing = Timing(during=Period(first=day, last=day))
    assert timings(describe(timing)) == timings(day.isoformat()) == (timing,)
