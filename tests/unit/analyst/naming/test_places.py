import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.naming.phrases import entries, read_lists
from fieldnote.analyst.naming.places import canonical_place, find_places, is_listed, lies_in

AREAS = read_lists("places.toml")["within"]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Garlic is dearer in Nasik than in Bangalore.", ["Nashik", "Bengaluru"]),
        ("Thai and Indonesian plants slowed", ["Thailand", "Indonesia"]),
        ("demand cools across south-east asia", ["Southeast Asia"]),
        ("U.S. buyers told us that turkey is scarce in Turkey", ["United States", "Turkey"]),
        ("Bengal gram firmed, as did Brazil nuts.", []),
        ("Quinces were scarce in Upper Zorbia and at Keth market.", ["Upper Zorbia", "Keth"]),
        ("Quinces firmed in October, said analysts at Morrow Finch.", []),
        ("Sharp Rise in Quince Sales", []),
    ],
)
def test_places_are_found_under_their_one_name(text, places):
    assert [place.name for place in find_places(text)] == places


@pytest.mark.parametrize(
    ("place", "area", "inside"),
    [
        ("Lasalgaon", "Nashik", True),
        ("Lasalgaon", "India", True),
        ("Sulawesi", "ASEAN", True),
        ("Iowa", "USA", True),
        ("Nashik", "Lasalgaon", False),
        ("Delhi", "Nashik", False),
        ("China", "Southeast Asia", False),
        ("Zorbia district", "zorbia", True),
        ("Zorbia", "India", False),
    ],
)
def test_a_place_lies_in_itself_and_in_all_around_it(place, area, inside):
    assert lies_in(place, area) is inside


def test_an_address_names_its_narrowest_place():
    assert canonical_place("Maharashtra, Nasik district") == "Nashik"


def test_every_listed_place_is_found_by_its_name_and_has_its_place_in_the_world():
    names = [place.split("/")[0] for places in AREAS.values() for place in entries(places)]
    assert [name for name in names if canonical_place(name) != name] == []
    assert [area for area in AREAS if not is_listed(area)] == ["World"]


@given(st.lists(st.sampled_from(["in", "New", "Delhi", "Zorb", "at", "market", "é", ","])))
def test_places_come_in_order_and_never_overlap(words):
    bounds = [at for place in find_places(" ".join(words)) for at in (place.start, place.end)]
    assert bounds == sorted(set(bounds))
