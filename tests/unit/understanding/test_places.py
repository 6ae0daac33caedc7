from datetime import UTC, datetime
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.memory import Note, Recollection, Task
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.dialogue import MOST_VISITS

LOSS = "Map the vegetation lost"


def remember(chat, *tasks):
    notes = [
        Note(
            id=uuid4(),
            noted_at=datetime.now(UTC),
            task=Task(
                analysis="change",
                target="vegetation",
                direction=direction,
                region=RegionName(id=chat.region(name).id, name=name),
            ),
        )
        for name, direction in tasks
    ]
    chat.recollection = Recollection(available=True, notes=notes)


def test_a_name_beats_a_new_selection(ongoing):
    assert ongoing.say("And West Hill?", select="Plot 13").region.name == "West Hill"


def test_a_new_selection_beats_the_focus(ongoing):
    request = ongoing.say("What about here?", select="Plot 13")
    assert (request.region.name, request.region_source) == ("Plot 13", "selection")


def test_the_focus_beats_an_old_selection(chat):
    chat.say(f"{LOSS} on West Hill", select="Plot 13")
    assert chat.say("In acres?", select="Plot 13").region.name == "West Hill"


def test_here_is_ambiguous_between_an_old_selection_and_the_focus(chat):
    chat.say(f"{LOSS} on West Hill", select="Plot 13")
    assert chat.say("Any gains here?", select="Plot 13").options == ("Plot 13", "West Hill")


def test_a_selection_made_during_an_aside_is_still_new(ongoing):
    ongoing.say("Many thanks", select="Plot 13")
    assert ongoing.say("Any gains?", select="Plot 13").region.name == "Plot 13"


@pytest.mark.parametrize(
    "place",
    [
        "amber valley", "Lowland Farm", "East Hill", "Best Hill", "Plot 12", "plot 13b", "Plot 1",
        "Upland Farm 2", "Upper West Hill", "west hill lake", "mallaram village", "Green Acres",
        "mallapam lake", "upland farm road", "west hill market", "block H2", "ఉత్తరేణి చెరువు",
        "zaheerabad", "portugal", "the marsh", "field C", "my cousin's farm", "सीतापुर",
    ],
)  # fmt: skip
@pytest.mark.parametrize("frame", ["{}", "Same again for {}", f"{LOSS} in {{}}"])
def test_an_unknown_place_is_never_the_focus_or_a_near_name(ongoing, frame, place):
    assert ongoing.say(frame.format(place)).about == "unknown_region"


@pytest.mark.parametrize("place", ["in green acres", "for new hope"])
def test_everyday_words_where_a_place_belongs_are_a_name(ongoing, place):
    assert ongoing.say(f"{LOSS} {place}").about == "unknown_region"


@given(st.integers(0, 9999).filter(lambda number: number != 13))
def test_no_other_number_names_a_numbered_plot(new_chat, number):
    assert new_chat("Plot 13").say(f"{LOSS} in Plot {number}").about == "unknown_region"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("WEST HILL", "West Hill"), ("west-hill", "West Hill"), ("westhill", "West Hill"),
        ("wset hill", "West Hill"), ("malaram lake", "Mallaram Lake"), ("plot13", "Plot 13"),
        ("mallaram", "Mallaram Lake"), ("upland farn", "Upland Farm"),
    ],
)  # fmt: skip
def test_a_name_survives_case_spacing_and_slips(ongoing, typed, name):
    assert ongoing.say(f"{LOSS} at {typed}").region.name == name


@pytest.mark.parametrize(
    "words",
    [
        "in the north of West Hill", "in the top left corner of West Hill", "next to West Hill",
        "within 2 km of West Hill", "on West Hill along the canal", "West Hill के उत्तरी हिस्से में",
    ],
)  # fmt: skip
def test_a_part_of_a_region_is_a_question_that_offers_the_whole(ongoing, words):
    assert ongoing.say(f"{LOSS} {words}").options == ("West Hill",)
    assert ongoing.say("The whole region").region.name == "West Hill"


@pytest.mark.parametrize(
    "text", ["Only the eastern half", "At 17.45, 78.36", f"{LOSS} somewhere else", "Plot 13 and 14"]
)
def test_other_ground_is_never_answered_with_the_focus(ongoing, text):
    assert ongoing.say(text).about in ("unknown_region", "no_region")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("वेस्ट हिल में हरियाली कितनी घटी?", "West Hill"),
        ("వెస్ట్ హిల్‌లో పచ్చదనం తగ్గిందా?", "West Hill"),
        ("కోనసీమలో పచ్చదనం తగ్గిందా?", "కోనసీమ"),
        ("How green is Forest?", "Forest"),
        ("What about 12?", "12"),
        ("Was it about 12?", "Upland Farm"),
        ("And in May 2020?", "Upland Farm"),
        ("Any new growth?", "Upland Farm"),
        ("Is Plot 1 a lot greener?", "Plot 1"),
    ],
)
def test_names_in_other_scripts_or_of_ordinary_words(new_chat, text, name):
    names = ("West Hill", "East Hill", "కోనసీమ", "Forest", "12", "May", "New Growth", "Plot 1")
    chat = new_chat("Upland Farm", "Plot 1A", *names)
    chat.say(f"{LOSS} at Upland Farm")
    assert chat.say(text).region.name == name


def test_a_kind_of_place_moves_on_only_when_it_stands_alone(ongoing):
    assert ongoing.say("Any loss on the hill?").options == ("West Hill", "Upland Farm")
    ongoing.say("Upland Farm")
    assert ongoing.say("And the hill?").region.name == "West Hill"


