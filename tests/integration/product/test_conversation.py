import json
import math
from io import BytesIO

import numpy as np
import pytest
import rasterio
from PIL import Image

from tests.integration.product.using import (
    FIRST_QUESTION,
    FOREST,
    SAMPLE,
    Conversation,
    analyse,
    new_user,
    ok,
    sql,
    upload,
)


def main(turn):
    assert turn["status"] == "answered", turn["text"]
    return turn["evidence"][0]


def test_the_demo_conversation(chat):
    first = chat.say(FIRST_QUESTION)
    assert main(first)["measures"]["decrease_ha"] == pytest.approx(3.94, rel=0.005)
    assert main(first)["measures"]["decrease_patches"] == 22
    assert first["interpretation"]["dates"] == ["2018-07-01", "2019-07-01"]
    assert first["interpretation"]["region"]["name"] == FOREST
    assert "3.94 ha" in first["text"]

    percent, where = chat.say("How much, in percent?"), chat.say("Where exactly?")
    assert main(percent)["id"] == main(where)["id"] == main(first)["id"]
    assert "3.94%" in percent["text"]
    assert f"{main(first)['patches'][0]['latitude']:.4f}° N" in where["text"]

    major = chat.say("Show only the major changes.")
    assert 0 < main(major)["measures"]["decrease_patches"] < 22
    assert major["evidence"][1]["id"] == main(first)["id"]

    earlier = chat.say("And from 2016?")
    assert earlier["interpretation"]["dates"] == ["2016-08-05", "2019-07-01"]
    assert main(earlier)["measures"]["decrease_ha"] == pytest.approx(4.66, rel=0.005)


def test_with_no_dates_it_chooses_clear_scenes_of_one_season_and_says_which(chat):
    turn = chat.say(f"Find vegetation loss in {FOREST}")
    assert turn["interpretation"]["dates"] == ["2019-07-01", "2020-07-05"]
    assert "1 July 2019 and 5 July 2020" in turn["text"]


def test_a_state_is_of_the_latest_clear_scene(chat):
    turn = chat.say(f"How green is {FOREST}?")
    assert main(turn)["kind"] == "state"
    assert turn["interpretation"]["dates"] == ["2020-07-05"]


@pytest.mark.parametrize("dates", ["between 2018 and September 2020", "between 2009 and 2019"])
def test_with_nothing_to_see_it_offers_dates_and_gives_no_figure(chat, dates):
    turn = chat.say(f"Vegetation loss in {FOREST} {dates}")
    assert (turn["status"], turn["evidence"]) == ("no_imagery", [])
    assert "5 July 2020" in turn["text"]
    assert " ha" not in turn["text"].replace(" haze", "").replace(" have", "")


def test_the_reply_to_a_question_completes_the_request(chat):
    question = chat.say("Show vegetation loss in Blue Valley from 2018 to 2019")
    assert question["status"] == "needs_clarification"
    assert FOREST in question["options"]
    assert chat.say(FOREST)["interpretation"]["dates"] == ["2018-07-01", "2019-07-01"]


def test_what_imagery_cannot_tell_is_declined_with_what_it_can(chat):
    turn = chat.say(f"Who owns {FOREST}?")
    assert (turn["status"], turn["evidence"]) == ("unsupported", [])
    assert "vegetation" in turn["text"]


def test_houses_are_not_counted_at_ten_metres_and_a_yes_takes_up_the_offer(chat):
    refused = chat.say(f"Count the buildings in {FOREST} in 2018")
    assert (refused["status"], refused["evidence"]) == ("no_imagery", [])
    assert "too coarse" in refused["text"]

    taken = chat.say("ok do that")
    assert (main(taken)["kind"], taken["interpretation"]["dates"]) == ("landcover", ["2018-07-01"])
    assert "built-up land" in taken["text"]
    assert main(chat.say(*refused["options"]))["id"] == main(taken)["id"]


