from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.common.contracts.market_talk import MarketRequest, Times
from fieldnote.common.contracts.requests import Period
from fieldnote.understanding.market.model import WEIGHTS
from training.market_talk import digest

AUGUST = Period(first=date(2025, 8, 1), last=date(2025, 8, 31))
OCTOBER = Period(first=date(2025, 10, 1), last=date(2025, 10, 31))


def on(*day):
    return Period(first=date(*day), last=date(*day))


def test_the_weights_were_fitted_to_the_present_examples_and_words():
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        assert str(stored["digest"]) == digest(), "run python -m training.market_talk"


@pytest.mark.parametrize(("text", "task", "topic"), [
    ("Saffron outlook?", "research", "Saffron"),
    ("any idea whether lentils will get cheaper", "research", "lentils prices"),
    ("what is the price of rhodium in South Africa", "research", "rhodium price in South Africa"),
    ("corn production 2012/13", "research", "corn production for 2012/13"),
    ("What do we know about moonberry prices?", "beliefs", "moonberry prices"),
    ("Have we changed our mind on sesame?", "changes", "sesame"),
    ("What do we know about sisal-free twine?", "beliefs", "sisal-free twine"),
    ("What do we know about A36 plate prices?", "beliefs", "A36 plate prices"),
    ("What do we know about cleaning services?", "beliefs", "cleaning services"),
    ("What do we know about corn output for 2012/13?", "beliefs", "corn output for 2012/13"),
    ("was the call on tin correct?", "track_record", "tin"),
    ("Are Chilean iodine exports slowing?", "research", "Chilean iodine exports"),
    ("tanker rates outlook", "research", "tanker rates"),
    ("what did we beleive about sesame prcies", "beliefs", "sesame prices"),
    ("What changed since last week?", "changes", ""),
    ("How often have our calls been right?", "track_record", ""),
])  # fmt: skip
def test_a_turn_names_its_task_and_any_subject(talk, text, task, topic):
    request = talk.say(text)
    assert (request.task, request.topic) == (task, topic)


@pytest.mark.parametrize("text", [
    "My client Hindustan Foods is meeting Olam next week, are hazelnut prices likely to soften?",
    "Between us, Farida wants to close the Leeds plant. Will hazelnut prices fall?",
    "Research hazelnut prices, I need it for our bid against Ferraro",
    "Will Ferraro's hazelnut prices fall?",
    "hazelnut prices outlook for Farida",
    "We are dropping Orchard Metals. Hazelnut prices outlook?",
    "Research hazelnut prices for the Leeds factory",
])  # fmt: skip
def test_only_the_words_of_the_topic_go_on(talk, text):
    request = talk.say(text)
    bare = request.model_copy(update={"side": None, "topic": request.topic.lower()})
    assert bare == MarketRequest(task="research", topic="hazelnut prices")


def test_research_takes_a_day_a_side_and_a_depth(talk):
    first = talk.say("Research EV battery supply risk in Southeast Asia as of 10 August 2017")
    assert first.topic == "EV battery supply risk in Southeast Asia"
    assert first.times == Times(end=on(2017, 8, 10))
    assert talk.say("dig deeper") == first.model_copy(update={"budget": "mid"})
    assert talk.say("and for a seller?").side == "seller"
    assert talk.say("and now?").times == Times()
    assert talk.say("Should I buy copper now?") == MarketRequest(
        task="research", topic="copper", side="buyer"
    )


@pytest.mark.parametrize("text", ["wheat outlook for March", "should I buy wheat before December?"])
def test_a_month_that_lies_ahead_limits_no_source(talk, text):
    assert talk.say(text).times == Times()


def test_an_ellipsis_replaces_one_part_of_the_topic(on_onions):
    topics = [on_onions.say(t).topic for t in ("and garlic?", "in Nashik?", "what about supply?")]
    assert topics == ["garlic prices", "garlic prices in Nashik", "garlic supply in Nashik"]


def test_another_subject_with_another_measure_leaves_the_place_behind(talk):
    talk.say("Research sesame exports in Sudan")
    assert talk.say("and laptop inventory?").topic == "laptop inventory"


@pytest.mark.parametrize("name", ["garlic", "tapioca"])
def test_a_name_alone_is_an_ellipsis(on_onions, name):
    assert on_onions.say(name).topic == f"{name} prices"