def test_the_place_of_a_declined_turn_is_not_forgotten(chat):
    chat.say("How many zebras are on West Hill?")
    assert chat.say("Then how green is it?").region.name == "West Hill"
    chat.say("How many zebras are in Plot 13?")
    assert chat.say("Any vegetation loss there?").options == ("Plot 13", "West Hill")


def test_giving_up_a_place_keeps_the_task(chat):
    chat.say(f"{LOSS} in amber valley")
    assert chat.say("Never mind, West Hill").direction == "decrease"


def test_accents_are_optional_and_the_longest_name_wins(new_chat):
    chat = new_chat("Țarcu", "Țarcu Forest")
    assert chat.say(f"{LOSS} in tarcu forest").region.name == "Țarcu Forest"


def test_a_region_with_a_common_name_is_meant_only_where_a_place_belongs(new_chat):
    chat = new_chat("Forest", "West Hill")
    assert chat.say("Any forest loss on West Hill?").region.name == "West Hill"
    assert chat.say(f"{LOSS} in Forest").region.name == "Forest"


@pytest.mark.parametrize(
    "text",
    ["West Hill, not Plot 13", "West Hill rather than Plot 13", "Plot 13 nahi, West Hill"],
)
def test_a_denied_place_is_left_out(ongoing, text):
    assert ongoing.say(text).region.name == "West Hill"


def test_two_names_are_a_question(chat):
    assert chat.say(f"{LOSS} on West Hill or Plot 13").options == ("West Hill", "Plot 13")


def test_namesakes_are_told_apart_by_their_options(new_chat):
    chat = new_chat("West Hill", "West Hill")
    options = chat.say(f"{LOSS} on West Hill").options
    assert chat.say(options[1]).region.id == chat.regions[1].id


def test_the_other_one_needs_exactly_one_other(ongoing):
    assert ongoing.say("And the other place?").about == "no_region"
    ongoing.say("West Hill")
    assert ongoing.say("And the other place?").region.name == "Upland Farm"
    ongoing.say("Plot 13")
    assert ongoing.say("And the other place?").options == ("Upland Farm", "West Hill")


def test_going_back_follows_the_order_of_the_conversation(ongoing):
    ongoing.say("West Hill")
    ongoing.say("Plot 13")
    assert ongoing.say("Return to the previous region").region.name == "West Hill"
    assert ongoing.say("Now the first place again").region.name == "Upland Farm"
    assert ongoing.say("No, the second was right").region.name == "West Hill"


def test_a_removed_region_is_not_replaced_by_the_one_that_is_left(new_chat):
    chat = new_chat("West Hill", "Plot 13")
    chat.say(f"{LOSS} on West Hill")
    del chat.regions[0]
    assert chat.say("In acres?").about == "unknown_region"


def test_the_only_region_is_assumed_unless_the_user_points_at_nothing(new_chat):
    assert new_chat("West Hill").say(LOSS).region.name == "West Hill"
    assert new_chat("West Hill").say(f"{LOSS} here").about == "no_region"


def test_with_no_regions_the_request_has_none(new_chat):
    assert new_chat().say(LOSS).region is None


@pytest.mark.parametrize(
    ("reply", "select"),
    [("West Hill", None), ("the third", None), ("3", None), ("this one", "West Hill")],
)
def test_a_reply_completes_the_request(chat, reply, select):
    chat.say("Where did plants grow back in 2022?")
    request = chat.say(reply, select)
    assert (request.region.name, request.direction) == ("West Hill", "increase")
    assert request.end.first.year == 2022


def test_yes_takes_a_single_option_only(chat):
    assert chat.say(f"{LOSS} in Lowland Farm").options == ("Upland Farm",)
    assert chat.say("yes").region.name == "Upland Farm"
    chat.say("And amber valley?")
    assert chat.say("yes").about == "unknown_region"


def test_a_follow_up_waits_for_the_place_in_doubt_but_a_new_question_drops_it(ongoing):
    ongoing.say("And amber valley in 2018?")
    assert ongoing.say("In percent?").about == "unknown_region"
    request = ongoing.say("How green is West Hill?")
    assert (request.analysis, request.end) == ("state", None)


RECALL = "How green is the place where I checked for lost vegetation?"


def test_memory_gives_the_place_whose_task_fits(chat):
    remember(chat, ("Plot 13", "increase"), ("West Hill", "decrease"))
    request = chat.say(RECALL)
    assert (request.analysis, request.region.name) == ("state", "West Hill")
    assert request.region_source == "memory"


def test_a_description_that_fits_two_places_is_a_question(chat):
    remember(chat, ("Plot 13", "decrease"), ("West Hill", "decrease"))
    assert set(chat.say(RECALL).options) == {"Plot 13", "West Hill"}


def test_this_conversation_beats_memory(ongoing):
    remember(ongoing, ("West Hill", "decrease"))
    assert ongoing.say(RECALL).region.name == "Upland Farm"


def test_without_memory_a_description_is_a_question(new_chat):
    chat = new_chat("West Hill")
    assert chat.say(RECALL).about == "no_region"
    chat.recollection = Recollection(available=False)
    assert chat.say(RECALL).about == "memory_down"


def test_the_focus_is_bounded_and_keeps_the_first_place(new_chat):
    chat = new_chat(*(f"Plot {number}" for number in range(1, 21)))
    for region in chat.regions:
        chat.say(f"{LOSS} in {region.name}")
    assert len(chat.focus.visits) == len(chat.focus.places) == MOST_VISITS
    assert chat.say("Back to the first area").region.name == "Plot 1"
