"""One conversation across the analyses, over a drawn meadow on which a house goes up."""

import numpy as np
import pytest
from affine import Affine
from rasterio.io import MemoryFile
from scipy import ndimage

from tests.integration.product.using import ok

TOWN = "Mill Green"
SIDE, PIXEL_M = 224, 0.3
LAWN, SHADOW = (96, 120, 72, 200), (30, 36, 34, 40)
OLD_HOUSES = {(30, 30): (90, 140, 205, 110), (140, 40): (170, 180, 195, 150)}
NEW_HOUSE = {(130, 150): (200, 200, 195, 180)}


def scene_file(houses):
    pixels = np.full((SIDE, SIDE, 4), LAWN, float)
    for (x, y), roof in houses.items():
        pixels[y + 4 : y + 37, x + 4 : x + 45] = SHADOW
        pixels[y : y + 33, x : x + 40] = roof
        pixels[y + 16 : y + 33, x : x + 40] -= 25
    pixels += np.random.default_rng(len(houses)).normal(0, 6, (SIDE, SIDE, 1))
    bands = ndimage.gaussian_filter(pixels, (0.6, 0.6, 0)).astype(np.uint8).transpose(2, 0, 1)
    place = {"crs": "EPSG:32631", "transform": Affine(PIXEL_M, 0, 6e5, 0, -PIXEL_M, 5.6e6)}
    with MemoryFile() as memory:
        with memory.open(
            driver="GTiff", width=SIDE, height=SIDE, count=4, dtype="uint8",
            photometric="minisblack", **place,
        ) as file:  # fmt: skip
            file.write(bands)
        return "town.tif", memory.read()


@pytest.fixture
def town(stack):
    with stack.client() as admin:
        scenes = [
            ok(
                admin.post(
                    "/v1/scenes",
                    files={"file": scene_file(houses)},
                    data={"acquired": day, "bands": "red,green,blue,nir"},
                )
            )
            for day, houses in (("2022-06-01", OLD_HOUSES), ("2024-06-03", OLD_HOUSES | NEW_HOUSE))
        ]
        region = ok(admin.post("/v1/regions", json={"name": TOWN, "box": scenes[0]["bounds"]}))
        yield
        admin.delete(f"/v1/regions/{region['id']}")
        for scene in scenes:
            admin.delete(f"/v1/scenes/{scene['id']}")


def test_new_buildings_are_counted_on_lost_vegetation(town, chat):
    turn = chat.say(f"How many of the new buildings in {TOWN} stand where vegetation was lost?")
    overlap, buildings, loss = turn["evidence"]
    assert [each["kind"] for each in turn["evidence"]] == ["compare", "change", "change"]
    assert 0 < overlap["measures"]["overlap_ha"] <= loss["measures"]["decrease_ha"]
    assert chat.say("Show just the new buildings")["evidence"][0]["id"] == buildings["id"]


def test_from_lost_vegetation_to_buildings_and_land_cover(town, chat):
    def say(text):
        turn = chat.say(text)
        assert turn["status"] == "answered", turn["text"]
        assert turn["interpretation"]["region"]["name"] == TOWN
        return turn["text"], turn["evidence"][0]

    _, loss = say(f"Find vegetation loss in {TOWN}")
    assert loss["measures"]["decrease_ha"] > 0

    text, count = say("Now detect buildings in the same region")
    assert (count["kind"], count["measures"]["count"]) == ("detect", 3)
    assert "3 buildings" in text
    for follow_up in ("How many?", "How sure are you?"):
        assert say(follow_up)[1]["id"] == count["id"]

    text, change = say("Any new ones since 2022?")
    assert (change["measures"]["new_count"], change["measures"]["gone_count"]) == (1, 0)
    assert "1 new building," in text
    assert "south-east" in text

    text, cover = say("Land cover?")
    assert cover["kind"] == "landcover"
    assert text.index("Vegetation") < text.index("Buildings")
    assert say("What share is built up?")[1]["id"] == cover["id"]

    text, _ = say("How has it changed since 2022?")
    assert "| Vegetation | buildings" in text

    assert say("What changed?")[1]["measures"]["changed_ha"] > 0

    declined = chat.say("Count the ships")
    assert (declined["status"], declined["evidence"]) == ("unsupported", [])
    assert "fieldnote models add" in declined["text"]

    [first, _] = chat.say("Are there more cars than in 2022?")["options"]
    assert say(first)[1]["inputs"]["dates"] == ["2022-06-01"]
