import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.vocabulary.classes import class_name, singular

NOUNS = {
    "storage tank": "storage tanks",
    "bus": "buses",
    "greenhouse": "greenhouses",
    "ferry": "ferries",
    "runway": "runways",
    "tennis pitch": "tennis pitches",
    "overpass": "overpasses",
    "mangrove": "mangroves",
    "shed": "sheds",
    "emu": "emus",
    "weed": "weeds",
    "person": "people",
    "body of water": "bodies of water",
    "aircraft": "aircraft",
    "grass": "grass",
    "flooded": "flooded",
    "f 16": "f 16",
    "जहाज": "जहाज",
}


@given(
    st.sampled_from(list(NOUNS.items())),
    st.booleans(),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from([" ", "_", "-", "  "]),
)
def test_a_class_has_one_name_in_any_case_number_or_spacing(noun, many, case, space):
    assert class_name(case(noun[many]).replace(" ", space)) == noun[1]


@pytest.mark.parametrize(("one", "many"), NOUNS.items())
def test_one_object_is_named_in_the_singular(one, many):
    assert singular(many) == one


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("StorageTank", "storage tanks"),
        ("aircrafts", "aircraft"),
        ("__background__", "background"),
        ("Unlabeled", "background"),
    ],
)
def test_the_habits_of_data_sets_are_understood(written, name):
    assert class_name(written) == name


@given(st.text("acdehisuxyzAS _-1", max_size=12))
def test_a_name_is_its_own_normal_form(text):
    assert class_name(class_name(text)) == class_name(text)
