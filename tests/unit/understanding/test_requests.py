from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.inquiries import PreferenceStated, TurnSetAside
from fieldnote.common.contracts.requests import Clarification, ImageryRequest, Origins, Period
from fieldnote.understanding.periods import year_of
from fieldnote.understanding.requests import Preferences


def day(*parts):
    return Period(first=date(*parts), last=date(*parts))


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("Has West Hill lost any greenery?", ("change", "vegetation", "decrease")),
        ("tree cover declnie on west hill", ("change", "forest", "decrease")),
        ("Any regrowth on West Hill?", ("change", "vegetation", "increase")),
        ("How leafy is the vegetation of West Hill?", ("state", "vegetation", None)),
        ("Has Mallaram Lake shrunk?", ("change", "water", "decrease")),
        ("Count the homes on West Hill", ("detect", "buildings", None)),
        ("Classify the land cover on West Hill", ("landcover", None, None)),
        ("Chart greenness over time for West Hill", ("trend", "vegetation", None)),
        ("Has anything changed on West Hill?", ("change", "any", None)),
        ("Compare tree loss on West Hill and Plot 13", ("compare", "forest", "decrease")),
        ("Skip the trees, count houses on West Hill", ("detect", "buildings", None)),
        ("West Hill में पेड़ कितने घटे?", ("change", "forest", "decrease")),
        ("West Hill లో పచ్చదనం పెరిగిందా?", ("change", "vegetation", "increase")),
        ("West Hill par hariyali badhi ya nahi?", ("change", "vegetation", "increase")),
        ("Is West Hill less leafy than in 2020?", ("change", "vegetation", "decrease")),
        ("West Hill mein hariyali kam hui?", ("change", "vegetation", "decrease")),
    ],
)
def test_a_question_becomes_its_task(chat, text, task):
    request = chat.say(text)
    assert (request.analysis, request.target, request.direction) == task


@pytest.mark.parametrize(
    ("text", "aspect"),
    [
        ("What share is that?", "percent"),
        ("It was 55%, wasn't it?", "percent"),
        ("I remember 2019 ha, right?", "amount"),
        ("Did it lose more than 10 ha?", "amount"),
        ("Whereabouts?", "where"),
        ("Is it mostly in the north?", "where"),
        ("So more than 30%?", "percent"),
        ("Between 10 and 20 ha, right?", "amount"),
        ("How many patches?", "count"),
    ],
)
def test_a_follow_up_changes_only_the_aspect_and_keeps_the_scenes(ongoing, text, aspect):
    [first], [answer] = ongoing.focus.visits, ongoing.answered.values()
    changes = {"aspect": aspect, "scene_ids": answer.scene_ids, "region_source": "conversation"}
    request = ongoing.say(text).model_copy(update={"suggested": None, "origins": Origins()})
    assert request == first.request.model_copy(update=changes)


def test_moving_one_end_pins_the_other_to_the_answer(ongoing):
    request = ongoing.say("What about from 2017?")
    assert (request.start, request.end, request.scene_ids) == (year_of(2017), day(2022, 7, 9), ())
    request = ongoing.say("Take it up to 2025")
    assert (request.start, request.end) == (day(2021, 7, 4), year_of(2025))


def test_an_end_that_passes_the_other_frees_it(ongoing):
    assert ongoing.say("And from 2024?").end is None


def test_a_new_place_keeps_only_the_stated_periods(chat):
    chat.say("Vegetation loss at Upland Farm")
    chat.say("What about from 2017?")
    request = chat.say("And West Hill?")
    assert (request.start, request.end, request.scene_ids) == (year_of(2017), None, ())


def test_another_task_does_not_lose_the_earlier_result(ongoing):
    [answer] = ongoing.answered.values()
    ongoing.say("Count the homes there")
    assert ongoing.say("How much vegetation was lost, again?").scene_ids == answer.scene_ids


@pytest.mark.parametrize("text", ["All of them again", "What about from 2017?", "And West Hill?"])
def test_a_filter_lasts_until_it_is_lifted_or_the_dates_or_place_move(ongoing, text):
    ongoing.say("Only the major ones")
    assert ongoing.say("In acres?").major_only
    assert not ongoing.say(text).major_only


@pytest.mark.parametrize(
    ("text", "hectares"),
    [
        ("Only those over 2 ha", 2),
        ("patches of 1,5 ha or more", 1.5),
        ("bigger than 5,000 m²", 0.5),
        ("Ignore anything under 10 acres", 4.0469),
    ],
)
def test_a_least_size_is_read_in_any_unit(ongoing, text, hectares):
    assert ongoing.say(text).min_patch_ha == pytest.approx(hectares, abs=1e-4)


