from datetime import date

import pytest

from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.farm.reading import read_turn
from fieldnote.understanding.farm.roster import Roster


@pytest.mark.parametrize("text", [
    "what changed since last year?", "what changed since last week?", "did vegetation decrease",
    "how sure are you?", "why?", "and in September?", "flood risk in Old Town",
    "keep an eye on North Farm", "how many cars are at the market",
    "what do we know about vegetation?", "how much flooded?", "export that as GeoJSON",
    "watch this forest", "tell me if this forest loses more than a hectare", "is the soil drier?",
])  # fmt: skip
def test_imagery_keeps_its_turns(new_talk, text):
    assert new_talk(on_imagery=True).say(text) is None


@pytest.mark.parametrize("text", [
    "the price was 450", "how much did I spend", "should I buy copper", "Ulala price 900",
    "I bought Confidor for 600", "what is the weather forecast for tomorrow", "did it work?",
    "what do you know about Confidor", "what do we know about my plot",
])  # fmt: skip
def test_plots_keep_their_turns(new_talk, text):
    assert new_talk(on_plots=True).say(text) is None


@pytest.mark.parametrize("text", [
    "what changed in North Farm since last year?", "and vegetation?", "now buildings there",
    "how much did I spend", "is Confidor ok for whitefly", "thanks", "tell me a joke",
    "export that as KML", "how much burned?", "watch this forest", "show the flood extent",
    "has moisture dropped?", "how many hectares was that?", "what is failing in my villages?",
])  # fmt: skip
def test_a_conversation_can_leave_markets(on_onions, text):
    assert on_onions.say(text) is None


@pytest.mark.parametrize("standing", [{"on_imagery": True}, {"on_plots": True}])
@pytest.mark.parametrize("text", [
    "Cotton outlook?", "are palm oil prices going up?", "electric vehicle demand in China",
    "What did we believe in August?", "Has that call held up?", "glyphosate price outlook",
])  # fmt: skip
def test_plain_words_turn_any_conversation_to_markets(new_talk, standing, text):
    assert new_talk(**standing).say(text) is not None


@pytest.mark.parametrize(("text", "priced"), [
    ("When should I sell my cotton?", True), ("onion rate today", True),
    ("will cotton prices go up", True), ("कपास का भाव क्या रहेगा?", True),
    ("mandi me pyaz ka rate kya hai", True), ("పత్తి ధర పెరుగుతుందా?", True),
    ("the price was 450", False), ("how much did the cotton cost me", False),
    ("shop is selling Zorvex, is it good", False), ("my paddy by the dam has become yellow", False),
    ("can I spray now, I will sell next week", False),
])  # fmt: skip
def test_only_a_question_about_selling_is_given_prices(text, priced):
    reading = read_turn(text, load_catalogue(), Roster(), date(2026, 9, 16))
    assert (reading.across == "prices") is priced
