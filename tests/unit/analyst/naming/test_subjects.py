import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.naming.subjects import canonical_subject, head_and_modifiers, sector_of

WORDS = [
    "onions", "small", "seed", "oil", "palm", "crude", "auto", "chips", "electric", "vehicles",
    "battery", "for", "the", "Indian", "market", "red", "gas", "zorb", "cars", "2019", "soya",
    "arabica", "coffee", "memory", "rebar", "steel", "hrc",
]  # fmt: skip


@pytest.mark.parametrize(
    ("subject", "wordings"),
    [
        ("onion", ["Onions", "ONION", "the wholesale onion market", "Nashik's onions"]),
        ("potato", ["potatoes", "potatos"]),
        ("ev battery", ["EV batteries", "electric-vehicle battery", "batteries for electric cars"]),
        ("automotive chip", ["auto chips", "semiconductors used in cars", "car microchips"]),
        ("crude oil", ["crude", "oil", "Brent crude futures", "U.S. oil", "cheaper oil"]),
        ("palm oil", ["crude palm oil", "CPO"]),
        ("corn", ["maize", "2012 corn"]),
        ("chickpea", ["Bengal gram", "chana"]),
        ("car", ["cars", "automobiles"]),
        ("asparagus", ["Asparagus"]),
        ("turkey", ["turkeys", "turkey"]),
        ("glimmer berry", ["Glimmer Berries", "glimmer-berry"]),
        ("प्याज", ["प्याज"]),
        ("", ["the global market", "India", "..."]),
    ],
)
def test_wordings_of_one_market_are_one_subject(subject, wordings):
    assert {canonical_subject(wording) for wording in wordings} == {subject}


@pytest.mark.parametrize(
    ("subject", "head"),
    [
        ("red onion", "onion"),
        ("automotive chip", "chip"),
        ("small onion", "small onion"),
        ("onion seed", "onion seed"),
        ("potato chip", "potato chip"),
        ("argan oil", "argan oil"),
    ],
)
def test_a_kind_shares_its_head_and_another_market_does_not(subject, head):
    assert head_and_modifiers(subject)[0] == head


@pytest.mark.parametrize(
    ("subject", "sector"),
    [
        ("red onion", "agriculture"),
        ("palm oil", "agriculture"),
        ("crude oil", "energy"),
        ("automotive chip", "electronics"),
        ("glimmer", "other"),
    ],
)
def test_a_subject_has_the_sector_of_its_head(subject, sector):
    assert sector_of(subject) == sector


@given(st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join))
def test_a_subject_is_its_own_canonical_form(phrase):
    subject = canonical_subject(phrase)
    assert canonical_subject(subject) == subject
