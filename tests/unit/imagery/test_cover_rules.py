import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from fieldnote.imagery.cover.rules import COARSE, FINE, coarse_cover, fine_cover
from fieldnote.imagery.cover.shifts import compare
from fieldnote.imagery.cover.spectra import Spectrum
from tests.unit.imagery.covers import (
    ASPHALT,
    BANDS,
    BURNT,
    CONIFERS,
    CROP,
    FLOOD,
    FOREST,
    HAZE,
    LAKE,
    SAND,
    SHADE,
    SOIL,
    STUMPS,
    field,
)
from tests.unit.imagery.land import billowing

MIDDLE = 30, 30


def spectrum(pixels, bands=4, calibrated=True):
    planes = np.moveaxis(pixels, 2, 0).astype(np.float32) / 10_000
    return Spectrum(**dict(zip(BANDS[:bands], planes, strict=False)), calibrated=calibrated)


def saying(classes, name):
    """A model that is sure of `name`, which is one for all pixels or one for each."""
    return {each: np.full((64, 64), np.asarray(name) == each, np.float32) for each in classes}


def coarse(pixels, model_says, bands=4):
    return coarse_cover(saying(COARSE[:5], model_says), spectrum(pixels, bands), 10)


def fine(pixels, model_says, roofs=None, **options):
    return fine_cover(saying(FINE, model_says), roofs, spectrum(pixels, **options), 0.5)


def name_at(look, place=MIDDLE):
    return list(look.chances)[look.likeliest[place]]


def changes(before, after, pixel_m=10):
    shifts, names = compare(before, after, pixel_m), list(before.chances)
    pairs = set(zip(shifts.before.flat, shifts.after.flat, strict=True))
    return {(names[old], names[new]) for old, new in pairs if old != new}


@pytest.mark.parametrize("haze", [0, HAZE], ids=["surface", "top of atmosphere"])
@pytest.mark.parametrize("bands", [4, 6])
@pytest.mark.parametrize(
    ("cover", "model_says", "expected"),
    [
        (FLOOD, "crops", "water"),
        (LAKE, "trees", "water"),
        (FOREST, "water", "trees"),
        (CONIFERS, "grass", "trees"),
        (SOIL, "crops", "bare"),
        (SAND, "water", "bare"),
        (CROP, "crops", "crops"),
        (CROP, "grass", "grass"),
        (ASPHALT, "built", "built"),
    ],
)
def test_infrared_overrules_the_model_only_where_it_is_plain(
    cover, model_says, expected, bands, haze
):
    assert name_at(coarse(billowing(field(np.add(cover, haze))), model_says, bands)) == expected


@pytest.mark.parametrize(("cover", "expected"), [(SAND, "bare"), (SOIL, "crops")])
def test_without_nir_sand_is_bare_but_a_ploughed_field_is_not(cover, expected):
    assert name_at(coarse(billowing(field(cover)), "crops", bands=3)) == expected


def test_swir_tells_burnt_ground_from_thin_vegetation():
    assert name_at(coarse(field(BURNT), "grass", bands=6)) == "bare"
    assert name_at(coarse(field(BURNT), "grass", bands=4)) != "bare"


def test_a_gap_in_a_forest_is_no_field():
    gap = np.s_[27:33, 27:33]
    model_says = np.full((64, 64), "trees")
    model_says[gap] = "crops"
    assert name_at(coarse(field(FOREST, STUMPS, gap), model_says)) == "grass"


@pytest.mark.parametrize(("width", "expected"), [(3, "built"), (12, "water")])
def test_in_a_town_a_shaded_street_is_not_a_river(width, expected):
    pixels = field(ASPHALT, SHADE, np.s_[29 : 29 + width])
    assert name_at(coarse(pixels, "built")) == expected


@pytest.mark.parametrize(("width", "expected"), [(8, "bare"), (30, "water")])
def test_up_close_a_narrow_shadow_is_not_a_pond(width, expected):
    assert name_at(fine(field(SOIL, SHADE, np.s_[26 : 26 + width]), "bare")) == expected


def test_a_cameras_asphalt_is_not_water_though_its_ndwi_is_high():
    camera_asphalt = 900, 950, 900, 450, 0, 0
    assert name_at(fine(field(camera_asphalt), "roads", calibrated=False)) == "roads"


@pytest.mark.parametrize(
    ("cover", "model_says", "expected"), [(CROP, "bare", True), (SOIL, "vegetation", False)]
)
def test_up_close_ndvi_settles_what_the_model_is_unsure_of(cover, model_says, expected):
    model = {name: chance * 0.7 + 0.06 for name, chance in saying(FINE, model_says).items()}
    look = fine_cover(model, None, spectrum(field(cover)), 0.5)
    assert (name_at(look) == "vegetation") == expected