def test_stated_figures_follow_a_variation_but_not_a_new_question(ongoing):
    ongoing.say("Patches over 2 ha, with a threshold of 0.3")
    request = ongoing.say("And West Hill?")
    assert (request.min_patch_ha, request.threshold) == (2, 0.3)
    request = ongoing.say("Vegetation loss in Plot 13")
    assert (request.min_patch_ha, request.threshold) == (None, None)


@pytest.mark.parametrize(
    "text", ["Only where NDVI fell by 0.4", "ndvi drop > 0.4", "How much has NDVI above 0.4?"]
)
def test_a_threshold_needs_no_name(ongoing, text):
    assert ongoing.say(text).threshold == 0.4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Only patches over 2 bigha", "2 bigha"),
        ("Only patches over 2", "over 2"),
        ("In square miles", "square miles"),
        ("Threshold 5", "Threshold 5"),
        ("Use a stricter cutoff", "a stricter cutoff"),
        ("Vegetation loss by EVI", "EVI"),
        ("Vegetation loss and new houses", "houses"),
    ],
)
def test_a_limit_that_cannot_be_honoured_is_dropped_only_with_consent(ongoing, text, words):
    [option] = ongoing.say(text).options
    assert words in option
    assert ongoing.say(option).region.name == "Upland Farm"


def test_a_limit_may_be_put_another_way(chat):
    chat.say("Vegetation loss on West Hill, patches over 2 bigha")
    request = chat.say("over 3 ha then")
    assert (request.region.name, request.min_patch_ha) == ("West Hill", 3)


@pytest.mark.parametrize("text", ["Patches between 1 and 5 ha", "Only the small ones"])
def test_a_greatest_size_is_declined(ongoing, text):
    assert ongoing.say(text).reason == "unsupported"


def test_preferences_are_stated_and_then_used(ongoing):
    assert ongoing.say("Always answer in acres").unit == "acres"
    stated = ongoing.say("For me, major means above 3 ha")
    assert isinstance(stated, PreferenceStated)
    assert (stated.unit, stated.major_ha) == (None, 3)
    ongoing.preferences = Preferences("acres", 3)
    request = ongoing.say("Only the major ones")
    assert (request.unit, request.min_patch_ha) == ("acres", 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Lovely, thank you", "thanks"),
        ("Hello there", "greeting"),
        ("What sort of things can you do?", "help"),
        ("How many zebras are there?", "no_model"),
        ("Is it going to rain on Friday?", "unsupported"),
    ],
)
def test_an_aside_leaves_the_focus_alone(ongoing, text, reason):
    focus = ongoing.focus
    assert ongoing.say(text).reason == reason
    assert ongoing.focus == focus


def test_a_place_with_no_task_is_a_question_whose_reply_completes_it(chat):
    assert chat.say("West Hill").about == "target"
    request = chat.say("Vegetation gain")
    assert (request.region.name, request.direction) == ("West Hill", "increase")


def test_doubts_are_settled_one_at_a_time(chat):
    assert chat.say("How green was it on 01/02/2024?").about == "no_region"
    assert chat.say("West Hill").options == ("1 February 2024", "2 January 2024")
    request = chat.say("the second")
    assert (request.region.name, request.end) == ("West Hill", day(2024, 1, 2))


WORDS = (
    "not and the in from to last years ago back first other one where I looked area plot West Hill "
    "13 2020 0 1900 99999 3/4/2020 0/0/00 31st may ha over % loss green compare ? . ' - में లో "
    "summer q1 since of 24 2023-24 2023-02-30-2024-01-01 0000 north corner km threshold 0.3 weeks "
    "which most top than with or both zones flood houses says result all regions"
)
MUDDLES = st.lists(st.sampled_from(WORDS.split())).map(" ".join)


@pytest.mark.parametrize("text", ["qwzx vbnm", "???", "And the zeppelin hangar?"])
def test_words_that_say_nothing_known_never_repeat_the_last_answer(ongoing, text):
    assert not isinstance(ongoing.say(text), ImageryRequest)


@given(st.lists(st.text() | MUDDLES, min_size=3, max_size=6))
def test_any_text_has_an_outcome(new_chat, texts):
    chat = new_chat("West Hill", "Plot 13")
    for text in texts:
        outcome = chat.say(text)
        assert isinstance(outcome, ImageryRequest | Clarification | TurnSetAside | PreferenceStated)
