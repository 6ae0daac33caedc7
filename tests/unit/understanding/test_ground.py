import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.understanding.ground.asking import with_context, worth_searching
from fieldnote.understanding.ground.buffers import unread_distance
from fieldnote.understanding.ground.coordinates import find_point
from fieldnote.understanding.ground.naming import find_naming
from fieldnote.understanding.ground.patches import PatchPhrase
from fieldnote.understanding.ground.phrases import innermost

NAME = "\ue000"


@pytest.mark.parametrize(
    ("text", "metres", "anchor"),
    [
        ("houses within 1,500 m of the lake", 1500, "the lake"),
        (f"loss within half a km from the edge of {NAME}", 500, NAME),
        (f"a 2-mile buffer around {NAME}", 3218.688, NAME),
        ("and within 250m?", 250, ""),
        (f"{NAME} ke 2 km ke andar", 2000, NAME),
    ],
)
def test_a_buffer_has_a_distance_and_an_anchor(text, metres, anchor):
    phrase = innermost(text)
    assert (phrase.metres, phrase.anchor.words) == (pytest.approx(metres), anchor)


@pytest.mark.parametrize(
    "text",
    ["not within 1 km of the lake", "more than 2 km from the lake", f"3 km north of {NAME}"],
)
def test_other_ground_than_a_buffer_is_never_read_as_one(text):
    assert innermost(text) is None
    assert unread_distance(text)


@pytest.mark.parametrize(
    "text",
    ["how big is the largest patch?", "show the biggest patches", "is it mostly in the north?"],
)
def test_a_question_about_a_result_describes_no_new_ground(text):
    assert innermost(text) is None


def test_inner_ground_is_drawn_before_what_surrounds_it():
    phrase = innermost("trees within 200 m of the second largest patch of loss")
    assert isinstance(phrase, PatchPhrase)
    assert (phrase.rank, phrase.subject) == (2, "- decrease")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("the south-western corner", ("south-west", "quarter")),
        (f"in the east of {NAME}", ("east", "half")),
        (f"{NAME} के उत्तरी हिस्से में", ("north", "half")),
    ],
)
def test_a_part_has_a_side_and_a_share(text, part):
    assert (innermost(text).side, innermost(text).share) == part


@pytest.mark.parametrize(
    ("text", "naming"),
    [
        ("Call it “Block A”.", ("", "Block A")),
        ("save the largest patch as Coupe 9", ("the largest patch", "Coupe 9")),
        ("make the northern half a new region", ("the northern half", "")),
        ("I would call it a disaster", None),
        ("save it as KML", None),
        ("use the same region", None),
    ],
)
def test_only_a_request_to_keep_ground_names_it(text, naming):
    assert find_naming(text) == naming


@given(st.floats(-180, 180), st.floats(-90, 90), st.booleans())
def test_a_point_with_hemispheres_reads_one_way_in_either_order(longitude, latitude, swapped):
    x = f"{abs(longitude):.4f}° {'EW'[longitude < 0]}"
    y = f"{abs(latitude):.4f} {'NS'[latitude < 0]}"
    [point] = find_point(f"water at {x}, {y}?" if swapped else f"water at {y} {x}").readings
    assert tuple(point) == pytest.approx((longitude, latitude), abs=1e-4)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("at 17.25, 78.50", [(78.5, 17.25), (17.25, 78.5)]),
        ("at -122.25, 37.50", [(-122.25, 37.5)]),
        ("17°15'S 78°30'00\"W", [(-78.5, -17.25)]),
        ("lat 97.2 lon 78.5", []),
    ],
)
def test_bare_numbers_are_offered_in_every_order_that_is_on_the_earth(text, readings):
    assert find_point(text).readings == readings


def test_figures_are_no_point():
    assert find_point("try thresholds 0.25, 0.35 on patches of 12.50, 13.75 ha") is None


def test_a_geocoder_gets_a_proper_name_and_no_more():
    mentions = ("Kondapur", "Plot 12", "Block B", "my farm", "north")
    assert [*filter(worth_searching, mentions)] == ["Kondapur"]
    assert (
        with_context("Kondapur", "loss in Kondapur, Hyderabad since May") == "Kondapur, Hyderabad"
    )
    assert with_context("Kondapur", "loss in Kondapur, March 2021") == "Kondapur"
