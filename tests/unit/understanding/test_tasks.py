from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.periods import year_of
from fieldnote.understanding.requests import Preferences

HARBOUR = ModelCard(
    name="harbour",
    digest="",
    origin="added",
    classes=("background", "ships", "storage tanks", "fields", "forests"),
    synonyms={"boats": "ships"},
    output="classes",
    bands=("red",),
    finest_m=0,
    coarsest_m=3,
)


def task(request):
    parts = (request.analysis, request.target, request.direction, request.cover)
    return " ".join(filter(None, parts))


@pytest.fixture
def counting(chat):
    chat.say("Count the houses on West Hill in 2022")
    return chat


@pytest.fixture
def harbour(new_chat):
    chat = new_chat("Ship Yard")
    chat.models = [HARBOUR]
    return chat


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("How many lorries are on West Hill?", "detect vehicles"),
        ("Count the coconut trees on West Hill", "detect trees"),
        ("Were any huts knocked down on West Hill?", "change buildings decrease"),
        ("New or demolished houses on West Hill", "change buildings"),
        ("What share of West Hill is built up?", "landcover built"),
        ("How much of West Hill is forest?", "landcover trees"),
        ("Barren land on West Hill", "landcover bare"),
        ("Is West Hill mostly forest or farmland?", "landcover"),
        ("Break West Hill down by land use", "landcover"),
        ("Land use change on West Hill since 2020", "change landcover"),
        ("Urban growth on West Hill", "change landcover increase built"),
        ("What did the woods on West Hill turn into?", "change landcover decrease trees"),
        ("What replaced the cropland on West Hill?", "change landcover decrease crops"),
        ("What became built up on West Hill?", "change landcover increase built"),
        ("How much forest did West Hill lose?", "change forest decrease"),
        ("How green is the farmland on West Hill?", "state vegetation"),
        ("Find stretches losing vegetation on West Hill", "change vegetation decrease"),
        ("How much water is on West Hill?", "state water"),
        ("How many trees were felled on West Hill?", "change vegetation decrease trees"),
        ("No. of bldgs on West Hill", "detect buildings"),
        ("Any lorries on the roads of West Hill?", "detect vehicles"),
        ("New huts on the farmland of West Hill", "change buildings increase"),
        ("Encroachments on West Hill", "change buildings increase"),
        ("West Hill par kitne makan tode gaye?", "change buildings decrease"),
        ("List the differences on West Hill", "change any"),
        ("A tree census of West Hill for the insurance audit", "detect trees"),
        ("Water, grass and crops on West Hill", "landcover"),
        ("Any homes built on West Hill?", "change buildings increase"),
        ("West Hill lo illu kattaru?", "change buildings increase"),
        ("Huts on West Hill that weren't there earlier", "change buildings increase"),
    ],
)
def test_a_question_finds_its_analysis(chat, text, meant):
    assert task(chat.say(text)) == meant


@pytest.mark.parametrize(
    ("first", "then", "meant"),
    [
        ("Count the houses", "And trees?", "detect trees"),
        ("Count the houses", "How many are new?", "change buildings increase"),
        ("Count the houses", "How many were there in 2020?", "detect buildings"),
        ("Count the houses", "Land cover?", "landcover"),
        ("Vegetation loss", "What about the buildings?", "change buildings"),
        ("Vegetation loss", "What about cars?", "detect vehicles"),
        ("Vegetation loss", "What did it turn into?", "change landcover"),
        ("Land cover", "How much is water?", "landcover water"),
        ("Land cover", "And trees?", "landcover trees"),
        ("Land cover", "Count the trees", "detect trees"),
        ("Land cover", "How much water is in Plot 13?", "state water"),
        ("Land cover", "How has it changed since 2020?", "change landcover"),
        ("How much is cropland", "And in 2020?", "landcover crops"),
        ("How much is cropland", "Show the land cover", "landcover"),
        ("Urban growth", "And cropland?", "change landcover crops"),
        ("Land cover", "And roads?", "landcover roads"),
        ("Land cover", "Skip the land use, how many vans?", "detect vehicles"),
        ("Count the trees", "And the trees in 2020?", "detect trees"),
        ("Count the trees", "What else has changed?", "change any"),
        ("Count the trees", "kya badla?", "change any"),
        ("New houses", "How many of those houses?", "change buildings increase"),
        ("New houses", "How many remain?", "detect buildings"),
        ("How many trees were felled", "How many are left?", "detect trees"),
        ("Has the number of cars changed", "And lorries?", "detect vehicles"),
        ("Vegetation loss", "Did they build anything?", "change buildings increase"),
        ("Urban growth", "Show 2020 by class", "landcover"),
        ("Count the houses", "What was the total back in 2020?", "detect buildings"),
    ],
)
def test_a_follow_up_may_cross_kinds(chat, first, then, meant):
    chat.say(f"{first} on West Hill")
    assert task(chat.say(then)) == meant


