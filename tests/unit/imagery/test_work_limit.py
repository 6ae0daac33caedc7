import pytest
import shapely
from affine import Affine

from fieldnote.imagery import fitness
from tests.unit.imagery.land import ground, pixel_box

HALF_A_METRE = Affine(0.5, 0, 500_000, 0, -0.5, 5_000_000)


@pytest.fixture
def scene(land, monkeypatch):
    """Of 3,600 pixels, which the vehicles model enlarges to 22,500."""
    monkeypatch.setattr(fitness, "MAX_MODEL_PX", 20_000)
    bands = "red", "green", "blue"
    return land.scene(ground(), bands=bands, transform=HALF_A_METRE, resolution_m=0.5)


def test_too_much_work_for_a_model_is_refused_before_a_picture_is_written(land, scene):
    obstacle = land.analyse("detect", "vehicles", scene)
    assert (obstacle.kind, land.store.inquiries_at_work()) == ("too_large", [])
    assert "smaller region" in obstacle.detail


def test_only_the_region_counts_as_work(land, scene):
    half = pixel_box(0, 0, 60, 60, transform=HALF_A_METRE).exterior.coords[:3]
    region = land.region(shapely.Polygon(half))
    assert land.analyse("detect", "vehicles", scene, region=region).measures["count"] == 0
