import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.cli.client.catalogue import pick
from fieldnote.cli.client.conversation import chosen
from fieldnote.cli.client.regions import parse_box
from fieldnote.cli.terminal import plain, say, say_table
from fieldnote.common.contracts.refusals import Refusal

SCENES = [
    {"id": "aaaaaaaa-1", "name": "North", "acquired": "2021-03-04"},
    {"id": "bbbbbbbb-2", "name": "South", "acquired": "2021-03-04"},
    {"id": "cccccccc-3", "name": "South again", "acquired": "2022-03-09"},
]


@pytest.mark.parametrize(("reference", "index"), [("south", 1), ("2022-03-09", 2), ("aaaaaaaa", 0)])
def test_a_name_a_date_or_a_short_id_picks_one(reference, index):
    assert pick(SCENES, "scene", reference) is SCENES[index]


@pytest.mark.parametrize(
    ("reference", "message"),
    [("2021-03-04", "fits 2 scenes"), ("a", "no scene"), ("", "no scene"), ("Nort", "no scene")],
)
def test_a_doubtful_reference_picks_none(reference, message):
    with pytest.raises(Refusal, match=message):
        pick(SCENES, "scene", reference)


@pytest.mark.parametrize(("typed", "sent"), [("2", "South"), ("1.", "North"), ("2019", "2019")])
def test_a_number_stands_for_an_option_only_if_there_is_one(typed, sent):
    assert chosen(typed, ["North", "South"]) == sent


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=4, max_size=4),
    st.sampled_from([",", ", ", " "]),
    st.sampled_from(["{}", "[{}]", "({})"]),
)
def test_a_box_reads_back_as_typed(sides, separator, brackets):
    assert parse_box(brackets.format(separator.join(map(str, sides)))) == sides


@pytest.mark.parametrize("box", ["1,2,3", "22,1, 45,2, 22,2, 45,3", "1,2,3,north", "1,2,3,nan"])
def test_a_box_that_is_not_four_numbers_is_refused(box):
    with pytest.raises(Refusal, match="four numbers"):
        parse_box(box)


@given(st.text())
def test_no_control_character_but_a_line_break_reaches_the_terminal(text):
    assert {char for char in plain(text) if unicodedata.category(char) == "Cc"} <= {"\n"}


def test_a_name_that_looks_like_markup_stays_text(capsys):
    name = "[red]Plot[/blue] :smile:"
    say(name)
    say_table(["name"], [[name]])
    assert capsys.readouterr().out.count(name) == 2
