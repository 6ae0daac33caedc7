"""What a turn takes from questions, results and conversations before it."""

from datetime import UTC, date, datetime
from uuid import uuid4

import pytest

from fieldnote.common.contracts.memory import Note, Recollection, Task
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.periods import year_of
from fieldnote.understanding.requests import Preferences

DAYS = (date(2018, 7, 1), date(2020, 7, 3))


def named(chat, name):
    return RegionName(id=chat.region(name).id, name=name)


@pytest.fixture
def returning(chat):
    place = named(chat, "West Hill")
    task = Task(analysis="change", target="water", direction="decrease", region=place)
    note = Note(id=uuid4(), noted_at=datetime.now(UTC), task=task)
    chat.recollection, chat.days = Recollection(available=True, notes=[note]), {task: DAYS}
    return chat


@pytest.mark.parametrize(
    "text", ["As last time, same dates, for Plot 13", "What was the water loss in our last chat?"]
)
def test_remembered_work_has_its_dates(returning, text):
    request = returning.say(text)
    assert (request.start.first, request.end.first) == DAYS
    assert request.origins.dates == "memory"


def test_other_work_in_a_remembered_place_has_dates_of_its_own(returning):
    assert returning.say("Count the houses in the place from last time").end is None


def test_a_usual_place_is_a_preference(chat):
    stated = chat.say("Unless I say otherwise, assume West Hill")
    assert stated.usual_place.name == "West Hill"


def test_the_usual_place_yields_to_any_other(chat):
    chat.preferences = Preferences(usual_place=named(chat, "West Hill"))
    assert chat.say("How green is it here?").about == "no_region"
    assert chat.say("Count the houses").region.name == "West Hill"
    assert chat.say("How green is Plot 13?").region.name == "Plot 13"
    assert chat.say("Count the houses").region.name == "Plot 13"


def test_a_question_asked_again_of_a_known_place_keeps_its_dates(chat):
    chat.say("How much water was in Amber Valley in 2021?")
    assert chat.say("Then how much water was in West Hill?").end == year_of(2021)


def test_the_place_of_an_unanswered_question_is_not_forgotten(chat):
    assert chat.say("Vegetation loss in West Hill since the storm").about == "dates"
    assert chat.say("Count the houses").region.name == "West Hill"


def test_those_things_are_where_they_were_found(chat):
    chat.say("Any new houses in West Hill?")
    chat.say("How green is Plot 13?")
    assert chat.say("Whereabouts are those new houses?").region.name == "West Hill"


def test_one_side_of_a_comparison_can_be_swapped(chat):
    chat.say("Which is greener, West Hill or Plot 13?")
    sides = chat.say("Swap West Hill for Upland Farm").sides
    assert {side.region.name for side in sides} == {"Plot 13", "Upland Farm"}


def test_a_comparison_of_periods_moves_to_another_place(chat):
    chat.say("Was the vegetation loss at West Hill worse in 2018-2019 or in 2019-2020?")
    sides = chat.say("Same for Plot 13").sides
    assert [(side.region.name, side.start) for side in sides] == [
        ("Plot 13", year_of(2018)),
        ("Plot 13", year_of(2019)),
    ]


@pytest.mark.parametrize(
    ("text", "analysis"),
    [
        ("What area of West Hill was under water in 2021?", "state"),
        ("I need a 2021 baseline of vegetation cover on West Hill", "state"),
        ("How much of West Hill was flooded in 2021?", "change"),
        ("Track West Hill's forest cover across 2020, 2021 and 2022", "trend"),
    ],
)
def test_the_dates_and_words_together_choose_the_analysis(chat, text, analysis):
    assert chat.say(text).analysis == analysis


def test_a_swapped_subject_is_left(chat):
    chat.say("Plot the NDMI of West Hill over time")
    assert chat.say("swap NDMI for NDVI").target == "vegetation"


@pytest.mark.parametrize("text", ["Extend it to 2031", "poora sookh jayega kya?"])
def test_the_future_is_declined(ongoing, text):
    assert ongoing.say(text).reason == "unsupported"
