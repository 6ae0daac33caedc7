import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.model.readings import Statement, borne_out
from fieldnote.analyst.model.signals import merge, passages
from tests.unit.analyst.model.cases import DAY, signal

RISE = "Garlic prices rose 12.5% in Mandsaur."
DENIAL = "Traders did not see ginger prices rise."
SENTENCES = ["Spice markets", RISE, DENIAL]
IDIOM = "Garlic now costs an arm and a leg."


def checked(**changes):
    honest = {"quote": RISE, "subject": "Garlic", "measure": "price", "direction": "up"}
    details = {"time": "now", "place": "Mandsaur", "size": "12.5%"}
    return borne_out(Statement(**honest | details | changes), SENTENCES, DAY)


def test_what_the_passage_states_becomes_a_signal():
    assert checked() == signal(RISE).model_copy(update={"place": "Mandsaur", "size": "12.5%"})
    assert checked(time="future").forecast


@pytest.mark.parametrize(
    "lie",
    [
        {"quote": "Garlic prices soared 12.5% in Mandsaur."},
        {"quote": RISE.lower()},
        {"quote": ""},
        {"quote": "prices", "size": None},
        {"subject": "onion"},
        {"subject": "rice"},
        {"subject": " "},
        {"subject": DENIAL},
        {"measure": "supply"},
        {"quote": "Spice markets", "size": None},
        {"place": "Nashik"},
        {"size": "40%"},
        {"size": "5%"},
        {"size": "12"},
        {"quote": DENIAL},
        {"time": "past"},
    ],
    ids=str,
)
def test_what_the_passage_does_not_state_as_news_is_thrown_out(lie):
    assert checked(**lie) is None


def test_part_of_a_sentence_is_quoted_whole():
    assert checked(quote="ginger prices rise", subject="ginger", size=None).quote == DENIAL


@given(st.text(max_size=20) | st.sampled_from(SENTENCES), st.text(max_size=8) | st.just("garlic"))
def test_whatever_a_model_says_a_quote_is_a_sentence_of_the_source(quote, subject):
    found = checked(quote=quote, subject=subject, size=None)
    assert found is None or found.quote in SENTENCES


def test_the_model_adds_what_the_rules_missed_once():
    assert merge([signal(RISE)], [signal(IDIOM), signal(RISE), signal(IDIOM)]) == [
        signal(RISE),
        signal(IDIOM),
    ]


@pytest.mark.parametrize(
    "other", [{"direction": "down"}, {"measure": "demand"}, {"subject": "ginger"}], ids=str
)
def test_the_model_cannot_reread_what_the_rules_read(other):
    assert merge([signal(RISE)], [signal(RISE, **other)]) == [signal(RISE)]


def test_a_model_that_contradicts_the_rules_adds_nothing_from_that_source():
    assert merge([signal(RISE)], [signal(RISE, "down"), signal(IDIOM, "down")]) == [signal(RISE)]


signals = st.lists(
    st.builds(
        signal,
        st.sampled_from([RISE, DENIAL, IDIOM]),
        st.sampled_from(["up", "down"]),
        st.sampled_from(["garlic", "ginger"]),
    )
)


@given(signals, signals)
def test_the_rules_signals_always_stand(by_rules, by_model):
    assert merge(by_rules, by_model)[: len(by_rules)] == by_rules


@given(st.lists(st.integers(1, 600).map("x".__mul__)))
def test_passages_keep_every_sentence_in_order_within_their_size(sentences):
    packed = passages(sentences)
    assert [sentence for passage in packed for sentence in passage] == sentences
    assert all(sum(map(len, passage)) <= 2000 for passage in packed)
