"""Words around a question supply what it lacks, and never overrule it."""

import pytest

from fieldnote.understanding.common_words import is_common
from fieldnote.understanding.periods import year_of


@pytest.mark.parametrize(
    ("text", "analysis", "target"),
    [
        ("There is a hearing next week. Any new houses in West Hill?", "change", "buildings"),
        ("Lakes are vanishing in Pune. How much water had West Hill in 2021?", "state", "water"),
        ("They say timber lorries go in. Count the vehicles in West Hill", "detect", "vehicles"),
        ("Plot 13 is finished. How green is West Hill?", "state", "vegetation"),
        ("For a story on trees around the city: how green is West Hill?", "state", "vegetation"),
        ("paani rehne do, West Hill ki hariyali kitni ghati", "change", "vegetation"),
    ],
)
def test_background_gives_way_to_the_question(chat, text, analysis, target):
    request = chat.say(text)
    assert (request.analysis, request.target) == (analysis, target)
    assert request.region.name == "West Hill"


def test_a_year_in_the_background_gives_way_to_those_of_the_question(chat):
    request = chat.say("Saplings went in during 2016. Did West Hill green up from 2021 to 2022?")
    assert (request.start, request.end) == (year_of(2021), year_of(2022))


def test_an_unknown_place_in_the_background_is_asked_about_if_there_is_no_other(ongoing):
    assert ongoing.say("I am posted in Bidar. How green is it?").about == "unknown_region"


@pytest.mark.parametrize(
    "text",
    [
        "parledu, West Hill lo pachadanam entha?",
        "West Hill maatrame teesukoni pachadanam chupinchu",
        "West Hill में सरकारी योजना के इलाके की हरियाली कितनी है?",
        "వెస్ట్ హిల్\u200cలో పచ్చదనం ఎంత?",
    ],
)
def test_everyday_words_beside_a_region_name_no_place(ongoing, text):
    assert ongoing.say(text).region.name == "West Hill"


def test_an_everyday_word_in_a_follow_up_names_no_place(ongoing):
    assert ongoing.say("mushkil hai, acre mein bolo").unit == "acres"


@pytest.mark.parametrize(
    "text",
    [
        "हैदराबाद कितना हरा है?",
        "West Hill की तरह वारंगल में हरियाली दिखाओ",
        "West Hill का हो गया, वारंगल में हरियाली दिखाओ",
        "Durgam Cheruvu ki kuda cheyandi",
        "स्कूल में हरियाली कितनी है?",
    ],
)
def test_a_strange_place_among_everyday_words_is_still_asked_about(ongoing, text):
    assert ongoing.say(text).about == "unknown_region"


@pytest.mark.parametrize("word", ["समझ", "samajh", "samjh", "సమస్య", "padatayi"])
def test_a_common_word_is_known_in_any_script(word):
    assert is_common(word)


@pytest.mark.parametrize("word", ["दिल्ली", "रामपुर", "హైదరాబాద్", "తెలంగాణ", "bidar", "nirmal"])
def test_a_place_is_no_common_word(word):
    assert not is_common(word)


def test_a_silent_r_may_be_left_out_of_a_name_in_telugu(new_chat):
    chat = new_chat("North Farm", "West Hill")
    assert chat.say("నార్త్ ఫామ్\u200cలో తేమ ఎలా ఉంది?").region.name == "North Farm"
