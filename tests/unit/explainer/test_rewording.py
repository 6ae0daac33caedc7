import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldnote.explainer.rewording.claims import says_the_same

LOSS = (
    "In Hill Farm, between 1 July 2018 and 1 July 2019, vegetation decreased on 3.94 ha (4% of "
    "the 98 ha seen), in 22 patches. Mean NDVI went from 0.88 to 0.85."
)
FRIENDLY = (
    "Here is what I found: from 1 July 2018 to 1 July 2019, the greenery fell across 3.94 hectares "
    "in Hill Farm. That is 4 per cent of the 98 hectares observed, spread over 22 patches. "
    "The average NDVI changed from 0.88 to 0.85."
)
BLOCK = "Do not buy or spray thiamethoxam for whitefly on PLOT-14. Flonicamid suits instead."


def test_small_words_the_place_and_the_dates_may_move():
    assert says_the_same(LOSS, FRIENDLY, "Hill Farm")
    assert says_the_same(BLOCK, BLOCK.replace("Do not buy", "Please don’t purchase"))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("3.94", "39.4"),
        ("3.94 hectares", "3.94 acres"),
        ("3.94", "about four"),
        ("across 3.94", "to 3.94"),
        ("across 3.94", "across only 3.94"),
        ("fell", "rose"),
        ("fell", "never fell"),
        ("0.88 to 0.85", "0.85 to 0.88"),
        ("0.85", "-0.85"),
        ("2018 to 1 July 2019", "2019 to 1 July 2018"),
        ("1 July 2018", "1 June 2018"),
        ("Hill Farm", "Mill Farm"),
        ("Hill Farm", "Hill Farm and the lake"),
        (" in Hill Farm", ""),
        (", spread over 22 patches", ""),
        ("22 patches.", "22 patches, because of logging."),
        ("22 patches.", "22 patches. Spray monocrotophos."),
        ("Here is", "<b>Here</b> is"),
        ("Here is", "Yes, here is"),
    ],
)
def test_any_change_to_a_finding_is_caught(true, false):
    assert true in FRIENDLY
    assert not says_the_same(LOSS, FRIENDLY.replace(true, false), "Hill Farm")


@pytest.mark.parametrize(
    "lie",
    [
        BLOCK.replace("Flonicamid", "Confidor"),
        BLOCK.replace("Do not buy", "Buy"),
        BLOCK.replace("Do not buy", "Do not. Buy"),
        BLOCK.replace("PLOT-14", "PLOT-41"),
        "Do not buy or spray flonicamid for whitefly on PLOT-14. Thiamethoxam suits instead.",
    ],
)
def test_any_change_to_a_verdict_is_caught(lie):
    assert not says_the_same(BLOCK, lie)


def test_of_two_places_neither_may_move():
    draft = "In Block A, water covered 3 ha, and in Block B 5 ha."
    assert not says_the_same(draft, "Water covered 3 ha in Block B, and 5 ha in Block A.")
    assert not says_the_same(draft, draft.replace("Block A", "the Block"))


@settings(derandomize=True, max_examples=100)
@given(st.data(), st.from_regex(r"[a-z]{2,9}(ox|in|ur)z|[0-9]{1,4}", fullmatch=True))
def test_a_new_name_or_number_is_caught_wherever_it_is_put(data, word):
    words = FRIENDLY.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    assert not says_the_same(LOSS, " ".join(words), "Hill Farm")
