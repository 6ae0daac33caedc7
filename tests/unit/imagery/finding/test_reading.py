import numpy as np
import pytest

from tests.integration.tiles import COG, Tile

TILE = Tile.at(22.1, 45.2, size=128)
FIELD = TILE.box(20, 20, 60, 60)
DAY = "2023-07-04"


def ndvi_found(seeker, geometry=FIELD, **wishes):
    found = seeker.find(geometry, **wishes)
    assert found.shortfall is None
    return seeker.ndvi(found.scenes[0])


def test_only_the_blocks_and_bands_that_a_region_needs_are_read_and_only_once(stac, seeker):
    tile = Tile.at(22.1, 45.2, size=1536)
    stac.add(tile, DAY, noise=100)
    field = tile.box(600, 600, 100, 100)
    first = seeker.find(field)
    sent = dict(stac.sent)
    assert sorted(path[-7:-4] for path in sent) == ["B02", "B04", "B08", "SCL"]
    assert sum(sent.values()) < sum(len(stac.files[path]()) for path in sent) / 25

    assert seeker.find(field) == first
    assert seeker.find(tile.box(520, 520, 40, 40)).scenes
    assert stac.sent == sent


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"bigtiff": "yes", "compress": "zstd"},
        {"driver": "GTiff", "blockysize": 1},
        {"driver": "GTiff", "tiled": True, "blockxsize": 16, "blockysize": 16, "endianness": "big"},
    ],
)
def test_a_window_holds_the_file_s_own_values(stac, seeker, layout):
    tile = Tile.at(22.1, 45.2, size=400)
    ndvi = np.random.default_rng(1).uniform(0.5, 0.9, (400, 400))
    item, bands = stac.add(tile, DAY, ndvi), tile.bands(ndvi)
    for name in ("red", "nir"):
        stac.put(item["assets"][name]["href"], lambda n=name: tile.cog(bands[n], **layout))
    found = ndvi_found(seeker, tile.box(200, 230, 100, 60))
    assert found == pytest.approx(ndvi[230:290, 200:300].ravel(), abs=0.001)


APPLIED = "earthsearch:boa_offset_applied"


@pytest.mark.parametrize(
    ("ndvi", "described"),
    [
        (0.8, {"added": 1000, "offset": -0.1}),
        (0.8, {"added": 1000, "offset": -1000}),
        (0.8, {"added": 0, "offset": -0.1, APPLIED: True}),
        (0.8, {"added": 0, "offset": -0.1, APPLIED: False}),
        (0.8, {"added": 1000, "offset": -0.1, APPLIED: True}),
        (0.1, {"added": 0, "offset": -0.1, APPLIED: True}),
        (0.1, {"added": 1000, "offset": -0.1}),
        (0.1, {"added": 0, "offset": 0}),
    ],
)
def test_the_offset_is_applied_exactly_when_the_values_hold_it(stac, seeker, ndvi, described):
    stac.add(TILE, "2023-07-04", ndvi, **described)
    assert ndvi_found(seeker) == pytest.approx(ndvi, abs=0.002)


def test_plants_beside_a_bare_field_disprove_its_offset(stac, seeker):
    tile = Tile.at(22.1, 45.2, size=256)
    stac.add(tile, DAY, np.where(tile.patch(0, 0, 150, 150), 0.1, 0.8), offset=-0.1)
    assert ndvi_found(seeker, tile.box(10, 10, 20, 20)) == pytest.approx(0.1, abs=0.002)


def _numbered(assets):
    """As Planetary Computer: no factors, so the baseline must tell."""
    names = {"B02": "blue", "B04": "red", "B08": "nir", "SCL": "scl"}
    return {key: {"href": assets[name]["href"], "type": COG} for key, name in names.items()}


def _stac_1_1(assets):
    factors = {"raster:scale": 0.0001, "raster:offset": -0.1}
    return {
        f"asset-{at}": {
            "href": assets[name]["href"],
            "bands": [{"eo:common_name": name}],
            **factors,
        }
        for at, name in enumerate(("red", "nir"))
    }


def _in_a_bucket(assets):
    return {
        name: asset
        | {"href": "s3://bucket/key.tif", "alternate": {"https": {"href": asset["href"]}}}
        for name, asset in assets.items()
    }


