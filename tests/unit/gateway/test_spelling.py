import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.common.vocabulary.phrases.speaker import messages
from fieldnote.gateway.speech.bias import likely_names
from fieldnote.gateway.speech.spelling import Speller, lines, word

CATALOGUE = load_catalogue()
LANGUAGES = st.sampled_from(["en", "hi", "te"])
SCRIPTS = {"hi": "\u0900-\u097f", "te": "\u0c00-\u0c7f"}
PIECES = "₹ Rs. 108 1,850 0.50 - – / ml g % + 4A IRAC Confidor e 2025-02-30 6:00 ९ दवा మందు . \n"
TEXTS = st.text() | st.lists(st.sampled_from([" ", *PIECES.split(" ")])).map("".join)


def spoken(text, language="en"):
    return Speller(language, CATALOGUE, ("108", "14416")).spoken(text)


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("en", "₹1,25,850.50, ₹1 or Rs. 20", "125850 rupees 50 paise, 1 rupee or 20 rupees"),
        ("en", "₹100–₹200, or -₹40", "100 to 200 rupees, or minus 40 rupees"),
        ("en", "40–50 ml/acre, 1 g/l", "40 to 50 millilitres per acre, 1 gram per litre"),
        ("en", "Call 108, for ₹108", "Call one zero eight, for 108 rupees"),
        ("en", "108 ml on PLOT-108", "108 millilitres on plot 108"),
        ("en", "Use 108 litres in 108 days", "Use 108 litres in 108 days"),
        ("en", "IRAC 4A, on 2025-09-08 at 6:00 AM", "eye rack 4 eigh, on 8 September 2025 at 6 AM"),
        ("hi", "Confidor 17.8% SL, ₹850।", "कॉन्फिडोर 17.8 प्रतिशत एस एल, 850 रुपये।"),
        ("hi", "PLOT-14 में 2,4-D + Zorvex", "प्लॉट 14 में 2,4-डी प्लस जोर्वेक्स"),
        ("te", "108కు ఫోన్ చేయండి", "ఒకటి సున్నా ఎనిమిదికు ఫోన్ చేయండి"),
        ("te", "IRAC 4A Abacin 108 గ్రాములు", "ఐరాక్ 4 ఏ అబసిన్ 108 గ్రాములు"),
    ],
)
def test_signs_codes_and_names_are_spelt_as_they_are_said(language, text, said):
    assert spoken(text, language) == said


@given(st.decimals(0, 10**9, places=2), LANGUAGES)
def test_an_amount_keeps_its_value(amount, language):
    said = spoken(Speaker(language, CATALOGUE).rupees(amount), language).split()
    rupees, paise = divmod(int(amount * 100), 100)
    assert said[:2] == [str(rupees), word("₹", language, str(rupees))]
    assert said[2:3] == ([str(paise)] if paise else [])


@given(st.from_regex(r"[6-9][0-9]{4} ?[0-9]{5}|1800 [0-9]{3} [0-9]{3}", fullmatch=True))
def test_a_phone_number_is_said_digit_by_digit(number):
    digits = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    said = re.findall("[a-z]+", spoken(number))
    assert "".join(str(digits.index(each)) for each in said) == number.replace(" ", "")


@given(TEXTS, LANGUAGES)
def test_nothing_that_a_voice_drops_or_garbles_is_left(text, language):
    assert not re.search("[₹%+]" if language == "en" else "[₹%+A-Za-z]", spoken(text, language))


@given(TEXTS | st.text("ab .", min_size=400))
def test_subtitles_are_short_and_lose_nothing(text):
    assert "".join("".join(lines(text)).split()) == "".join(text.split())
    assert all(0 < len(line) <= 400 for line in lines(text))


@pytest.mark.parametrize("language", SCRIPTS)
def test_every_product_and_message_is_said_in_the_languages_own_script(language):
    sentences = (one for each in messages(language).values() for one in each)
    for text in (*CATALOGUE.products.actives, *CATALOGUE.products.brands, *sentences):
        said = spoken(text, language)
        assert not re.search("[A-Za-z]", said)
        assert re.search(f"[{SCRIPTS[language]}]", said)


def test_the_prompt_names_what_suits_the_crop():
    cotton, rice = (likely_names(crop, [], "en", CATALOGUE) for crop in ("cotton", "rice"))
    assert {"whitefly", "imidacloprid"} <= set(cotton)
    assert "brown planthopper" in set(rice) - set(cotton)
    assert "తెల్లదోమ" in likely_names("no such crop", [], "te", CATALOGUE)