def test_a_region_with_swapped_axes_is_questioned(analyst, sample):
    west, south, east, north = ok(analyst.get(f"/v1/regions/{sample[FOREST]}"))["bounds"]
    region = ok(
        analyst.post("/v1/regions", json={"name": "Mirror", "box": [south, west, north, east]})
    )
    turn = Conversation(analyst).say("Show vegetation loss here", region_id=region["id"])
    analyst.delete(f"/v1/regions/{region['id']}")
    assert turn["status"] == "needs_clarification"
    assert "latitude" in turn["text"]


def test_a_farmer_learns_nothing_of_regions(stack, sample):
    with new_user(stack, "farmer") as farmer:
        for question in (FIRST_QUESTION, "Show vegetation loss here"):
            turn = Conversation(farmer).say(question)
            assert (turn["status"], turn["evidence"]) == ("unsupported", [])
            assert FOREST not in json.dumps(turn | {"question": ""})


def test_evidence_shows_where_in_every_form(analyst, sample):
    evidence = ok(analyse(analyst, [sample["2019-07-01"], sample["2018-07-01"]]))["evidence"]
    links, lost = evidence["links"], evidence["measures"]["decrease_ha"]
    assert lost == pytest.approx(3.94, rel=0.005)

    outlines = [each["properties"] for each in ok(analyst.get(links["features"]))["features"]]
    drawn = sum(each["area_ha"] for each in outlines if each["direction"] == "decrease")
    assert drawn == pytest.approx(lost)
    with rasterio.open(BytesIO(analyst.get(links["raster"]).content)) as raster:
        assert (raster.shape, raster.tags(ns="IMAGE_STRUCTURE")["LAYOUT"]) == ((100, 100), "COG")
    assert Image.open(BytesIO(analyst.get(links["picture"]).content)).format == "PNG"

    patch, tiles = evidence["patches"][0], 2**16
    x = int((patch["longitude"] + 180) / 360 * tiles)
    y = int((1 - math.asinh(math.tan(math.radians(patch["latitude"]))) / math.pi) / 2 * tiles)
    for column, shows_something in ((x, True), (0, False)):
        tile = Image.open(BytesIO(analyst.get(links["tiles"].format(z=16, x=column, y=y)).content))
        assert bool(tile.convert("RGBA").getchannel("A").getbbox()) == shows_something


def test_a_chosen_scene_that_proves_to_be_in_shadow_gives_way_to_the_next_best(
    stack, analyst, chat
):
    with rasterio.open(SAMPLE / "S2_L2A_2019-07-01.tif") as clear, rasterio.MemoryFile() as copy:
        pixels = clear.read()
        pixels[:4] = pixels[:4] * np.array([0.9, 0.7, 0.8, 0.3])[:, None, None]
        with copy.open(**clear.profile) as shaded:
            shaded.write(pixels)
            shaded.descriptions, shaded.scales = clear.descriptions, clear.scales
        file = {"file": ("S2_L2A_2020-07-01.tif", copy.read())}
    scene = ok(analyst.post("/v1/scenes", files=file))
    turn = chat.say(f"Vegetation loss in {FOREST} from 2018 to 2020")
    analyst.delete(f"/v1/scenes/{scene['id']}")
    assert turn["interpretation"]["dates"] == ["2018-07-01", "2020-07-05"]
    plans = "SELECT plan -> 'passed_over' ->> 0 FROM router.plans WHERE inquiry_id = $1"
    assert sql(stack.database_url, plans, turn["id"]) == [(scene["id"],)]


def test_a_follow_up_does_not_slip_to_other_scenes_when_one_is_removed(analyst, chat, sample):
    chat.say(FIRST_QUESTION)
    analyst.delete(f"/v1/scenes/{sample['2019-07-01']}")
    turn = chat.say("How much, in percent?")
    assert ok(upload(analyst, "2019-07-01"))["id"] == sample["2019-07-01"]
    assert turn["status"] == "no_imagery"
    assert "removed" in turn["text"]