def test_new_ones_are_new_by_the_date_of_the_count(counting):
    assert counting.say("How many are new?").end == year_of(2022)


def test_a_count_after_a_change_is_of_its_stated_end_in_the_same_place_only(ongoing):
    assert ongoing.say("Now detect buildings").end == year_of(2022)
    ongoing.say("Vegetation loss from 2021 to 2022")
    assert ongoing.say("Count the trees in Plot 13").end is None


def test_now_lifts_the_date_of_a_count(counting):
    request = counting.say("How many now?")
    assert (request.end, request.scene_ids) == (None, ())


@pytest.mark.parametrize(
    ("text", "direction"),
    [("Huts that weren't there in 2020", "increase"), ("Huts in 2020 but not now", "decrease")],
)
def test_a_date_when_things_differed_starts_the_change(counting, text, direction):
    request = counting.say(text)
    assert (request.direction, request.start) == (direction, year_of(2020))


@pytest.mark.parametrize(
    ("years", "direction"), [((2022, 2019), "increase"), ((2019, 2022), "decrease")]
)
def test_what_stands_in_one_year_but_not_another_is_new_or_gone(counting, years, direction):
    request = counting.say("Roofs visible in {} but not in {}".format(*years))
    assert task(request) == f"change buildings {direction}"
    assert (request.start, request.end) == (year_of(2019), year_of(2022))


def test_a_change_takes_up_its_dates_again_after_counts(ongoing):
    ongoing.say("Count the houses")
    ongoing.say("And the trees?")
    request = ongoing.say("What changed?")
    assert (request.start, request.end) == (year_of(2021), year_of(2022))


@pytest.mark.parametrize("count", ["Count the houses in 2025", "Count the houses in Plot 13"])
def test_a_count_of_another_time_or_place_leaves_the_dates_of_a_change_behind(ongoing, count):
    ongoing.say(count)
    assert ongoing.say("What changed?").start is None


@pytest.mark.parametrize("text", ["Who approved the new houses?", "Did anybody dump rubble?"])
def test_a_question_about_what_people_did_gets_no_figure(counting, text):
    assert not isinstance(counting.say(text), ImageryRequest)


def test_a_conversion_keeps_both_its_classes_until_another_is_named(chat):
    chat.say("How much cropland became built up on West Hill?")
    request = chat.say("In acres?")
    assert (request.cover, request.into) == ("crops", "built")
    assert chat.say("And bare ground?").into is None


@pytest.mark.parametrize(
    ("text", "narrowed_by"),
    [
        ("Count the buses", "kind"),
        ("How many tiled houses?", "kind"),
        ("Count the trees in the fields", "ground"),
        ("Houses near the water", "ground"),
        ("Vegetation loss in the fields", "ground"),
        ("Count the houses", None),
        ("How green are the fields?", None),
    ],
)
def test_words_that_pick_out_a_part_are_passed_on(counting, text, narrowed_by):
    request = counting.say(text)
    assert (request.region.name, request.narrowed_by) == ("West Hill", narrowed_by)


