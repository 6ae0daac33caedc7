import json
from datetime import date

import numpy as np
import pytest
from affine import Affine

from fieldnote.common.contracts.refusals import Refusal
from tests.unit.imagery.intake.making import (
    CLASSES,
    DESERT_NIR,
    DESERT_RED,
    GRID,
    NIR,
    RED,
    band,
    factors_of,
    image,
    jp2,
    red_and_nir,
    tarred,
    zipped,
)

WITH_OFFSET, WITHOUT = pytest.approx((0.0001, -0.1)), (0.0001, 0)
SAFE = "S2A_MSIL2A_20230704T100031_N0509_R122_T33TWL_20230704T160000"
LEVEL_1, LEVEL_2 = (f"LC08_{level}_190028_20190803_20200827_02_T1" for level in ("L1TP", "L2SP"))


def sentinel_xml(offset=-1000, level="2A", day="2023-07-04"):
    kind, prefix = ("BOA", "BOA_") if level == "2A" else ("RADIO", "")
    tag = f"{kind}_ADD_OFFSET"
    offsets = "".join(f'<{tag} band_id="{each}">{offset}</{tag}>' for each in range(13))
    return f"""<n1:Level-{level}_User_Product xmlns:n1="urn:example">
        <PRODUCT_START_TIME>{day}T10:00:31.024Z</PRODUCT_START_TIME>
        <PRODUCT_TYPE>S2MSI{level}</PRODUCT_TYPE><SPACECRAFT_NAME>Sentinel-2A</SPACECRAFT_NAME>
        <{prefix}QUANTIFICATION_VALUE>10000</{prefix}QUANTIFICATION_VALUE>{offsets}
    </n1:Level-{level}_User_Product>"""


def stac_item(offset, key="raster:bands", **properties):
    calibrated = {key: [{"scale": 0.0001, "offset": offset}]}
    assets = {"red": {"href": "s3://x/1.tif"}, "nir": {"href": "s3://x/2.tif?signed"}}
    return json.dumps(
        {
            "type": "Feature",
            "properties": {"datetime": "2023-07-04T10:00:31Z", "platform": "sentinel-2a"}
            | properties,
            "assets": {name: asset | calibrated for name, asset in assets.items()},
        }
    )


def mtl(form="txt", *, level_2):
    def factors(scale, offset):
        kinds = {"MULT": scale, "ADD": offset}
        return {f"REFLECTANCE_{k}_BAND_{n}": v for k, v in kinds.items() for n in (4, 5)}

    about = {"SPACECRAFT_ID": "LANDSAT_8", "DATE_ACQUIRED": "2019-08-03", "SUN_ELEVATION": 30}
    groups = {"IMAGE_ATTRIBUTES": about}
    if level_2:
        groups["LEVEL2_SURFACE_REFLECTANCE_PARAMETERS"] = factors(2.75e-05, -0.2)
    groups["LEVEL1_RADIOMETRIC_RESCALING"] = factors(2e-05, -0.1)
    document = {"LANDSAT_METADATA_FILE": groups}

    def write(node):
        group, leaf = {
            "txt": ("GROUP = {0}\r\n{1}END_GROUP = {0}\r\n", '  {0} = "{1}"\r\n'),
            "xml": ("<{0}>{1}</{0}>",) * 2,
        }[form]
        return "".join(
            group.format(key, write(value)) if isinstance(value, dict) else leaf.format(key, value)
            for key, value in node.items()
        )

    return (json.dumps(document) if form == "json" else write(document)).encode()


def test_a_safe_gives_its_finest_bands_and_its_scene_classes(add_scene, pixels):
    images = f"{SAFE}.SAFE/GRANULE/L2A_T33TWL_A041234_20230704T100500/IMG_DATA"
    tile, coarse = "T33TWL_20230704T100031", {"transform": GRID @ Affine.scale(2)}
    files = {
        f"{SAFE}.SAFE/MTD_MSIL2A.xml": sentinel_xml(),
        f"{images}/R10m/{tile}_B04_10m.jp2": jp2(RED + 1000),
        f"{images}/R10m/{tile}_B08_10m.jp2": jp2(NIR + 1000),
        f"{images}/R20m/{tile}_B04_20m.jp2": jp2(RED[::2, ::2], **coarse),
        f"{images}/R20m/{tile}_B8A_20m.jp2": jp2(NIR[::2, ::2], **coarse),
        f"{images}/R20m/{tile}_SCL_20m.jp2": jp2(CLASSES[::2, ::2], **coarse),
        **{f"{images}/R10m/{tile}_{kind}_10m.jp2": b"unread" for kind in ("TCI", "AOT", "WVP")},
        f"{images}/../QI_DATA/MSK_DETFOO_B04.jp2": b"unread",
        f"__MACOSX/{images}/._{tile}_B02_10m.jp2": b"unread",
    }
    scene = add_scene({"download.zip": zipped(files)})
    assert [each.name for each in scene.bands] == ["red", "nir", "nir08"]
    assert np.array_equal(pixels(scene, "red"), RED + 1000)
    assert (scene.name, scene.acquired, scene.level) == (tile, date(2023, 7, 4), "surface")
    assert (scene.cloud_band.scheme, scene.resolution_m, scene.assumptions) == ("scl", 10, ())
    assert (factors_of(scene), band(scene, "red").nodata) == (WITH_OFFSET, (0, 65535))


