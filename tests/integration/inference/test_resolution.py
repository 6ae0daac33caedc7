import numpy as np
import pytest
import rasterio
from affine import Affine

from tests.integration.product.using import SAMPLE, analyse, ok


@pytest.fixture
def aerial(admin):
    """The id of a picture from 2018-05-01, at 0.5 m, of a corner of the sample."""
    with rasterio.open(SAMPLE / "S2_L2A_2018-07-01.tif") as sample:
        place = {"crs": sample.crs, "transform": sample.transform @ Affine.scale(0.05)}
    pixels = np.random.default_rng(0).integers(80, 120, (3, 96, 96), np.uint8)
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", 96, 96, 3, dtype="uint8", photometric="rgb", **place) as picture:
            picture.write(pixels)
        added = admin.post("/v1/scenes", files={"file": ("aerial_2018-05-01.tif", file.read())})
    return ok(added)["id"]


@pytest.mark.parametrize(
    "question",
    ["Count the buildings", "Count the buildings in 2012", "Which buildings are new since 2012?"],
)
def test_with_only_coarse_scenes_the_cause_is_their_resolution_whatever_the_dates(chat, question):
    answer = chat.say(question)
    assert answer["status"] == "no_imagery"
    assert "too coarse" in answer["text"]


def test_a_fine_scene_is_chosen_over_newer_coarse_ones(chat, aerial):
    assert chat.say("Count the buildings")["interpretation"]["scene_ids"] == [aerial]


def test_a_fine_scene_of_another_date_is_offered_and_not_used(chat, aerial):
    answer = chat.say("Count the buildings in 2019")
    assert answer["status"] == "no_imagery"
    assert "too coarse" in answer["text"]
    assert "2018" in answer["text"].partition("would work")[2]


def test_an_earlier_turn_s_scene_gives_way_if_it_does_not_suit(chat, aerial):
    assert chat.say("Show the land cover")["interpretation"]["scene_ids"] != [aerial]
    assert chat.say("Now count the buildings")["interpretation"]["scene_ids"] == [aerial]


def test_a_caller_s_scene_is_refused_and_never_replaced(admin, bare, aerial):
    answer = ok(analyse(admin, [bare["2018-07-01"]], "detect", target="buildings"))
    assert answer["status"] == "no_imagery"
    assert "too coarse" in answer["text"]