@pytest.mark.parametrize("text", ["How tall are the houses?", "What is the age of the trees?"])
def test_a_count_is_no_answer_about_what_things_are_like(counting, text):
    assert counting.say(text).reason == "unsupported"


@pytest.mark.parametrize("text", ["How sure are you?", "Are you 100% sure?", "Is it accurate?"])
def test_doubt_asks_for_certainty_and_keeps_the_scenes(counting, text):
    request = counting.say(text)
    assert (task(request), request.aspect, request.threshold) == (
        "detect buildings", "certainty", None
    )  # fmt: skip
    assert request.scene_ids


@given(
    st.integers(2, 99),
    st.sampled_from(
        ["Only above {}% confidence", "confidence of 0.{:02}", "Drop anything below {}% confidence"]
    ),
)
def test_a_confidence_is_the_threshold_of_a_count(new_chat, percent, words):
    chat = new_chat("West Hill")
    chat.say("Count the houses")
    request = chat.say(words.format(percent))
    assert (task(request), request.threshold) == ("detect buildings", pytest.approx(percent / 100))


def test_a_confidence_lasts_until_it_is_lifted(counting):
    counting.say("Only above 80% confidence")
    assert counting.say("How many?").threshold == 0.8
    assert counting.say("All of them").threshold is None


def test_a_confidence_is_no_value_of_an_index(ongoing):
    request = ongoing.say("Only above 80% confidence")
    assert (request.threshold, request.aspect) == (None, "certainty")


@pytest.mark.parametrize(
    "text", ["What about the buildings?", "Count the trees", "What changed?", "Land cover change"]
)
def test_the_filters_of_vegetation_stay_with_it(ongoing, text):
    ongoing.say("Patches over 2 ha, with a threshold of 0.3")
    request = ongoing.say(text)
    assert (request.threshold, request.min_patch_ha) == (None, None)


def test_a_threshold_that_means_nothing_is_dropped(chat):
    assert chat.say("What changed on West Hill, threshold 0.3?").threshold is None


def test_a_big_building_need_not_be_a_major_patch_of_land(counting):
    counting.preferences = Preferences(major_ha=3)
    request = counting.say("Only the big ones")
    assert (request.major_only, request.min_patch_ha) == (True, None)


@pytest.mark.parametrize(
    "text",
    [
        "Count the ships",
        "How many boats are on the lake?",
        "Find solar panels on the roofs",
        "Count the water tanks",
        "Count the fields",
        "Any new roads?",
        "Do the same for kites in 2020",
        "Count the temples",
        "Count three wheelers",
    ],
)
def test_a_thing_that_no_model_knows_is_never_taken_for_another(counting, text):
    assert counting.say(text).reason == "no_model"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Count the ships in Ship Yard", "detect ships"),
        ("Is there a boat?", "detect ships"),
        ("How many storage-tanks?", "detect storage tanks"),
        ("Find the stroage tanks", "detect storage tanks"),
        ("Count the fields", "detect fields"),
        ("Count the forests", "detect forests"),
        ("Vegetation loss in Ship Yard", "change vegetation decrease"),
        ("Forest loss", "change forest decrease"),
        ("How green is the field?", "state vegetation"),
    ],
)
def test_a_users_classes_are_targets_and_take_no_other_words(harbour, text, meant):
    request = harbour.say(text)
    assert (task(request), request.region.name) == (meant, "Ship Yard")


def test_a_users_class_is_remembered_while_its_model_is_there(harbour):
    harbour.say("Count the boats")
    assert task(harbour.say("Where are they?")) == "detect ships"
    harbour.models = []
    assert not isinstance(harbour.say("Count the boats"), ImageryRequest)


@pytest.mark.parametrize(
    "text", ["yes", "ok do that", "Yes please, measure that", "go ahead", "that would be great"]
)
def test_an_offer_can_be_taken_up_in_many_words(reader, text):
    assert reader.read(text, Gazetteer([]), date(2026, 5, 20)).act == "yes"