@pytest.mark.parametrize(("roof", "expected"), [(0, "roads"), (1, "buildings")])
def test_the_building_model_settles_roof_or_paving(roof, expected):
    roads, buildings = saying(FINE, "roads"), saying(FINE, "buildings")
    model = {name: 0.7 * roads[name] + 0.3 * buildings[name] for name in FINE}
    roofs = np.full((64, 64), roof, np.float32)
    seen = spectrum(billowing(field(ASPHALT)))
    assert name_at(fine_cover(model, roofs, seen, 0.5)) == expected


def test_a_building_that_the_building_model_misses_stays_one():
    model = {name: chance * 0.1 + 0.18 for name, chance in saying(FINE, "buildings").items()}
    look = fine_cover(model, np.zeros((64, 64), np.float32), spectrum(billowing(field(SOIL))), 1)
    assert name_at(look) == "buildings"


@pytest.mark.parametrize(("cover", "expected"), [(SOIL, "bare"), (STUMPS, "vegetation")])
def test_without_nir_a_light_brown_track_is_not_vegetation(cover, expected):
    assert name_at(fine(billowing(field(cover)), "vegetation", bands=3)) == expected


@pytest.mark.parametrize(("textured", "expected"), [(False, "built"), (True, "bare")])
def test_flat_grey_is_paved_but_grey_rock_is_not(textured, expected):
    pixels = billowing(field(ASPHALT)) if textured else field(ASPHALT)
    assert name_at(coarse(pixels, "grass")) == expected


def test_the_model_changing_its_mind_is_no_change():
    assert not changes(*(coarse(billowing(field(ASPHALT)), says) for says in ("built", "crops")))


def test_a_field_in_shadow_has_not_become_a_forest():
    lit, dimmed = coarse(field(CROP), "crops"), coarse(field(CROP) // 2, "trees")
    assert name_at(dimmed) == "trees"
    assert not changes(lit, dimmed)


def test_a_harvest_is_seasonal():
    green, harvested = coarse(field(CROP), "crops"), coarse(field(SOIL), "crops")
    assert not changes(green, harvested)
    assert compare(green, harvested, 10).seasonal.all()


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [(SAND, CROP, ("bare", "crops")), (CROP, BURNT, ("crops", "bare"))],
)
def test_a_farmed_desert_and_a_burnt_field_are_no_harvest(before, after, expected):
    looks = (coarse(field(cover), "crops", bands=6) for cover in (before, after))
    assert changes(*looks) == {expected}


@pytest.mark.parametrize(("moved", "expected"), [(1, set()), (4, {("trees", "water")})])
def test_a_shore_must_move_by_more_than_a_pixel(moved, expected):
    looks = (coarse(field(FOREST, LAKE, np.s_[:rows]), "trees") for rows in (30, 30 + moved))
    assert changes(*looks) == expected


@st.composite
def looks(draw, classes, bands):
    pixels = draw(arrays(np.uint16, (6, 6, 6), elements=st.integers(1, 12_000)))
    maps = draw(arrays(np.uint8, (5, 6, 6))).astype(np.float32)
    model = dict(zip(classes, maps / np.maximum(maps.sum(axis=0), 1), strict=False))
    seen = spectrum(pixels, bands, draw(st.booleans()))
    if classes == COARSE:
        return coarse_cover(model, seen, 10)
    return fine_cover(model, draw(st.sampled_from([None, maps[0] / 255])), seen, 2)


pairs = st.tuples(st.sampled_from([COARSE, FINE]), st.sampled_from([3, 4, 5, 6])).flatmap(
    lambda kind: st.tuples(looks(*kind), looks(*kind))
)


@given(pairs)
def test_a_pixels_chances_are_probabilities(pair):
    chances = np.array(list(pair[0].chances.values()))
    assert chances.min() >= 0
    assert np.allclose(chances.sum(axis=0), 1, atol=1e-5)


@given(pairs)
def test_swapping_the_dates_reverses_every_change(pair):
    forward, backward = compare(*pair, 10), compare(*pair[::-1], 10)
    assert np.array_equal(forward.before, backward.after)
    assert np.array_equal(forward.after, backward.before)


@given(pairs)
def test_a_date_beside_itself_keeps_its_map(pair):
    shifts = compare(pair[0], pair[0], 10)
    assert np.array_equal(shifts.before, pair[0].likeliest)
    assert np.array_equal(shifts.after, pair[0].likeliest)