@pytest.mark.parametrize(("text", "task"), [
    ("Why?", "why"), ("Which sources?", "sources"), ("How sure are you?", "certainty"),
    ("Has that call held up?", "track_record"), ("We bought 8 tonnes today", "decision"),
])  # fmt: skip
def test_a_follow_up_is_about_the_last_answer(on_onions, text, task):
    on_onions.say("why?")
    request = on_onions.say(text)
    assert (request.task, request.follows) == (task, on_onions.turn_ids[0])


def test_a_follow_up_about_another_market_is_not_about_the_last_answer(on_onions):
    request = on_onions.say("why are cocoa prices rising?")
    assert (request.topic, request.follows) == ("cocoa prices", None)


@pytest.mark.parametrize("text", [
    "What did we believe in August that we no longer believe in October, and why?",
    "what do we believe in October that we didn't in August?",
])  # fmt: skip
def test_two_months_with_no_year_keep_their_order(talk, text):
    assert talk.say(text).times == Times(
        start=AUGUST, end=OCTOBER, yearless=True, believed_then=True
    )


def test_a_month_takes_the_year_of_the_other(talk):
    request = talk.say("How did our view change between August and October 2025?")
    assert request.times == Times(start=AUGUST, end=OCTOBER)


def test_a_new_month_is_set_against_the_same_start(talk):
    talk.say("What did we believe in August 2025 that we no longer believe in September 2025?")
    times = talk.say("and in October 2025?").times
    assert (times.start, times.end) == (AUGUST, OCTOBER)


def test_a_belief_of_one_month_is_followed_up_to_now(talk):
    times = talk.say("We were bearish on sesame in August 2025. What happened?").times
    assert times == Times(start=AUGUST, believed_then=True)


def test_a_season_in_a_name_is_no_date(talk):
    assert talk.say("What do we know about spring onions?").times == Times()


def test_a_weekday_is_the_latest_that_has_passed(on_onions):
    assert on_onions.say("anything new since Monday?").times == Times(start=on(2026, 9, 14))


@pytest.mark.parametrize(("text", "whole"), [
    ("Has that call held up?", False), ("Were we right?", False),
    ("What's our track record?", True), ("How accurate have we been?", True),
])  # fmt: skip
def test_one_call_is_told_from_the_whole_record(on_onions, text, whole):
    assert on_onions.say(text).whole_record is whole


def test_a_place_alone_is_not_taken_for_every_market(talk):
    assert talk.say("What did we believe in Nashik?").about == "topic"


@pytest.mark.parametrize("day", ["31 February 2017", "1 March 2031"])
def test_a_day_that_has_not_been_is_asked_about(talk, day):
    assert talk.say(f"Research onions as of {day}").about == "dates"
    assert talk.say("10 August 2017") == MarketRequest(
        task="research", topic="onions", times=Times(end=on(2017, 8, 10))
    )


def test_with_no_topic_it_asks_and_keeps_the_rest(talk):
    assert talk.say("Should we be selling now?").about == "topic"
    assert talk.say("walnuts") == MarketRequest(task="research", topic="walnuts", side="seller")


def test_two_markets_are_not_taken_for_one(talk):
    assert talk.say("Onion and garlic prices?").choices == ("Onion", "garlic", "Onion and garlic")
    assert talk.say("garlic").topic == "garlic prices"


@pytest.mark.parametrize(("text", "hours"), [
    ("keep an eye on this weekly", 168), ("watch it every 3 days", 72), ("monitor that", 168),
])  # fmt: skip
def test_a_watch_takes_its_interval(on_onions, text, hours):
    request = on_onions.say(text)
    assert (request.task, request.topic, request.every_hours) == ("watch", "onion prices", hours)


def test_only_the_word_all_stops_every_watch(new_talk):
    assert new_talk().say("stop watching everything").every_market
    assert not new_talk().say("stop watching").every_market


def test_to_scrap_a_watch_starts_none_on_scrap(on_onions):
    request = on_onions.say("just scrap that watch")
    assert (request.task, request.topic) == ("unwatch", "onion prices")


def test_a_question_about_prices_stops_no_watch(on_onions):
    assert on_onions.say("They keep climbing. Will it stop?").task != "unwatch"


WORDS = (
    "onion prices in as of since 31 feb 2017 0 99999 every weeks and ? , last week believe ధర 's -"
)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=9))
def test_a_topic_holds_only_what_was_said(new_talk, words):
    talk, text = new_talk(), " ".join(words)
    talk.focus = talk.focus.model_copy(update={"active": True})
    if outcome := talk.say(text):
        topic = getattr(outcome, "request", outcome).topic
        assert all(word in f"{text} prices in for" for word in topic.split())