def _relative(assets):
    return {
        name: asset | {"href": asset["href"].replace("http:", "", 1)}
        for name, asset in assets.items()
    }


def _in_two_sizes(assets):
    return {"red_60m": assets["red"] | {"gsd": 60, "href": assets["blue"]["href"]}} | assets


@pytest.mark.parametrize("rename", [_numbered, _stac_1_1, _in_a_bucket, _relative, _in_two_sizes])
def test_other_catalogues_name_the_same_bands(stac, seeker, rename):
    item = stac.add(TILE, DAY, added=1000, offset=-0.1)
    item["assets"] = rename(item["assets"])
    assert ndvi_found(seeker) == pytest.approx(0.8, abs=0.002)


def test_one_file_may_hold_all_the_bands(stac, seeker):
    item, bands, names = stac.add(TILE, DAY), TILE.bands(), ("red", "green", "blue", "nir")
    href = item["assets"]["red"]["href"]
    stac.put(href, lambda: TILE.cog(np.stack([bands[name] for name in names])))
    item["assets"] = {"image": {"href": href, "eo:bands": [{"common_name": n} for n in names]}}
    assert ndvi_found(seeker) == pytest.approx(0.8, abs=0.002)
    assert stac.bytes_sent <= len(stac.files[href.removeprefix(stac.origin)]())


def test_landsat_has_its_own_bands_factors_and_cloud_bits(stac, seeker):
    seeker.options["stac_collections"] = ("landsat-c2-l2",)
    for day, quality in (("2023-12-20", 22280), ("2023-12-04", 21824)):
        stored = {name: (v / 10_000 + 0.2) / 0.0000275 for name, v in TILE.bands().items()}
        stored = {name: values.round().astype("uint16") for name, values in stored.items()}
        stored["scl"] = np.full((128, 128), quality, "uint16")
        item = stac.add(TILE, day, bands=stored)
        names = {"blue": "blue", "red": "red", "nir08": "nir", "qa_pixel": "scl"}
        item["assets"] = {key: {"href": item["assets"][n]["href"]} for key, n in names.items()}
        item |= {
            "id": f"LC09_L2SP_185029_{day.replace('-', '')}_02_T1",
            "collection": "landsat-c2-l2",
        }
        item["properties"] = {"datetime": f"{day}T09:00:00Z", "platform": "landsat-9"}
    (scene,) = seeker.find(FIELD).scenes
    assert (str(scene.acquired), scene.sensor) == ("2023-12-04", "Landsat 9")
    assert seeker.ndvi(scene) == pytest.approx(0.8, abs=0.002)


def test_tiles_of_one_day_are_joined_whatever_their_offsets(stac, seeker):
    stac.add(TILE, DAY, 0.8)
    stac.add(TILE.shifted(128), DAY, 0.6, added=1000, offset=-0.1)
    found = ndvi_found(seeker, TILE.box(98, 20, 80, 50)).reshape(50, 80)
    assert found[:, :30] == pytest.approx(0.8, abs=0.002)
    assert found[:, 30:] == pytest.approx(0.6, abs=0.002)


@pytest.mark.parametrize(("longitude", "zones"), [(24, (34, 35)), (180, (60, 1))])
def test_a_mosaic_spans_utm_zones_and_the_antimeridian(stac, seeker, longitude, zones):
    west = Tile.at(longitude - 0.008, -16.8, 256, zones[0])
    east = Tile.at((longitude + 0.008 + 180) % 360 - 180, -16.8, 256, zones[1])
    for tile in (west, east):
        stac.add(tile, DAY)
    (scene,) = seeker.find(west.box(60, 100, 300, 50)).scenes
    found = seeker.ndvi(scene)
    assert found.size == pytest.approx(300 * 50, rel=0.01)
    assert found == pytest.approx(0.8, abs=0.002)
    assert "mosaic" in scene.assumptions[0]


def test_a_tile_that_holds_the_region_needs_no_neighbour(stac, seeker):
    stac.add(TILE, DAY)
    neighbour = stac.add(TILE.shifted(60), DAY)
    assert seeker.days(FIELD) == [DAY]
    assert not any(neighbour["id"] in path for path in stac.asked)
