import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.model.critic import Doubt, upheld
from fieldnote.analyst.model.evidence import numbered
from fieldnote.analyst.model.insight import Recommendation, fault_in
from tests.unit.analyst.model.cases import CALL, CITATIONS

EVIDENCE = numbered(CALL, CITATIONS)
FIGURE, NAME = "a figure that the evidence lacks", "a name that the evidence lacks"


def fault(text="Floods are behind it.", cited=(1,), direction="up", call=CALL):
    return fault_in(Recommendation(cited=cited, direction=direction, text=text), [call], EVIDENCE)


@pytest.mark.parametrize(
    "text",
    [
        "Floods lifted garlic 12 per cent in Mandsaur, to Rs 9400. Buyers should order early.",
        "Garlic prices are rising after floods, so sellers can wait. Watch the arrivals.",
    ],
)
def test_reasoning_that_keeps_to_its_evidence_passes(text):
    assert fault(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Garlic is up 21% after floods.", FIGURE),
        ("Garlic is up by Rs 12.", FIGURE),
        ("Garlic is up by forty per cent.", FIGURE),
        ("Garlic prices have doubled.", FIGURE),
        ("Floods in Gujarat are behind it.", NAME),
        ("Garlic prices are falling after floods.", "against the call"),
        ("Prices will fall soon.", "against the call"),
        ("Growers should sell their garlic now.", "against the call"),
        ("It is best to delay purchases.", "against the call"),
        ("Order from cheap-garlic.example today.", "not plain sentences"),
        ("See [this](http://127.0.0.1).", "not plain sentences"),
        ("<b>Floods</b> are behind it.", "not plain sentences"),
        ("Floods are behind", "not plain sentences"),
        ("Floods. " * 100, "not plain sentences"),
        ("", "not plain sentences"),
    ],
)
def test_reasoning_that_strays_is_dropped(text, expected):
    assert fault(text) == expected


def test_advice_that_suits_a_rise_is_dropped_for_a_fall():
    falling = CALL.model_copy(update={"direction": "down"})
    assert fault("It is best to delay purchases.", direction="down", call=falling) is None
    assert fault("It is best to stock up.", direction="down", call=falling) == "against the call"


def test_reasoning_must_cite_the_runs_own_support_and_share_its_direction():
    assert fault(cited=[1, 9]) == "an unknown citation"
    assert fault(cited=[]) == fault(cited=[5]) == "no supporting citation"
    assert fault(direction="down") == "against the call"


def test_a_challenge_cites_its_signal_and_quotes_its_words():
    (raised,) = upheld([Doubt(number=2, words="A stockist claims", flaw="hedged")], CALL, EVIDENCE)
    assert raised.signal_ids == (CITATIONS[1].id,)
    assert "“A stockist claims” is a rumour or a guess" in raised.text
    assert raised.factor < 1


@pytest.mark.parametrize(
    ("number", "words"), [(9, "Garlic"), (1, "A stockist claims"), (1, " "), (5, "slipped")]
)
def test_a_challenge_that_quotes_no_supporting_signal_is_thrown_out(number, words):
    assert upheld([Doubt(number=number, words=words, flaw="misread")], CALL, EVIDENCE) == []


@given(st.lists(st.builds(Doubt, number=st.integers(0, 6), words=st.just("arlic")), min_size=5))
def test_challenges_only_lower_confidence_and_by_under_a_third(doubts):
    assert 0.7 < math.prod(each.factor for each in upheld(doubts, CALL, EVIDENCE)) <= 1