def test_level_1c_has_its_own_offset(add_scene):
    files = {"a.tif": red_and_nir(RED + 1000), "MTD_MSIL1C.xml": sentinel_xml(level="1C")}
    scene = add_scene(files)
    assert (factors_of(scene), scene.level) == (WITH_OFFSET, "top_of_atmosphere")


def test_the_offset_is_taken_from_user_xml_stac_file_and_name_in_that_order(add_scene):
    plain = red_and_nir(DESERT_RED, DESERT_NIR)
    tagged = {f"{SAFE}.tif": red_and_nir(DESERT_RED, DESERT_NIR, factors=(0.0001, -0.04))}
    with_stac = tagged | {"item.json": stac_item(-0.03)}
    with_xml = with_stac | {"MTD_MSIL2A.xml": sentinel_xml(-200)}
    scenes = [
        add_scene(with_xml, offset=-0.01),
        *map(add_scene, (with_xml, with_stac, tagged, {f"{SAFE}.tif": plain})),
    ]
    assert [band(each, "red").offset for each in scenes] == [-0.01, -0.02, -0.03, -0.04, -0.1]


@pytest.mark.parametrize("key", ["raster:bands", "bands"])
def test_a_stac_item_names_files_and_dark_pixels_disprove_its_offset(add_scene, key):
    scene = add_scene({"1.tif": image(RED), "2.tif": image(NIR), "i.json": stac_item(-0.1, key)})
    assert factors_of(scene) == factors_of(scene, "nir") == WITHOUT
    assert "dark pixels" in scene.assumptions[0]


def test_dark_pixels_do_not_overrule_the_user(add_scene):
    assert factors_of(add_scene({f"{SAFE}.tif": red_and_nir()}, offset=-0.1)) == WITH_OFFSET


def test_slightly_negative_water_and_fill_do_not_disprove_the_offset(add_scene):
    red, nir = RED + 1000, NIR + 1000
    red[:20], nir[:20] = 960, 940
    red[:, :10] = nir[:, :10] = 0
    assert factors_of(add_scene({f"{SAFE}.tif": red_and_nir(red, nir)})) == WITH_OFFSET


def test_neither_a_late_date_nor_bright_pixels_prove_an_offset(add_scene):
    scene = add_scene({"S2_2024-05-06.tif": red_and_nir(DESERT_RED, DESERT_NIR)})
    assert factors_of(scene) == WITHOUT
    assert "offset of -0.1" in scene.assumptions[-1]


@pytest.mark.parametrize(("day", "expected"), [("20220125", WITH_OFFSET), ("20220124", WITHOUT)])
def test_esas_own_files_hold_the_offset_from_its_first_day(add_scene, day, expected):
    scene = add_scene({f"T33TWL_{day}T100031_B04_10m.jp2": jp2(RED + 1000)})
    assert factors_of(scene) == expected


@pytest.mark.parametrize(
    ("bands", "expected"),
    [((DESERT_RED, DESERT_NIR), WITHOUT), ((RED + 1000, NIR + 1000), WITH_OFFSET)],
)
def test_earth_searchs_flag_counts_only_where_pixels_cannot_speak(add_scene, bands, expected):
    item = stac_item(-0.1, **{"earthsearch:boa_offset_applied": True})
    assert factors_of(add_scene({"a.tif": red_and_nir(*bands), "item.json": item})) == expected


def test_another_dates_metadata_is_refused_unless_the_user_vouches_for_it(add_scene):
    files = {"2021-05-06.tif": red_and_nir(RED + 1000), "MTD_MSIL2A.xml": sentinel_xml()}
    with pytest.raises(Refusal, match="metadata is of 2023-07-04"):
        add_scene(files)
    assert factors_of(add_scene(files, acquired="2021-05-06")) == WITH_OFFSET


