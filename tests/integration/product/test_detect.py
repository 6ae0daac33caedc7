import io

import pytest
import shapely
from PIL import Image

from benchmarks.pictures import analyse, upload
from tests.unit.imagery.showing import tile_place
from tests.unit.imagery.town import HOUSES, house, town


@pytest.fixture
def scenes(analyst):
    """The first house goes, and the last is built."""
    dates = {"2020-06-01": HOUSES[:-1], "2022-06-01": HOUSES[1:]}
    added = [
        upload(analyst, town(houses).transpose(2, 0, 1), 0.3, acquired=day)
        for day, houses in dates.items()
    ]
    yield added
    for scene in added:
        analyst.delete(f"/v1/scenes/{scene.id}").raise_for_status()


def test_buildings_are_counted_drawn_and_compared(analyst, scenes):
    found = analyse(analyst, "detect", "buildings", scenes[0])
    shapes, properties = found.features()
    centres = shapely.centroid([house(*at) for at in HOUSES])
    assert found.evidence["measures"]["count"] == len(shapes) == 3
    assert shapely.contains(shapes[:, None], centres).sum(axis=0).tolist() == [1, 1, 1, 0]
    assert all(0.5 < each["confidence"] <= 1 for each in properties)
    assert found.masks()["buildings"].sum() == pytest.approx(shapely.area(shapes).sum(), rel=0.01)

    x, y = tile_place(properties[0]["longitude"], properties[0]["latitude"], 18)
    tile = Image.open(io.BytesIO(found.fetch(f"tiles/18/{int(x)}/{int(y)}.png").content))
    assert tile.getpixel((int(x % 1 * 256), int(y % 1 * 256)))[3] > 0

    shapes, properties = analyse(analyst, "change", "buildings", *scenes).features()
    assert [each["direction"] for each in properties] == ["decrease", "increase"]
    assert shapely.contains(shapes, centres[[0, -1]]).all()
