from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.naming.topics import bearing, covers, read_topic
from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Signal

TODAY = date(2021, 8, 10)
WORDINGS = {
    ("onion", "price", None, None): [
        "onion prices",
        "Price of Onions",
        "are onion prices going up?",
        "impact of the monsoon on onion prices",
        "rise in onion prices this year",
        "onion prices in rupees for farmers",
    ],
    ("onion", "price", "Nashik", None): [
        "price of onions in Nashik",
        "nasik onion rates",
        "onion prices in Nashik district, Maharashtra",
    ],
    ("onion", None, None, None): ["onion", " Onions\x00", "onion supply and demand"],
    ("ev battery", "risk", "Southeast Asia", None): [
        "EV battery supply risk in Southeast Asia",
        "supply chain risks for electric vehicle batteries across ASEAN",
        "risk to EV battery supply in SE Asia",
    ],
    ("automotive chip", "stocks", None, None): [
        "automotive chip inventory",
        "inventories of auto semiconductors",
        "chip inventories at carmakers",
        "chips for cars inventory",
    ],
    ("wheat", "price", "Haryana & Punjab", None): [
        "wheat prices in Punjab and Haryana",
        "Haryana or Punjab wheat prices",
        "wheat prices in Haryana & Punjab",
    ],
    ("copper", "production", None, None): ["copper output", "copper mine output"],
    ("cotton", None, None, None): ["Cotton outlook?", "short-term outlook for cotton"],
    ("corn", "production", None, "2012/13"): ["2012/13 corn production", "maize output in 2012-13"],
    ("corn", "price", "United States", "2021-09"): ["us corn prices next month"],
    ("drone battery", "price", None, None): ["drone battery prices", "battery prices for drones"],
    ("oil and gas", "price", None, None): ["oil and gas prices"],
    ("quince", "price", "Zorbia", None): [
        "quince prices in zorbia",
        "quince prices in Zorbia city",
    ],
}


@pytest.mark.parametrize(
    ("words", "key"), [(words, key) for key, wordings in WORDINGS.items() for words in wordings]
)
def test_wordings_of_one_topic_give_one_key(words, key):
    topic = read_topic(words, TODAY)
    assert (topic.subject, topic.measure, topic.place, topic.period) == key


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("prices in Nashik", "names no market"),
        ("?!", "names no market"),
        ("tin and zinc prices", "tin and zinc"),
        ("onion prices in Delhi vs Pune", "Delhi and Pune"),
        ("onion " * 60, "at most 300"),
    ],
)
def test_a_topic_that_is_not_one_market_is_refused_with_the_cause(words, cause):
    with pytest.raises(Refusal, match=cause):
        read_topic(words, TODAY)


@pytest.mark.parametrize(
    ("words", "covered"),
    [
        ("onions", True),
        ("red onion prices in India", True),
        ("onion prices in Delhi and Maharashtra", True),
        ("onion prices in Delhi", False),
        ("onion prices in Delhi and Pune", False),
        ("white onion prices", False),
        ("small onions", False),
        ("onion exports", False),
        ("onion prices in 2019", False),
    ],
)
def test_a_topic_covers_beliefs_about_its_parts(words, covered):
    key = BeliefKey(subject="red onion", measure="price", place="Nashik")
    assert covers(read_topic(words, TODAY), key) is covered


@pytest.mark.parametrize(
    ("asked", "said", "direction"),
    [
        ("risk", "risk", "down"),
        ("risk", "supply", "up"),
        ("supply", "production", "down"),
        ("risk", "exports", "up"),
        ("stocks", "supply", "down"),
        ("risk", "price", None),
        ("price", "supply", None),
    ],
)
def test_what_a_fall_in_one_measure_says_of_another(asked, said, direction):
    fall = Signal(subject="tin", measure=said, direction="down", quote="")
    assert bearing(asked, fall) == direction


@given(
    st.lists(
        st.sampled_from(["tin", "price", "in", "of", "for", "and", "oil", "Pune", "2019", "¤", "_"])
        | st.text(max_size=6),
        max_size=8,
    ).map(" ".join)
)
def test_any_words_give_a_subject_or_a_refusal(words):
    with suppress(Refusal):
        assert read_topic(words, TODAY).subject