@pytest.mark.parametrize("form", ["txt", "json", "xml"])
def test_landsat_level_2_uses_the_level_2_factors(add_scene, form):
    files = {
        f"{LEVEL_2}_SR_B4.TIF": image(RED + 8000),
        f"{LEVEL_2}_SR_B5.TIF": image(NIR + 8000),
        f"{LEVEL_2}_QA_PIXEL.TIF": image(np.full_like(RED, 21824)),
        **{f"{LEVEL_2}_{kind}.TIF": b"unread" for kind in ("ST_B10", "QA_RADSAT", "SR_QA_AEROSOL")},
        f"{LEVEL_2}_MTL.{form}": mtl(form, level_2=True),
    }
    scene = add_scene({"order.tar": tarred(files, "w")})
    assert (scene.name, scene.sensor, scene.level) == (LEVEL_2, "Landsat 8", "surface")
    assert (factors_of(scene), scene.cloud_band.scheme) == ((2.75e-05, -0.2), "qa_pixel")
    assert scene.assumptions == ()


def test_landsat_level_1_is_corrected_for_the_suns_height(add_scene):
    files = {f"{LEVEL_1}_B{number}.TIF": image(RED + 6000) for number in (4, 5, 8, 10)}
    scene = add_scene({"order.tar.gz": tarred(files | {"MTL.txt": mtl(level_2=False)})})
    assert factors_of(scene) == pytest.approx((4e-05, -0.2))
    assert [each.name for each in scene.bands] == ["red", "nir"]


def test_collection_1_surface_reflectance_ignores_its_mtl(add_scene):
    files = {f"{LEVEL_1}_sr_band4.tif": image(RED + 6000), "MTL.txt": mtl(level_2=False)}
    scene = add_scene(files)
    assert (factors_of(scene), scene.level) == (WITHOUT, "surface")
    assert 20000 in band(scene, "red").nodata


def test_espa_xml_dates_and_calibrates_renamed_files(add_scene):
    espa = """<espa_metadata xmlns="urn:example"><satellite>LANDSAT_5</satellite>
        <acquisition_date>1999-09-09</acquisition_date>
        <band product="sr_refl" name="sr_band3" scale_factor="0.0002"/></espa_metadata>"""
    scene = add_scene({"b3.tif": image(RED), "scene.xml": espa})
    assert (scene.acquired, factors_of(scene)) == (date(1999, 9, 9), (0.0002, 0))


@pytest.mark.parametrize(
    ("red", "expected"),
    [
        (RED + 8000, (2.75e-05, -0.2)),
        ((RED + 8000).astype("float32"), (2.75e-05, -0.2)),
        (RED, WITHOUT),
        ((RED / 10000).astype("float32"), (1, 0)),
    ],
)
def test_a_products_name_gives_its_factors_unless_the_file_was_rescaled(add_scene, red, expected):
    scene = add_scene({f"{LEVEL_2}_SR_B4.TIF": image(red)})
    assert factors_of(scene) == expected
    assert "scale" in scene.assumptions[0]


def test_what_the_user_gave_is_no_assumption(add_scene):
    scene = add_scene({f"{LEVEL_2}_SR_B4.TIF": image(RED + 8000)}, scale=2.75e-05, offset=-0.1)
    assert (factors_of(scene), scene.assumptions) == ((2.75e-05, -0.1), ())


@pytest.mark.parametrize("scale", [None, 0.0001, 10000])
def test_factors_may_be_given_as_sentinel_2_writes_them(add_scene, scale):
    scene = add_scene({"2020.tif": red_and_nir()}, scale=scale, offset=-1000)
    assert factors_of(scene) == WITH_OFFSET


@pytest.mark.parametrize(
    ("fields", "advice"), [({"offset": 1000}, r"give -0\.1"), ({"scale": 2.75}, r"as 0\.0001")]
)
def test_impossible_factors_are_refused_with_an_example(add_scene, fields, advice):
    with pytest.raises(Refusal, match=advice):
        add_scene({"2020.tif": red_and_nir()}, **fields)


def test_damaged_metadata_is_refused_rather_than_ignored(add_scene):
    with pytest.raises(Refusal, match=r"MTL\.txt is incomplete"):
        add_scene({f"{LEVEL_1}_B4.TIF": image(RED), "MTL.txt": mtl(level_2=False)[:80]})
