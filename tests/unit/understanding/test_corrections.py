from datetime import UTC, date, datetime
from uuid import uuid4

import pytest

from fieldnote.common.contracts.memory import Note, Recollection, Task
from fieldnote.common.contracts.requests import Origins, Period, RegionName

SPRING, AUTUMN = date(2020, 4, 2), date(2023, 10, 9)


def origins(request):
    return request.origins.place, request.origins.dates, request.origins.target


def day(when):
    return Period(first=when, last=when)


@pytest.mark.parametrize(("text", "expected"), [
    ("How much, in percent?", ("conversation", "conversation", "conversation")),
    ("And water?", ("conversation", "conversation", "text")),
    ("From 2016?", ("conversation", "text", "conversation")),
    ("Now West Hill", ("text", "conversation", "conversation")),
    ("How green is West Hill?", ("text", "default", "text")),
    ("Land use of West Hill in 2020", ("text", "text", "text")),
])  # fmt: skip
def test_each_part_says_where_it_came_from(ongoing, text, expected):
    assert origins(ongoing.say(text)) == expected


def test_a_selection_and_the_only_region_are_not_taken_for_words(chat, new_chat):
    assert origins(chat.say("How green is it?", select="West Hill"))[0] == "selection"
    assert origins(new_chat("West Hill").say("Any vegetation loss?"))[0] == "default"


def test_a_target_that_only_a_name_suggests_is_a_default(chat):
    request = chat.say("Has it shrunk?", select="Mallaram Lake")
    assert (request.target, request.origins.target) == ("water", "default")


def test_work_that_is_taken_up_from_memory_says_so(chat):
    hill = RegionName(id=chat.region("West Hill").id, name="West Hill")
    task = Task(analysis="change", target="water", direction=None, region=hill)
    note = Note(id=uuid4(), noted_at=datetime.now(UTC), task=task)
    chat.recollection = Recollection(available=True, notes=(note,))
    assert origins(chat.say("The same place as last time")) == ("memory", "default", "memory")


def test_a_comparison_claims_no_origins(chat):
    assert chat.say("Which is greener, West Hill or Plot 13?").origins == Origins()


def test_a_corrected_place_is_that_very_region_whatever_its_name(new_chat):
    chat = new_chat("Upland Farm", "flood in 2019?", "flood in 2019?")
    first = chat.say("Map the vegetation lost at Upland Farm from 2021 to 2022")
    request = chat.correct(region_id=chat.regions[2].id)
    assert request.region.id == chat.regions[2].id
    assert (request.target, request.direction) == ("vegetation", "decrease")
    assert (request.start, request.end) == (first.start, first.end)
    assert origins(request) == ("correction", "conversation", "conversation")
    assert chat.say("In acres").region == request.region


@pytest.mark.parametrize(("text", "dates"), [
    ("Vegetation loss in West Hill", (SPRING, AUTUMN)),
    ("Plot NDVI over time in West Hill", (SPRING, AUTUMN)),
    ("How much farmland became built up in West Hill?", (SPRING, AUTUMN)),
    ("How green was West Hill in the oldest image?", (AUTUMN,)),
    ("Count the trees in West Hill", (AUTUMN,)),
])  # fmt: skip
def test_corrected_dates_are_those_days_and_the_task_stays(chat, text, dates):
    task = {"analysis", "target", "direction", "cover", "into", "region"}
    first, request = chat.say(text), chat.correct(dates=dates)
    assert request.model_dump(include=task) == first.model_dump(include=task)
    assert [p for p in (request.start, request.end) if p] == list(map(day, dates))
    assert (request.scene_ids, request.oldest) == ((), False)


@pytest.mark.parametrize(
    "target", ["water", "burn", "built_up", "moisture", "forest", "buildings", "landcover", "any"]
)
def test_a_change_can_be_corrected_to_any_target_over_the_same_scenes(chat, target):
    chat.say("Where did vegetation increase in West Hill?")
    (shown,) = chat.answered.values()
    request = chat.correct(target=target)
    assert (request.analysis, request.target, request.direction) == ("change", target, None)
    assert request.scene_ids == shown.scene_ids


@pytest.mark.parametrize("text", ["How green is West Hill?", "Count the cars in West Hill"])
@pytest.mark.parametrize(("target", "task"), [
    ("water", ("state", "water")),
    ("forest", ("state", "forest")),
    ("trees", ("detect", "trees")),
    ("landcover", ("landcover", None)),
])  # fmt: skip
def test_one_date_takes_the_analysis_that_suits_the_corrected_target(chat, text, target, task):
    chat.say(text)
    request = chat.correct(target=target)
    assert (request.analysis, request.target) == task


def test_a_correction_is_of_its_own_turn_and_not_of_the_last(ongoing):
    first = ongoing.focus.visits[-1].inquiry_id
    ongoing.say("How much water is in West Hill?")
    request = ongoing.correct(first, dates=(SPRING, AUTUMN))
    assert (request.region.name, request.target) == ("Upland Farm", "vegetation")


def test_what_cannot_be_corrected_gets_a_question_and_no_other_place(ongoing):
    assert ongoing.correct(uuid4(), target="water").about == "no_context"
    assert ongoing.correct(region_id=uuid4()).about == "no_region"
