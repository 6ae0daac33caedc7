"""Follow-ups that lean on the conversation, and the words around them that must not sway them."""

from uuid import uuid4

import pytest

from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.understanding.dialogue import stated_in_passing
from fieldnote.understanding.periods import year_of


@pytest.fixture
def two_places(chat):
    chat.say("How green is West Hill?")
    chat.say("And Plot 13?")
    return chat


@pytest.fixture
def ranked(two_places):
    two_places.say("Compare them")
    two_places.standings = [("West Hill", 0.7), ("Plot 13", 0.2)]
    return two_places


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("the greener one", "West Hill"),
        ("the greener of the two", "West Hill"),
        ("the worse one", "Plot 13"),
        ("the least green one", "Plot 13"),
    ],
)
def test_a_place_can_be_picked_by_how_it_ranked(ranked, words, name):
    request = ranked.say(f"Count the houses in {words}")
    assert (request.analysis, request.target, request.region.name) == ("detect", "buildings", name)


@pytest.mark.parametrize("words", ["the wetter one", "the one that lost more", "the bigger one"])
def test_a_ranking_of_something_else_picks_no_place(ranked, words):
    assert ranked.say(f"Count the houses in {words}").about == "ambiguous_region"
    assert ranked.say("West Hill").target == "buildings"


@pytest.mark.parametrize("standings", [[], [("West Hill", 0.5), ("Plot 13", 0.5)]])
def test_without_a_clear_winner_the_user_is_asked(ranked, standings):
    ranked.standings = standings
    assert set(ranked.say("Land cover of the greener one").options) == {"West Hill", "Plot 13"}


@pytest.mark.parametrize(
    "words", ["the first of those", "the earlier of the two", "the other of the two"]
)
def test_one_of_two_places_is_no_comparison(two_places, words):
    assert two_places.say(f"Count the trees in {words}").region.name == "West Hill"


@pytest.mark.parametrize("text", ["Show the vegetation trend at West Hill", "And the trend?"])
def test_a_new_trend_takes_no_dates_from_a_change(ongoing, text):
    request = ongoing.say(text)
    assert (request.analysis, request.start, request.end) == ("trend", None, None)


def test_a_trend_keeps_its_dates_in_another_place(chat):
    chat.say("NDVI trend for West Hill from 2018 to 2022")
    assert chat.say("Now Plot 13").start == year_of(2018)


def test_one_value_of_a_trend_is_a_state(chat):
    chat.say("NDVI trend for West Hill")
    assert chat.say("Only the 2022 value").analysis == "state"


@pytest.mark.parametrize(
    "text", ["2019, not 2021", "I said 2021 but make it 2019", "Push the start back to 2019"]
)
def test_a_correction_moves_the_end_that_it_speaks_of(ongoing, text):
    request = ongoing.say(text)
    assert (request.start, request.end.last.year) == (year_of(2019), 2022)


@pytest.mark.parametrize(
    "text",
    [
        "Always use acres. How much vegetation did West Hill lose?",
        "Show the vegetation loss at West Hill, and from now on give me acres",
    ],
)
def test_a_turn_can_state_a_preference_and_ask_a_question(chat, text):
    [stated] = stated_in_passing(Inquiry(id=uuid4(), user_id=uuid4()), chat.read(text))
    request = chat.say(text)
    assert (stated.unit, request.unit, request.direction) == ("acres", "acres", "decrease")


def test_a_size_for_major_applies_to_the_question_beside_it(chat):
    request = chat.say("Major means over 3 ha. Show the major vegetation losses at West Hill")
    assert request.min_patch_ha == 3


def test_a_unit_asked_for_once_is_no_preference(chat):
    assert chat.read("Remember the loss at West Hill? Give it in acres").lasting is None


def test_the_unit_of_a_suggested_figure_does_not_last(ongoing):
    assert ongoing.say("More than 100 acres, right?").unit == "acres"
    assert ongoing.say("Now West Hill").unit == "hectares"


@pytest.mark.parametrize(
    "text",
    [
        "Anjali thinks it was 12 ha",
        "Circle office reported 12 ha, do you agree?",
        "munshi bol raha tha 12 hectare",
        "The village register has 12 ha. Is that right?",
    ],
)
def test_whoever_suggests_a_figure_is_no_place(ongoing, text):
    request = ongoing.say(text)
    assert (request.region.name, request.suggested.value) == ("Upland Farm", 12)


@pytest.mark.parametrize(
    "text", ["Kothapalli reported 12 ha lost", "is bidar drier", "A man in Bola says it was 12 ha"]
)
def test_a_place_as_the_subject_is_still_a_place(ongoing, text):
    assert ongoing.say(text).about == "unknown_region"


@pytest.mark.parametrize(
    "text", ["at the lake?", "Mallaram cheruvu lo?", "मल्लारम झील में?", "మల్లారం లేక్‌కి కూడా"]
)
def test_a_lake_is_reached_by_its_kind_or_in_another_language(ongoing, text):
    request = ongoing.say(text)
    assert (request.target, request.region.name) == ("vegetation", "Mallaram Lake")


def test_earlier_work_can_be_described_as_an_order(two_places):
    two_places.say("Count the trees at Upland Farm")
    two_places.say("Flooding in Plot 13")
    request = two_places.say("NDVI for the place where I asked you to count trees")
    assert (request.analysis, request.region.name) == ("state", "Upland Farm")


def test_a_flood_in_one_image_is_a_state(chat):
    request = chat.say("What was under water at West Hill in the 2022 image?")
    assert (request.analysis, request.target) == ("state", "water")


def test_a_region_named_for_its_kind_can_be_the_subject(new_chat):
    chat = new_chat("Estate", "West Hill", "Plot 13")
    chat.say("Compare the vegetation loss in West Hill and Plot 13")
    request = chat.say("Which compartment of Estate lost most?")
    assert (request.region.name, request.by_zone) == ("Estate", True)


def test_an_acronym_or_a_season_in_passing_is_no_place_or_date(chat):
    request = chat.say("For the EIA note: monsoon flooding at West Hill between 2021 and 2022")
    assert (request.region.name, request.start) == ("West Hill", year_of(2021))


def test_a_lake_may_begin_its_name(new_chat):
    assert new_chat("Lake Orta", "West Hill").say("Has Lake Orta shrunk?").target == "water"
