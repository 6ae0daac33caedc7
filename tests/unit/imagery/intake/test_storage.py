import hashlib

import numpy as np
import pytest
import rasterio
from affine import Affine
from pyproj import CRS

from fieldnote.common.contracts.refusals import Refusal
from tests.unit.imagery.intake.making import (
    CLASSES,
    GRID,
    NIR,
    RED,
    band,
    image,
    jp2,
    landscape,
    red_and_nir,
    zipped,
)

LARGE = landscape((1100, 700))["red"]
WORLD_FILE = "10\r\n0\r\n0\r\n-10\r\n500005\r\n4999995\r\n"
PRJ = CRS("EPSG:32633").to_wkt("WKT1_ESRI")
AUX = "<PAMDataset><SRS>EPSG:32633</SRS>{}</PAMDataset>"
TILED = {"tiled": True, "blockxsize": 256, "blockysize": 256}


@pytest.mark.parametrize("content", [image(LARGE, **TILED), image(RED)], ids=["tiled", "tiny"])
def test_a_file_that_serves_as_it_is_is_not_rewritten(add_scene, content):
    scene = add_scene({"2020_red.tif": content})
    assert band(scene, "red").file.endswith(hashlib.sha256(content).hexdigest())


@pytest.mark.parametrize(
    "make",
    [
        lambda: image(LARGE),
        lambda: jp2(LARGE),
        lambda: image(LARGE[::-1], transform=GRID @ Affine(1, 0, 0, 0, -1, 1100), **TILED),
        lambda: image(LARGE[:, ::-1], transform=GRID @ Affine(-1, 0, 700, 0, 1, 0)),
        lambda: image(LARGE.T, transform=GRID @ Affine(0, 1, 0, 1, 0, 0)),
    ],
    ids=["striped", "jp2", "south-up", "mirrored", "on its side"],
)
def test_other_files_become_tiled_and_north_up_with_the_same_pixels(add_scene, open_band, make):
    with open_band(add_scene({"2020_red": make()}), "red") as file:
        assert (file.transform, file.crs, file.block_shapes) == (GRID, "EPSG:32633", [(512, 512)])
        assert np.array_equal(file.read(1), LARGE)


def test_a_rotated_raster_keeps_its_area_and_its_values_in_place(add_scene, open_band):
    turned = GRID @ Affine.rotation(30)
    scene = add_scene({"2020_red.tif": image(LARGE, transform=turned)})
    with open_band(scene, "red") as file:
        values = file.read(1)
        column, row = ~turned @ (file.transform @ (600.5, 1050.5))
    assert "rotated" in scene.assumptions[-1]
    assert values[1050, 600] == LARGE[int(row), int(column)]
    assert (~np.isin(values, band(scene, "red").nodata)).sum() == pytest.approx(LARGE.size, 1e-3)


@pytest.mark.parametrize("how", ["alpha", "internal mask"])
def test_masked_pixels_become_nodata_while_black_and_white_stay_values(add_scene, pixels, how):
    photo = np.resize(np.arange(256, dtype="uint8"), RED.shape)
    shown = np.full_like(photo, 255)
    shown[:5] = 0
    content = (
        image(photo, photo, photo, shown) if how == "alpha" else image(*[photo] * 3, mask=shown)
    )
    scene = add_scene({"2020.tif": content})
    red = pixels(scene, "red")
    assert np.array_equal(np.isin(red, band(scene, "red").nodata), shown == 0)
    assert np.array_equal(red[5:], photo[5:])


@pytest.mark.parametrize(("dtype", "gain"), [("uint8", 1), ("uint16", 257)])
@pytest.mark.parametrize(("black", "nodata"), [(np.s_[-9:, :9], (0,)), (np.s_[9:20, 9:20], ())])
def test_black_in_a_photograph_is_fill_only_if_it_reaches_a_corner(
    add_scene, dtype, gain, black, nodata
):
    photo = np.resize(np.arange(1, 256, dtype=dtype), RED.shape) * gain
    photo[black], photo[20:30, 20:30] = 0, 255 * gain
    scene = add_scene({"2020.tif": image(*[photo] * 3, names=("red", "green", "blue"))})
    assert band(scene, "red").nodata == nodata


def test_a_cloud_band_in_a_float_stack_becomes_whole_numbers(add_scene, store):
    classes = CLASSES.astype("float32")
    classes[0] = np.nan
    scene = add_scene({"2020.tif": image(RED, NIR, classes, names=("B4", "B8", "SCL"))})
    with rasterio.open(store.path(scene.cloud_band.file)) as file:
        assert np.unique(file.read(scene.cloud_band.index)).tolist() == [0, 4]


