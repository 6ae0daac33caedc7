import io

import httpx
import numpy as np
import shapely
from PIL import Image

from tests.integration.product.using import FOREST, analyse, new_user, ok
from tests.unit.imagery.showing import tile_place

NOTHING = "00000000-0000-4000-8000-000000000000"
TILE = "tiles/15/{}/{}.webp".format(*map(int, tile_place(22.152, 45.205, 15)))


def test_scenes_are_cacheable_tiles_for_staff_alone(stack, sample, analyst, farmer):
    scene = f"/v1/scenes/{sample['2018-07-01']}"
    tile = analyst.get(f"{scene}/{TILE}")
    pixels = np.array(Image.open(io.BytesIO(tile.content)).convert("RGBA"))
    red, green, _, _ = pixels[pixels[..., 3] == 255].mean(axis=0)
    assert green > red + 10
    assert tile.headers["cache-control"] == "private, max-age=86400, immutable"
    assert (
        Image.open(io.BytesIO(analyst.get(f"{scene}/tiles/15/0/0.webp").content)).getbbox() is None
    )

    for path in (
        f"/v1/scenes/{NOTHING}/{TILE}",
        f"{scene}/{TILE}?beside={NOTHING}",
        f"{scene}/tiles/1/2/0.webp",
    ):
        assert analyst.get(path).status_code == 404
    for path in (
        f"{scene}/{TILE}",
        f"{scene}/backdrop",
        "/v1/map/backdrops",
        "/v1/regions/outlines.geojson",
    ):
        assert farmer.get(path).status_code == 403
    assert httpx.get(f"{stack.url}{scene}/{TILE}", trust_env=False).status_code == 401
    assert ok(analyst.get("/v1/map")) == {"base_map": None}


def test_a_place_is_shown_on_its_latest_scene_that_is_not_under_cloud(sample, analyst):
    def chosen(**query):
        return analyst.get("/v1/map/backdrops", params=query)

    assert [each["date"] for each in ok(chosen(region_id=sample[FOREST]))["items"]] == [
        "2020-07-05"
    ]
    assert ok(chosen(box="-50,-50,-49,-49"))["items"] == []
    assert [chosen(box=box).status_code for box in ("1,2,3", "0,0,1,nan", "")] == [422] * 3


def test_a_result_gives_its_legend_and_patches_to_whoever_it_was_cited_to(stack, sample, analyst):
    evidence = ok(analyse(analyst, [sample["2018-07-01"], sample["2019-07-01"]]))["evidence"]
    path, measures = f"/v1/evidence/{evidence['id']}/map", evidence["measures"]
    shown = ok(analyst.get(path))
    assert shown["legend"][0]["area_ha"] == measures["decrease_ha"]
    assert (shown["before"]["date"], shown["backdrops"][0]["date"]) == ("2018-07-01", "2019-07-01")

    largest = ok(analyst.get(f"{path}/features"))["items"][0]
    assert largest["figures"]["area_ha"] == evidence["patches"][0]["area_ha"]
    inside = shapely.geometry.shape(largest["geometry"]).point_on_surface().buffer(1e-6)
    near = {"near": ",".join(map(str, inside.bounds)), "limit": 1}
    assert ok(analyst.get(f"{path}/features", params=near))["items"] == [largest]
    assert analyst.get(f"{path}/features?near=0,0,90,90").status_code == 422
    with new_user(stack) as other:
        assert [other.get(each).status_code for each in (path, f"{path}/features")] == [404, 404]
