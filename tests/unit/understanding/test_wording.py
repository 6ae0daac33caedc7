"""Questions among other words: reasons, reminders, corrections, and what imagery cannot tell."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest

from fieldnote.common.contracts.memory import Note, Recollection, Task
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.periods import year_of


@pytest.fixture
def returning(chat):
    region = RegionName(id=chat.region("West Hill").id, name="West Hill")
    task = Task(analysis="change", target="forest", direction="decrease", region=region)
    note = Note(id=uuid4(), noted_at=datetime.now(UTC), task=task)
    chat.recollection = Recollection(available=True, notes=[note])
    return chat


@pytest.mark.parametrize(
    "text",
    [
        "Which farmer cleared it?",
        "Can you tell me who removed the trees?",
        "Were they burnt on purpose?",
        "What is that loss in rupees?",
        "List the landowners",
        "How much water will be left by 2031?",
        "अगले साल हरियाली कितनी होगी?",
        "ఈ భూమి ఎవరి పేరు మీద ఉంది?",
    ],
)
def test_people_motives_money_records_and_forecasts_are_declined(ongoing, text):
    assert ongoing.say(text).reason == "unsupported"


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Plot the moisture of West Hill over time, we are worried about fires", "moisture"),
        ("Count the houses in West Hill because we expect a flood", "buildings"),
        ("I'm handling an insurance claim. How much of West Hill was flooded?", "water"),
        ("How much of West Hill burnt? It's for a compensation case", "burn"),
        ("Show the tree count at West Hill for our flood report", "trees"),
        ("The collector is reviewing flood relief tomorrow. Count West Hill's cars", "vehicles"),
        ("We had a flood at West Hill. How much cropland was affected?", "water"),
        ("I will be presenting this. Show the vegetation loss in West Hill", "vegetation"),
    ],
)
def test_a_reason_for_asking_does_not_change_the_question(chat, text, target):
    assert chat.say(text).target == target


def test_a_relative_which_does_not_make_two_results_of_two_dates(chat):
    request = chat.say("The area in which greenery fell at West Hill, 2021 against 2022")
    assert (request.analysis, request.start) == ("change", year_of(2021))


def test_a_year_and_a_month_of_it_are_one_date(chat):
    request = chat.say("West Hill flooded after June 2021. How much, from 2021 to 2022?")
    assert (request.start, request.end) == (year_of(2021), year_of(2022))


def test_a_reminder_may_follow_a_greeting(returning):
    request = returning.say("Hello. We checked logging earlier; now the land cover of that place")
    assert (request.analysis, request.region.name) == ("landcover", "West Hill")


def test_an_earlier_conversation_gives_its_task_to_a_named_place(returning):
    request = returning.say("Repeat the analysis from last time for Plot 13")
    assert (request.target, request.region.name) == ("forest", "Plot 13")


def test_the_dates_of_an_earlier_conversation_are_asked_for(returning):
    assert returning.say("As last time, same dates, for Plot 13").about == "dates"


def test_a_corrected_subject_keeps_the_direction(ongoing):
    request = ongoing.say("Sorry, I meant moisture")
    assert (request.target, request.direction) == ("moisture", "decrease")


def test_a_corrected_subject_does_not_take_the_direction_of_a_flood(chat):
    chat.say("How much of West Hill was flooded?")
    assert chat.say("Sorry, I meant vegetation").direction is None


def test_one_of_two_places_is_asked_about(chat):
    chat.say("Which is greener, West Hill or Plot 13?")
    assert {"West Hill", "Plot 13"} <= {*chat.say("Count the houses in one of them").options}


def test_an_amount_in_one_year_of_a_trend_is_a_state(chat):
    chat.say("Plot the water of West Hill over time")
    assert chat.say("2022 lo entha undi?").analysis == "state"


def test_a_hindi_ellipsis_keeps_the_count(chat):
    chat.say("West Hill में कितनी इमारतें हैं?")
    request = chat.say("और 2021 में कितनी थीं?")
    assert (request.target, request.end) == ("buildings", year_of(2021))


def test_what_someone_counted_is_a_figure_to_check(chat):
    chat.say("Count the trees in West Hill")
    assert chat.say("My brother counted about 80 by hand. Is he close?").suggested.value == 80


def test_the_land_of_a_person_is_an_unknown_place(ongoing):
    assert ongoing.say("And on the sarpanch's farm?").about == "unknown_region"


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("A man at West Hill says his fields burnt. Is there a burn scar?", ("change", "burn")),
        ("West Hill mein aag lagne ke nishan hain kya?", ("change", "burn")),
        ("Has West Hill got steadily greener?", ("trend", "vegetation")),
        ("West Hill lo em maarindi?", ("change", "any")),
        ("I wanted the trees of West Hill for 2022", ("detect", "trees")),
        (
            "West Hill is barer than it was. Has it lost greenery since 2021?",
            ("change", "vegetation"),
        ),
        ("West Hill aur Plot 13 me zyada hariyali kisne khoyi?", ("compare", "vegetation")),
    ],
)
def test_everyday_wording_finds_its_task(chat, text, task):
    request = chat.say(text)
    assert (request.analysis, request.target) == task


def test_his_fields_need_a_place_beside_them(ongoing):
    assert ongoing.say("Any loss in his fields?").about == "unknown_region"


def test_a_place_that_will_do_is_no_forecast(ongoing):
    assert ongoing.say("West Hill will do").region.name == "West Hill"


def test_a_bare_pointer_measures_a_new_selection(ongoing):
    assert ongoing.say("ab iska", select="Plot 13").region.name == "Plot 13"


def test_things_that_appear_are_new(chat):
    assert chat.say("Did any houses appear in West Hill since 2021?").direction == "increase"


def test_a_return_to_a_kind_of_place_takes_up_the_loss_there(ongoing):
    ongoing.say("How much water is in Mallaram Lake?")
    request = ongoing.say("Back at the farm, what was that drop in percent?")
    assert (request.target, request.region.name) == ("vegetation", "Upland Farm")


@pytest.mark.parametrize("words", ["malli cheruvu daggariki veldam, akkada", "झील का"])
def test_a_lake_needs_no_article_to_be_returned_to(chat, words):
    chat.say("How much water is in Mallaram Lake?")
    chat.say("Count the houses in West Hill")
    assert chat.say(f"{words} land cover").region.name == "Mallaram Lake"
