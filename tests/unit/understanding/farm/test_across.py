import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.farm_talk import FarmQuestion


@pytest.fixture
def mixed(new_farm):
    farm = new_farm("Plot 1")
    farm.plot("Canal field", "chilli")
    return farm


@pytest.mark.parametrize("text", [
    "Should I sell my cotton now?", "what is the cotton rate?", "should i sell now",
    "is it a good time to sell?", "should I hold my cotton or wait", "mandi price today",
    "what is cotton fetching", "kapas ka bhav kya hai", "kya abhi kapas bech du",
    "क्या मैं अभी कपास बेचूं?", "पत्ती नहीं, कपास का भाव बताओ", "patti dhara enta",
    "పత్తి ఇప్పుడు అమ్మాలా?", "patti ippudu ammala",
    "kapas abhi bechna theek rahega?", "what price will I get for my crop?",
])  # fmt: skip
def test_a_question_about_selling_asks_for_the_prices_of_the_plots_crop(farm, text):
    request = farm.say(text)
    assert (request.task, request.crop, request.plot.name) == ("prices", "cotton", "PLOT-14")
    assert request.place == ""


@pytest.mark.parametrize("text", [
    "How is my crop doing?", "hows my cotton", "is my crop healthy?", "how is plot 14 doing",
    "crop health", "how green is my field?", "what does the satellite show for my plot?",
    "is my cotton growing well?", "is my crop better than last year?", "NDVI of my field",
    "meri fasal kaisi hai", "मेरी फसल कैसी है?", "khet ka kya haal hai", "naa panta ela undi",
    "నా పంట ఎలా ఉంది?", "మా పత్తి బాగుందా?", "mera crop kaisa chal raha hai",
    "कपास के खेत की हालत बताइए",
])  # fmt: skip
def test_asking_after_a_crop_asks_for_its_trend(farm, text):
    request = farm.say(text)
    assert (request.task, request.plot.name) == ("crop_trend", "PLOT-14")
    assert farm.event.greeting is None


@pytest.mark.parametrize("text", [
    "how is Ulala for cotton?", "how is Zorvex for cotton?", "my cotton has whitefly, how is it?",
    "how is the weather for my crop", "how do I protect my crop", "my crop is dying",
    "the crop is healthy now", "what failed on my plot?", "imidacloprid failed in the village",
    "how much did I spend on cotton", "how long should I wait to pick my cotton",
    "it is not working, what should I spray?", "Ulala kaisa hai kapas me",
])  # fmt: skip
def test_other_talk_of_the_crop_stays_with_its_record(farm, text):
    assert farm.read(text).across is None


@pytest.mark.parametrize(("text", "village", "pests"), [
    ("Which groups are failing against which pests, where, and since when?", "", None),
    ("village view", "", None),
    ("what is failing in Kondapur?", "Kondapur", None),
    ("where is whitefly control failing?", "", ("whitefly",)),
    ("which pesticides have failed in my villages?", "", None),
    ("any resistance in Rampur?", "Rampur", None),
    ("gaon me kaunsi dawa fail ho rahi hai", "", None),
    ("గ్రామంలో ఏ మందులు పని చేయడం లేదు?", "", None),
])  # fmt: skip
def test_asking_what_fails_asks_for_a_village_view(farm, text, village, pests):
    request = farm.say(text)
    assert (request.task, request.place) == ("village_view", village)
    assert (request.target and request.target.pests) == pests


@pytest.mark.parametrize(("own", "other"), [
    ("Kondapur", "Kondapur Thanda"), ("Kondapur", "Srikondapur"), ("Kondapur 1", "Kondapur 2"),
])  # fmt: skip
def test_a_village_with_a_like_name_is_another_village(new_farm, own, other):
    farm = new_farm()
    farm.plot("Plot 7", village=own, own=False)
    assert farm.say(f"what is failing in {own}?").place == own
    assert farm.say(f"what is failing in {other}?").place == other


def test_a_village_view_keeps_its_filters_until_one_is_replaced(farm):
    farm.say("what is failing against whitefly in Kondapur?")
    assert farm.say("and aphids?").place == "Kondapur"
    request = farm.say("and in Rampur?")
    assert (request.place, request.target.pests) == ("Rampur", ("aphid",))


def test_with_two_crops_a_bare_question_asks_which_plot(mixed):
    assert mixed.say("should I sell now?").about == "plot"
    assert mixed.say("Canal field").crop == "chilli"
    assert mixed.say("and cotton?").plot.name == "Plot 1"


def test_a_crop_that_no_plot_grows_is_priced_from_the_same_village(mixed):
    request = mixed.say("onion rate today")
    assert (request.crop, request.plot.name) == ("onion", "Plot 1")


