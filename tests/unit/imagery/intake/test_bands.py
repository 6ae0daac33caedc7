import numpy as np
import pytest
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.guesses import BGRN, RGBN, order_of_four
from tests.unit.imagery.intake.making import (
    BLUE,
    CLASSES,
    GREEN,
    GRID,
    NIR,
    RED,
    band,
    image,
    red_and_nir,
)

RGBA = ("red", "green", "blue", "alpha")
PHOTO = [(each // 20).astype("uint8") for each in (RED, GREEN, BLUE, NIR)]


def indexes(scene):
    return {each.name: each.index for each in scene.bands}


@pytest.mark.parametrize(
    ("prefix", "red", "nir"),
    [
        ("S2B_", "B04", "B08"),
        ("S2B_", "B04", "B8A"),
        ("LC08_", "B4", "B5"),
        ("LT05_", "B3", "B4"),
        ("", "B04", "B08"),
        ("red_river_", "Red", "near-infrared"),
    ],
)
def test_a_files_name_gives_its_band_for_its_sensor(add_scene, pixels, prefix, red, nir):
    files = {f"{prefix}{nir}.tif": image(NIR), f"{prefix}{red}.tif": image(RED)}
    scene = add_scene(files, acquired="2020")
    assert np.array_equal(pixels(scene, "red"), RED)
    assert np.array_equal(pixels(scene, "nir"), NIR)


@pytest.mark.parametrize("fields", [{}, {"bands": "B4,B5"}])
def test_a_band_number_means_nothing_without_a_sensor(add_scene, fields):
    with pytest.raises(Refusal, match="Give `bands`"):
        add_scene({"B4.tif": image(RED), "B5.tif": image(NIR)}, acquired="2020", **fields)


@pytest.mark.parametrize(
    "options",
    [
        {"names": ("Near Infrared", "RED")},
        {"band_tags": ({"BANDNAME": "B8"}, {"BANDNAME": "B4"})},
        {"band_tags": ({"wavelength": "0.84"}, {"wavelength": "665 nm"})},
        {"tags": {None: {"long_name": "('nir', 'red')"}}},
        {"colours": ("nir", "red")},
    ],
)
def test_a_stack_names_its_bands_in_many_ways(add_scene, options):
    assert indexes(add_scene({"2020.tif": image(NIR, RED, **options)})) == {"nir": 1, "red": 2}


@pytest.mark.parametrize(("stack", "red"), [((RED, GREEN, BLUE), 1), ((BLUE, GREEN, RED), 3)])
def test_four_unnamed_bands_are_ordered_by_their_pixels_and_say_so(add_scene, stack, red):
    scene = add_scene({"2020.tif": image(*stack, NIR)})
    assert (indexes(scene)["red"], indexes(scene)["nir"]) == (red, 4)
    assert "unnamed bands" in scene.assumptions[0]


@given(haze=st.integers(0, 800), gain=st.floats(0.01, 3))
def test_the_order_of_four_bands_survives_haze_and_any_scale(haze, gain):
    hazy = np.stack([RED + haze / 3, GREEN + haze / 2, BLUE + haze, NIR]).reshape(4, -1) * gain
    assert (order_of_four(hazy), order_of_four(hazy[[2, 1, 0, 3]])) == (RGBN, BGRN)


@pytest.mark.parametrize("stack", [(NIR, RED, GREEN, BLUE), (RED, NIR), (RED, RED, RED, NIR)])
def test_unnamed_bands_that_the_pixels_do_not_explain_are_asked_for(add_scene, stack):
    with pytest.raises(Refusal, match="Give `bands`"):
        add_scene({"2020.tif": image(*stack)})


@pytest.mark.parametrize(("count", "red", "nir"), [(10, 3, 7), (11, 4, 8), (12, 4, 8), (13, 4, 8)])
def test_an_unnamed_sentinel_2_stack_is_guessed_and_says_so(add_scene, count, red, nir):
    places = [f"b{index + 1}" for index in range(count)]
    scene = add_scene({"2020.tif": image(*[RED] * count, names=places)})
    assert (indexes(scene)["red"], indexes(scene)["nir"]) == (red, nir)
    assert f"red is band {red}" in scene.assumptions[0]


def test_an_unnamed_stack_with_landsats_pixel_size_is_not_taken_for_sentinel_2(add_scene):
    with pytest.raises(Refusal, match="Give `bands`"):
        add_scene({"2020.tif": image(*[RED] * 11, transform=GRID @ Affine.scale(3))})


def test_scene_classes_at_the_end_of_a_stack_are_not_counted_as_a_band(add_scene):
    scene = add_scene({"2020.tif": image(*[RED] * 10, CLASSES)})
    assert (indexes(scene)["red"], scene.cloud_band.index) == (3, 11)


def test_nir_tagged_as_alpha_is_nir_and_zero_is_a_value(add_scene):
    scene = add_scene({"m_3311705_ne_11_060_20200512.tif": image(*PHOTO, colours=RGBA)})
    assert (scene.sensor, scene.level) == ("NAIP", "uncalibrated")
    assert (band(scene, "nir").index, band(scene, "nir").nodata) == (4, ())


def test_a_true_alpha_band_is_not_nir(add_scene):
    opaque = np.full_like(PHOTO[0], 255)
    scene = add_scene({"2020.tif": image(*PHOTO[:3], opaque, colours=RGBA)})
    assert indexes(scene).keys() == {"red", "green", "blue"}


@pytest.mark.parametrize("field", [" NIR, - ,Red ", "nir08 - red", "B8;-;B04", '["nir","-","red"]'])
def test_the_users_bands_beat_the_files(add_scene, field):
    files = {"S2_2020.tif": image(NIR, GREEN, RED, names=("red", "green", "nir"))}
    assert indexes(add_scene(files, bands=field)) == {"nir": 1, "red": 3}


def test_the_users_bands_follow_upload_order_and_leave_out_masks(add_scene, pixels):
    files = {"z.tif": image(RED), "SCL.tif": image(CLASSES), "a.tif": image(NIR)}
    scene = add_scene(files, bands="red,nir", acquired="2020")
    assert np.array_equal(pixels(scene, "red"), RED)
    assert scene.cloud_band.scheme == "scl"


def test_the_user_can_name_a_mask_inside_a_stack(add_scene):
    scene = add_scene({"2020.tif": image(RED, CLASSES, NIR)}, bands="red,scl,nir")
    assert (scene.cloud_band.scheme, scene.cloud_band.index) == ("scl", 2)


@pytest.mark.parametrize(
    ("field", "cause"),
    [("red", "lists 1"), ("red,red", "twice"), ("red,mauve", "mauve"), ("-,-", "No band")],
)
def test_a_faulty_list_of_bands_is_explained(add_scene, field, cause):
    with pytest.raises(Refusal, match=cause):
        add_scene({"2020.tif": red_and_nir()}, bands=field)


def test_a_mask_with_other_codes_is_left_out_and_says_so(add_scene):
    scene = add_scene({"2020.tif": red_and_nir(), "Fmask.tif": image(CLASSES * 16)})
    assert scene.cloud_band is None
    assert "FMASK band was not used" in scene.assumptions[-1]


def test_two_files_of_one_band_are_refused(add_scene):
    with pytest.raises(Refusal, match="one scene at a time"):
        add_scene({"a.tif": red_and_nir(), "b.tif": red_and_nir(RED + 1)}, acquired="2020")


def test_files_of_two_places_are_refused(add_scene):
    elsewhere = image(NIR, transform=GRID @ Affine.translation(45, 0))
    with pytest.raises(Refusal, match="different places"):
        add_scene({"red.tif": image(RED), "nir.tif": elsewhere}, acquired="2020")


@pytest.mark.parametrize(
    "files",
    [
        {"1.tif": image(CLASSES), "2.tif": image(RED), "3.tif": image(NIR)},
        {"1.tif": image(RED, NIR, CLASSES)},
    ],
)
def test_unnamed_scene_classes_may_be_left_out_of_the_users_bands(add_scene, pixels, files):
    scene = add_scene(files, bands="red,nir", acquired="2020")
    assert np.array_equal(pixels(scene, "red"), RED)
    assert (scene.cloud_band.scheme, "taken to be SCL" in scene.assumptions[0]) == ("scl", True)


def test_an_unnamed_mask_of_another_kind_is_not_taken_for_scene_classes(add_scene):
    fmask = np.where(RED > 1000, CLASSES, 0)
    with pytest.raises(Refusal, match="lists 2"):
        add_scene({"2020.tif": image(RED, NIR, fmask)}, bands="red,nir")


def test_a_mask_alone_is_refused_for_what_it_is(add_scene):
    with pytest.raises(Refusal, match="only masks"):
        add_scene({"2020_SCL.tif": image(CLASSES)})


def test_a_bands_own_name_beats_the_alpha_tag(add_scene):
    white = np.full_like(PHOTO[0], 255)
    assert "nir" in indexes(add_scene({"2020.tif": image(*PHOTO[:3], white, names=RGBN)}))


def test_an_order_in_the_name_beats_the_colours_that_any_8_bit_file_gets(add_scene):
    assert indexes(add_scene({"2020_bgrn.tif": image(*PHOTO, colours=RGBA)}))["red"] == 3
