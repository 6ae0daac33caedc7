import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.errands import Errand
from fieldnote.common.contracts.requests import ImageryRequest, Suggestion


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("Was West Hill flooded?", ("change", "water", "increase")),
        ("Crops ruined in the flood on West Hill", ("change", "water", "increase")),
        ("Has the flood on West Hill receded?", ("change", "water", "decrease")),
        ("How much forest burned on West Hill?", ("change", "burn", "decrease")),
        ("Has the burn scar on West Hill healed?", ("change", "burn", "increase")),
        ("Vegetation loss due to the fire on West Hill", ("change", "vegetation", "decrease")),
        ("Has logging increased on West Hill?", ("change", "forest", "decrease")),
        ("Has the forest on West Hill grown back?", ("change", "vegetation", "increase")),
        ("How healthy is the forest on West Hill?", ("state", "vegetation", None)),
        ("How dry is the vegetation on West Hill?", ("state", "moisture", None)),
        ("Is West Hill wetter than in 2020?", ("change", "moisture", "increase")),
        ("NDBI of West Hill", ("state", "built_up", None)),
        ("Built-up land on West Hill over time", ("trend", "built_up", None)),
        ("Which year was West Hill greenest?", ("trend", "vegetation", None)),
        ("West Hill lo pachhadhanamlo marpu", ("change", "vegetation", None)),
        ("The trees are fine, now count houses on West Hill", ("detect", "buildings", None)),
    ],
)
def test_a_subject_is_read_with_the_direction_of_its_index(chat, text, task):
    request = chat.say(text)
    assert (request.analysis, request.target, request.direction) == task


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("The ranger says 7 acres", Suggestion(value=7, unit="acres")),
        ("Wasn't it a quarter?", Suggestion(value=25, unit="percent")),
        ("Did it lose more than 10 ha?", Suggestion(value=10, unit="hectares", bound="over")),
        ("So 14 patches?", Suggestion(value=14, unit="count")),
        ("Only patches over 2 ha", None),
        ("Between 10 and 20 ha, right?", None),
        ("Was it worse by 12 March 2022?", None),
        ("Top 5", None),
    ],
)
def test_a_figure_is_a_suggestion_unless_it_sets_a_limit_or_a_date(ongoing, text, suggested):
    assert ongoing.say(text).suggested == suggested


@given(st.integers(1, 99))
def test_a_suggestion_is_for_one_turn(new_chat, percent):
    chat = new_chat("West Hill")
    chat.say("Vegetation loss")
    assert chat.say(f"I think it was {percent}%").suggested.value == percent
    assert chat.say("In acres?").suggested is None


def test_an_errand_waits_for_its_place_and_is_not_run_again(chat):
    watch = Errand(task="watch", limit_ha=1)
    chat.say("Forest loss here", errand=watch)
    assert chat.say("West Hill").errand == watch
    assert chat.say("In acres?").errand is None


@pytest.mark.parametrize(
    "text", ["Swap Upland Farm for West Hill", "I said Upland Farm but I meant West Hill"]
)
def test_of_two_names_the_one_that_is_taken_back_is_left(ongoing, text):
    assert ongoing.say(text).region.name == "West Hill"


def test_an_earlier_result_is_taken_up_in_its_own_place(ongoing):
    ongoing.say("Count the houses on West Hill")
    assert ongoing.say("That vegetation result again").region.name == "Upland Farm"


def test_a_change_after_two_looks_is_between_their_dates(chat):
    for year, scenes in ((2022, chat.scene_days[1:]), (2021, chat.scene_days[:1])):
        chat.say(f"How green was West Hill in {year}?")
        key, answer = chat.answered.popitem()
        chat.answered[key] = answer.model_copy(update={"dates": scenes})
    request = chat.say("What is the difference?")
    assert (request.start.first, request.end.first) == chat.scene_days


@pytest.mark.parametrize(
    ("text", "sure"),
    [("Vegetation loss on West Hill", True), ("Did West Hill get a haircut in 2020?", False)],
)
def test_a_reading_is_unsure_if_its_subject_may_be_an_unknown_word(chat, text, sure):
    assert chat.read(text).sure is sure


@pytest.mark.parametrize(
    "text",
    ["Jalna mein aag lagi kya", "moisture for latur", "Compare that with Tema"],
)
def test_a_town_that_looks_like_a_known_word_is_never_taken_for_the_focus(ongoing, text):
    assert not isinstance(ongoing.say(text), ImageryRequest)