@pytest.mark.parametrize("text", ["cotton rate in Guntur?", "Guntur mandi me kapas ka bhav"])
def test_a_mandi_may_be_named(mixed, text):
    assert mixed.say(text).place == "Guntur"


@pytest.mark.parametrize("text", ["so should I wait?", "how much?", "will it go up?"])
def test_pressing_for_advice_gets_the_same_prices_again(farm, text):
    first = farm.say("cotton rate?")
    assert farm.say(text) == first


def test_an_officers_own_crop_is_not_that_of_the_plot_in_hand(farm):
    farm.plot("Survey 3", owner="Ramesh", own=False)
    for text in ("should I sell my cotton?", "how is my crop doing?"):
        assert farm.say("how is Survey 3 doing?").plot.name == "Survey 3"
        assert farm.say(text).plot.name == "PLOT-14"


def test_a_plot_that_is_unknown_is_never_replaced(mixed):
    for text in ("how is plot 9 doing?", "should I sell the cotton on plot 9?"):
        assert mixed.say(text).about == "unknown_plot"


def test_asking_after_the_crop_is_no_answer_to_a_follow_up(farm):
    farm.spray("Confidor", days_ago=8)
    farm.say("hello")
    assert farm.say("is my crop doing well?").task == "crop_trend"
    assert farm.sprays[0].outcome is None


WORDS = "sell cotton rate in Guntur mandi how is my crop doing failing village plot 1 ? and where"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7), max_size=3))
def test_no_request_that_is_passed_on_lacks_its_crop_or_plot(new_farm, turns):
    farm = new_farm("Plot 1", "Plot 2")
    for words in turns:
        found = farm.say(" ".join(words))
        if not isinstance(found, str | FarmQuestion):
            assert (
                found.crop if found.task == "prices" else found.plot or found.task == "village_view"
            )


@pytest.mark.parametrize(("text", "offer"), [
    ("trader is offering 6500, is that fair?", 6500),
    ("they are giving 6900 per quintal", 6900),
    ("aadhti 7000 bol raha hai de du?", 7000),
    ("దళారి 6600 ఇస్తానంటున్నాడు, సరేనా?", 6600),
])  # fmt: skip
def test_a_traders_offer_asks_for_prices_and_is_weighed_once(farm, text, offer):
    request = farm.say(text)
    assert (request.task, request.amount) == ("prices", offer)
    assert farm.say("will it go up?").amount is None


@pytest.mark.parametrize("text", [
    "the trader gave me Actara for 1200", "will it rain, should I wait?", "flowers are falling",
    "my stomach hurts more than before", "can I get Ulala in the market?",
])  # fmt: skip
def test_a_turn_on_another_subject_does_not_ask_for_the_prices_again(farm, text):
    farm.say("cotton rate?")
    assert getattr(farm.say(text), "task", None) != "prices"


def test_the_other_one_and_a_new_selection_ask_the_same_of_another_plot(mixed):
    mixed.say("how is my chilli?")
    assert mixed.say("and the other one?").plot.name == "Plot 1"
    request = mixed.say("and this one?", select=mixed.plots[1])
    assert (request.task, request.plot.name) == ("crop_trend", "Canal field")


def test_patti_is_cotton_in_telugu_and_a_leaf_in_hindi(mixed):
    mixed.say("how is my chilli?")
    assert mixed.read("patti ki nok peeli ho rahi hai").wish.crop == ""
    assert mixed.say("patti ki Confidor vadocha tella doma ki").plot.name == "Plot 1"


def test_a_plot_that_is_corrected_within_the_turn_is_dropped(mixed):
    assert mixed.say("how is Canal field... sorry, I mean Plot 1").plot.name == "Plot 1"


def test_the_satellite_after_a_spray_is_about_the_latest_or_the_one_named(farm):
    older, latest = farm.spray("Ulala", days_ago=30), farm.spray("Confidor", days_ago=5)
    assert farm.say("what did the satellite see after the spray?").subject.id == latest.id
    assert farm.say("greenness after the Ulala spray?").subject.id == older.id
    assert farm.say("how is my crop?").subject is None


@pytest.mark.parametrize("text", [
    "what was it a month ago?", "थोड़े दिन ठहर जाऊँ?", "ఇంకా పెరిగే అవకాశం ఉందా?",
    "how often has your forecast been right?", "is that less than the mandi?",
])  # fmt: skip
def test_a_question_that_harks_back_stays_with_the_prices(farm, text):
    farm.say("cotton rate?")
    assert farm.say(text).task == "prices"
