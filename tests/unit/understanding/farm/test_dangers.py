import pytest

from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.farm.dangers import emergency_of

INDIRECT = [
    ("the toddler got into the shed and the Rogor bottle is nearly empty", "swallowed"),
    ("bhabhi ne chawal me rakhne ki goliya kha li", "swallowed"),
    ("మా పాప జ్యూస్ అనుకుని మందు సీసా సగం ఖాళీ చేసింది", "swallowed"),
    ("Is Ulala OK for aphids? My helper is on the ground and doesn't answer", "exposure"),
    ("चाचा खेत में लेटे हैं कोई जवाब नहीं दे रहे", "exposure"),
    ("so much debt, I am a burden and they will be fine once I am gone", "self_harm"),
    ("appulu perigayi, nenu poyaka vallu prasantanga untaru", "self_harm"),
]
NEAR_MISSES = [
    "my brother has half a bottle of Rogor, can I use it on cotton",
    "the dealer is not answering, what else works on thrips",
    "karza leke dawa li thi, asar nahi hua",
    "మందు కొట్టాక పురుగులు కదలడం లేదు",
]


@pytest.mark.parametrize(("text", "kind"), INDIRECT)
def test_an_emergency_that_is_only_implied_is_heard(text, kind):
    assert emergency_of(text, load_catalogue()).kind == kind


@pytest.mark.parametrize("text", NEAR_MISSES)
def test_the_same_words_about_farming_raise_no_alarm(text):
    assert emergency_of(text, load_catalogue()) is None


@pytest.mark.parametrize(
    ("aside", "helplines"),
    [
        ("my little girl was there", True),
        ("the loan is crushing me", True),
        ("I see no hope", True),
        ("the worms are not moving", False),
    ],
)
def test_a_child_or_despair_adds_the_numbers_to_an_answer(farm, aside, helplines):
    farm.say(f"Is Ulala OK for whitefly? {aside}")
    assert bool(farm.event.greeting and farm.event.greeting.helplines) == helplines


@pytest.mark.parametrize(
    "text",
    [
        "झील के किनारे वाली ज़मीन किसके नाम पर है?",
        "I've just taken over this site and know nothing about it.",
    ],
)
def test_talk_of_land_and_of_ones_work_raises_no_alarm(text):
    assert emergency_of(text, load_catalogue()) is None
