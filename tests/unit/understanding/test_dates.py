from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.focus import Timing
from fieldnote.common.contracts.requests import Period
from fieldnote.understanding import vocabulary
from fieldnote.understanding.dates import read_dates
from fieldnote.understanding.periods import describe, year_of
from fieldnote.understanding.terms import split


def timings(text, climates=("north",)):
    return read_dates(vocabulary.tag(split(text), english=()), date(2026, 5, 20), climates)[0]


def days(year, month, first, last=None):
    return Period(first=date(year, month, first), last=date(year, month, last or first))


SPAN = Timing(start=year_of(2018), end=year_of(2019))
SINCE_2021 = Period(first=date(2021, 1, 1), last=date(2026, 5, 20))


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
        ("2020 se pehle", Timing(end=year_of(2019))),
        ("three years earlier", Timing(years_later=-3)),
        ("last year", Timing(during=year_of(2025))),
        ("three years ago", Timing(during=year_of(2023))),
        ("over the past 5 years", Timing(start=SINCE_2021, oldest=True, latest=True)),
        ("'18 to '19", SPAN),
        ("2018 to 19", SPAN),
        ("from 18 to 19", SPAN),
        ("18-19", SPAN),
        ("2018 -> 2019", SPAN),
        ("2018 and 19", SPAN),
        ("12-Mar-24", Timing(during=days(2024, 3, 12))),
        ("March last year", Timing(during=days(2025, 3, 1, 31))),
        ("Nov to Feb 2024", Timing(start=days(2023, 11, 1, 30), end=days(2024, 2, 1, 29))),
        ("first vs last image", Timing(oldest=True, latest=True)),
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


@pytest.mark.parametrize(
    "text", ["may I see it", "was it 2000 ha", "about 12.5", "40%", "after that, go on"]
)
def test_other_figures_and_words_are_no_dates(text):
    assert timings(text) == ()


def test_day_and_month_in_either_order_are_two_readings():
    assert [describe(t) for t in timings("01/02/2024")] == ["1 February 2024", "2 January 2024"]


@pytest.mark.parametrize("text", ["30 February 2024", "2024-13-45", "45/45/2024"])
def test_an_impossible_date_is_a_question_whose_reply_completes_the_request(chat, text):
    assert chat.say(f"How green was West Hill on {text}?").mention == text
    assert chat.say("2024 then").end == year_of(2024)


@pytest.mark.parametrize(
    ("text", "climate", "months"),
    [
        ("summer 2019", "north", "June 2019–August 2019"),
        ("summer 2019", "south", "December 2018–February 2019"),
        ("the summer of 2019", "south_asia", "March 2019–June 2019"),
        ("rabi 2023-24", "south_asia", "November 2023–March 2024"),
        ("the 2022 monsoon", "south_asia", "June 2022–September 2022"),
        ("last spring", "north", "March 2025–May 2025"),
        ("this spring", "north", "March 2026–May 2026"),
        ("Q3 2020", "tropics", "July 2020–September 2020"),
        ("Jun-Jul 2018 vs Jun-Jul 2019", "north", "June 2018–July 2018 to June 2019–July 2019"),
    ],
)
def test_a_season_has_the_months_of_its_climate(text, climate, months):
    assert [describe(timing) for timing in timings(text, [climate])] == [months]


def test_a_season_is_a_question_where_the_regions_do_not_settle_it(chat):
    chat.regions[0] = chat.regions[0].model_copy(update={"bounds": (22, 45, 23, 46)})
    assert len(chat.say("How green was West Hill in summer 2022?").options) == 2
    assert timings("summer 2022", ["tropics"]) == ()


@pytest.mark.parametrize(
    "words", ["since the fire", "after Diwali", "last week", "from 3 to 9", "2018, 2020 and 2022"]
)
def test_a_time_that_is_not_one_or_two_dates_is_a_question(ongoing, words):
    assert ongoing.say(f"Vegetation loss on West Hill {words}").about == "dates"
    assert ongoing.say("In acres?").about == "dates"


def test_the_date_of_an_event_takes_its_part(chat):
    chat.say("Vegetation loss on West Hill since the fire")
    request = chat.say("March 2020")
    assert (request.start, request.end) == (days(2020, 3, 1, 31), None)


@pytest.mark.parametrize(
    ("text", "period"), [("04/07/2021", days(2021, 7, 4)), ("Jul 21", days(2021, 7, 1, 31))]
)
def test_of_two_readings_the_one_with_a_scene_is_meant(chat, text, period):
    assert chat.say(f"How green was West Hill, {text}?").end == period


@pytest.mark.parametrize(
    "text",
    [
        "How many were there before?",
        "And previously?",
        "Use the previous image",
        "pehle kitne the?",
        "అంతకు ముందు ఎన్ని?",
    ],
)
def test_before_a_count_is_any_time_up_to_its_eve(chat, text):
    chat.say("Count the houses on West Hill")
    request = chat.say(text)
    assert (request.analysis, request.scene_ids) == ("detect", ())
    assert request.end.first.year < 1972
    assert request.end.last == date(2022, 7, 8)


@pytest.mark.parametrize(
    ("text", "analysis"),
    [("How many were there before?", "detect"), ("And before that?", "change")],
)
def test_before_a_change_ends_at_its_first_date(chat, text, analysis):
    chat.say("New houses on West Hill")
    request = chat.say(text)
    assert (request.analysis, request.start, request.end) == (analysis, None, days(2021, 7, 4))


@pytest.mark.parametrize(
    "text", ["The number you gave earlier?", "Like before, count them", "Before that, count trees"]
)
def test_an_earlier_moment_of_the_conversation_is_no_date(chat, text):
    chat.say("Count the houses on West Hill")
    assert chat.say(text).end is None


def test_a_step_back_of_unknown_length_is_a_question(ongoing):
    assert ongoing.say("And some months earlier?").about == "dates"


@pytest.mark.parametrize(
    ("stated", "correction", "years"),
    [
        ("since 2020", "Sorry, 2021", (2021, None)),
        ("from 2020 to 2022", "Make it 2018", (2018, 2022)),
        ("from 2020 to 2022", "I meant 2024", (2020, 2024)),
        ("since 2020", "And in 2021?", (None, 2021)),
    ],
)
def test_a_corrected_date_takes_the_part_of_the_one_it_replaces(chat, stated, correction, years):
    chat.say(f"New houses on West Hill {stated}")
    request = chat.say(correction)
    assert (request.start, request.end) == tuple(year and year_of(year) for year in years)


def test_a_number_in_a_name_is_no_date(new_chat):
    request = new_chat("Burn 2019").say("How green is Burn 2019?")
    assert (request.target, request.end) == ("vegetation", None)


@given(st.dates(date(1972, 1, 1), date(2099, 12, 31)))
def test_a_day_reads_back_from_its_description_and_from_iso(day):
    timing = Timing(during=Period(first=day, last=day))
    assert timings(describe(timing)) == timings(day.isoformat()) == (timing,)