@pytest.mark.parametrize(("rows", "is_fill"), [(0, False), (3, True)])
def test_an_undeclared_9999_is_fill_only_where_it_piles_up(add_scene, rows, is_fill):
    red = RED.copy()
    red[:rows], red[-1, -1] = 9999, 9999
    assert (9999 in band(add_scene({"2020_red.tif": image(red)}), "red").nodata) is is_fill


@pytest.mark.parametrize(("dtype", "fill"), [("uint32", 2**32 - 1), ("float32", 2.0**70)])
def test_a_huge_undeclared_value_is_fill(add_scene, dtype, fill):
    red = RED.astype(dtype)
    red[:3] = fill
    assert fill in band(add_scene({"2020_red.tif": image(red)}), "red").nodata


def test_the_same_scene_is_one_scene_however_it_is_sent(add_scene):
    red, nir = image(RED), image(NIR)
    loose = {"20200607_red.tif": red, "20200607_nir.tif": nir}
    same = [
        add_scene(loose),
        add_scene({"all.zip": zipped(loose)}),
        add_scene({"a": nir, "b": red}, bands="nir,red", acquired="2020-06-07", scale=0.0001),
    ]
    others = [add_scene(loose, **each) for each in ({"offset": -0.1}, {"acquired": "2021"})]
    assert len({scene.id for scene in same}) == 1
    assert len({scene.id for scene in same + others}) == 3


@pytest.mark.parametrize(
    "place",
    [
        {"crs": "EPSG:32701", "transform": Affine(2000, 0, 130_000, 0, -2000, 8_200_000)},
        {"crs": "EPSG:4326", "transform": Affine(0.02, 0, 179.5, 0, -0.02, -16)},
    ],
)
def test_a_footprint_across_the_antimeridian_has_west_above_east(add_scene, place):
    west, _, east, _ = add_scene({"2020.tif": red_and_nir(**place)}).bounds
    assert (west, east) == pytest.approx((179.5, -179.5), abs=0.1)


def test_resolution_is_measured_on_the_ground(add_scene):
    at_60_north = Affine(20, 0, 0, 0, -20, 8_399_738)
    scene = add_scene({"2020.tif": red_and_nir(crs="EPSG:3857", transform=at_60_north)})
    assert scene.resolution_m == pytest.approx(10, abs=0.05)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ({"crs": None}, "no CRS"),
        ({"transform": Affine.identity()}, "no georeference"),
        ({"crs": "EPSG:4326"}, "do not fit its CRS"),
    ],
)
def test_a_raster_that_cannot_be_placed_is_refused(add_scene, place, cause):
    with pytest.raises(Refusal, match=cause):
        add_scene({"2020.tif": red_and_nir(**place)})


@pytest.mark.parametrize(
    "make", [lambda: image(LARGE), lambda: image(LARGE, **TILED), lambda: jp2(LARGE)]
)
def test_a_download_cut_short_is_refused_and_nothing_is_kept(add_scene, tmp_path, make):
    content = make()
    with pytest.raises(Refusal, match=r"^2020_nir\.tif cannot be read"):
        add_scene({"2020_red.tif": image(LARGE), "2020_nir.tif": content[: len(content) * 3 // 4]})
    assert not (tmp_path / "objects" / "sha256").exists()


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize(
    "sidecars",
    [
        {"2020.TFW": WORLD_FILE, "2020.prj": PRJ},
        {"2020.wld": WORLD_FILE, "2020.tif.aux.xml": AUX.format("")},
        {"2020.tif.aux.xml": AUX.format("<GeoTransform>5e5, 10, 0, 5e6, 0, -10</GeoTransform>")},
    ],
)
def test_sidecars_place_a_plain_tiff(add_scene, open_band, sidecars):
    files = {"2020.tif": red_and_nir(crs=None, transform=None), **sidecars}
    with open_band(add_scene({"a.zip": zipped(files)}), "red") as file:
        assert (file.transform, file.crs.to_epsg()) == (GRID, 32633)
        assert np.array_equal(file.read(1), RED)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_a_world_file_is_part_of_its_scene_and_must_be_whole(add_scene):
    def add(world_file):
        return add_scene({"2020.tif": red_and_nir(transform=None), "2020.tfw": world_file})

    assert add(WORLD_FILE).id != add(WORLD_FILE.replace("500005", "600005")).id
    with pytest.raises(Refusal, match=r"2020\.tfw must be six numbers"):
        add(WORLD_FILE[:10])
