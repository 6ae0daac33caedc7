import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.requests import Ranking
from fieldnote.understanding.periods import year_of

NAMES = ("Upland Farm", "Mallaram Lake", "West Hill", "Plot 13")


def places(request):
    return [side.region.name for side in request.sides]


def tasks(request):
    return [(side.analysis, side.target, side.direction) for side in request.sides]


@pytest.fixture
def compared(ongoing):
    ongoing.say("Compare that with West Hill")
    return ongoing


@pytest.fixture
def zoned(ongoing):
    ongoing.regions[0] = ongoing.regions[0].model_copy(update={"zones": "zones.gpkg"})
    return ongoing


@given(st.lists(st.sampled_from(NAMES), min_size=2, unique=True))
def test_the_sides_are_the_places_named_in_their_order_with_one_task(new_chat, names):
    request = new_chat(*NAMES).say(f"Compare the flooding in {' and '.join(names)}")
    assert places(request) == names
    assert set(tasks(request)) == {("change", "water", "increase")}


def test_greener_than_another_place_is_no_change(chat):
    request = chat.say("Is West Hill greener than Plot 13?")
    assert tasks(request) == [("state", "vegetation", None)] * 2


def test_an_earlier_result_keeps_its_scenes_and_lends_its_periods(ongoing):
    [answer] = ongoing.answered.values()
    earlier, new = ongoing.say("How does that compare with West Hill?").sides
    assert (earlier.scene_ids, new.scene_ids) == (answer.scene_ids, ())
    assert (new.start, new.end) == (year_of(2021), year_of(2022))


@pytest.mark.parametrize("text", ["Compare that with the previous result", "Do they overlap?"])
def test_with_no_sides_named_the_last_two_results_are_compared(ongoing, text):
    ongoing.say("Count the houses")
    pinned = [answer.scene_ids for answer in ongoing.answered.values()]
    assert [side.scene_ids for side in ongoing.say(text).sides] == pinned


def test_things_on_changed_ground_are_two_results_of_one_place(chat):
    chat.say("Vegetation loss in Plot 13")
    chat.say("New houses on West Hill")
    request = chat.say("How many of them stand where vegetation was lost?")
    assert places(request) == ["West Hill"] * 2
    assert [target for _, target, _ in tasks(request)] == ["buildings", "vegetation"]


def test_two_spans_are_compared_but_two_dates_are_one_change(ongoing):
    request = ongoing.say("Compare 2018-2019 with 2019-2020")
    assert [side.start for side in request.sides] == [year_of(2018), year_of(2019)]
    assert ongoing.say("Compare the vegetation in 2018 and 2020").analysis == "change"


def test_a_follow_up_varies_every_side(compared):
    assert compared.say("In acres").unit == "acres"
    assert {target for _, target, _ in tasks(compared.say("What about water?"))} == {"water"}
    assert places(compared.say("Add Plot 13")) == ["Upland Farm", "West Hill", "Plot 13"]


def test_there_is_no_one_place_after_several(compared):
    assert compared.say("Count the houses there").options == ("Upland Farm", "West Hill")
    assert compared.say("The second").region.name == "West Hill"


def test_an_unknown_side_is_asked_about_and_the_known_one_waits(chat):
    assert chat.say("Which is greener, West Hill or Silver Creek?").mention == "Silver Creek"
    assert places(chat.say("Plot 13")) == ["West Hill", "Plot 13"]


def test_one_result_alone_gets_a_question(ongoing):
    assert ongoing.say("Compare it with the previous result").about == "sides"
    assert places(ongoing.say("Plot 13")) == ["Upland Farm", "Plot 13"]


def test_every_region_is_ranked(chat):
    request = chat.say("Which of my regions lost the least forest?")
    assert (sorted(places(request)), request.ranking) == (sorted(NAMES), Ranking(order="least"))


def test_a_table_of_zones_lasts_until_the_whole_is_asked_for(zoned):
    assert zoned.say("Which fields lost most?").by_zone
    zoned.say("Top 5")
    assert zoned.say("In acres").ranking == Ranking(top=5)
    assert not zoned.say("And overall?").by_zone


def test_the_worst_has_most_of_a_loss_and_least_of_a_state(zoned):
    assert zoned.say("The three worst compartments").ranking == Ranking(order="most", top=3)
    zoned.say("How green is each compartment?")
    assert zoned.say("The three worst").ranking == Ranking(order="least", top=3)


def test_with_no_zones_a_ranking_lists_patches(ongoing):
    request = ongoing.say("Top 5")
    assert (request.by_zone, request.aspect) == (False, "where")
