import numpy as np
import pytest
from affine import Affine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import ndimage

from fieldnote.imagery.survey import survey
from tests.unit.imagery.land import TEN_METRES, billowing

BANDS = "blue", "green", "red", "nir", "swir16", "swir22"
MEADOW = 300, 600, 400, 3500, 1700, 800
LAKE = 500, 600, 400, 200, 100, 80
SILT = 1100, 1300, 1200, 900, 300, 200
CHAR = 350, 450, 500, 900, 1700, 1900
CLOUD = 6000, 5900, 5800, 6200, 5000, 4000
SHADE = 200, 220, 150, 900, 400, 200
PAIRS = {
    "water": ("green", "nir"),
    "burn": ("nir", "swir22"),
    "built_up": ("swir16", "nir"),
    "moisture": ("nir", "swir16"),
}
PATCH = np.s_[10:20, 10:20]


def meadow(cover=MEADOW, where=PATCH):
    pixels = np.full((60, 60, 6), MEADOW, np.uint16)
    pixels[where] = cover
    return pixels


def change(land, target, after, before=None, *, fields=(), **rules):
    first = land.scene(meadow() if before is None else before, bands=BANDS)
    second = land.scene(after, "2020-07-20", bands=BANDS, **dict(fields))
    return land.analyse("change", target, first, second, **rules)


def flagged(code, where=PATCH):
    flags = np.full((60, 60), 4)
    flags[where] = code
    return {"flags": flags}


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(PAIRS)),
    st.integers(0, 2**16),
    st.floats(0.05, 0.8),
    st.floats(-1, 0.5),
    st.sampled_from([0, 0.03]),
)
def test_every_index_changes_as_plain_numpy_says(land, target, seed, threshold, floor, least):
    pixels = np.random.default_rng(seed).integers(1, 5000, (2, 24, 24, 2), np.uint16)
    high, low = np.moveaxis(pixels.astype(float), 3, 0)
    before, after = (high - low) / (high + low)
    scenes = [
        land.scene(each, f"202{n}-07-01", bands=PAIRS[target]) for n, each in enumerate(pixels)
    ]
    found = land.analyse(
        "change", target, *scenes, threshold=threshold + 1e-9, min_index=floor + 1e-9,
        min_patch_ha=least,
    )  # fmt: skip
    for way, moved in (("decrease", before - after), ("increase", after - before)):
        counted = (moved >= threshold + 1e-9) & (np.maximum(before, after) >= floor + 1e-9)
        sizes = np.bincount(ndimage.label(counted)[0].ravel())[1:]
        sizes = sizes[sizes >= round(100 * least)]
        assert found.measures[f"{way}_patches"] == len(sizes)
        assert found.measures[f"{way}_ha"] == pytest.approx(sizes.sum() / 100)
        codes = [kind.code for kind in found.legend if kind.direction == way]
        assert np.isin(land.classes(found), codes).sum() == sizes.sum()


def test_a_flood_is_new_water_and_not_a_lake_or_a_wetter_field(land):
    before = meadow(SILT, np.s_[40:50, 40:50])
    after = meadow(SILT)
    after[40:50, 40:50], after[25:30, :10, 3] = LAKE, 1000
    measures = change(land, "water", after, before).measures
    assert (measures["flooded_ha"], measures["wetter_ha"], measures["increase_ha"]) == (1, 1, 2)
    assert (measures["water_before_ha"], measures["water_after_ha"]) == (1, 2)


def test_a_tie_of_green_and_nir_is_no_water(land):
    scene = land.scene(meadow((900,) * 6), bands=BANDS)
    assert land.analyse("state", "water", scene).measures["area_ha"] == 0


def test_water_that_is_black_in_nir_is_kept(land):
    stored = meadow() + 1000
    stored[PATCH] = 1300, 1300, 1100, 960, 990, 990
    measures = land.analyse("state", "water", land.scene(stored, bands=BANDS, offset=-0.1)).measures
    assert (measures["area_ha"], measures["dropped_pixels"]) == (1, 0)


def test_burnt_ground_is_where_the_index_is_low(land):
    scene = land.scene(meadow(CHAR), bands=BANDS)
    assert land.analyse("state", "burn", scene).measures["area_ha"] == 1


def test_a_scar_is_one_patch_of_several_severities(land):
    after, before = meadow(), (3500 - 800) / (3500 + 800)
    for row, fall in enumerate((0.22, 0.3, 0.5, 0.9)):
        nbr = before - fall
        after[10 + row, 10 : 11 + row, 5] = 3500 * (1 - nbr) / (1 + nbr)
    found = change(land, "burn", after, min_patch_ha=0.1)
    grades = "low", "moderate_low", "moderate_high", "high"
    assert [found.measures[f"{g}_severity_ha"] for g in grades] == [0.01, 0.02, 0.03, 0.04]
    assert [(patch.label, patch.area_ha) for patch in found.patches] == [("decrease", 0.1)]


@pytest.mark.parametrize(
    ("target", "cover", "code", "hectares"),
    [
        ("water", SILT, 2, 1),
        ("water", SILT, 7, 1),
        ("water", SILT, 3, 0),
        ("water", CLOUD, 7, 0),
        ("burn", CHAR, 2, 1),
        ("burn", CHAR, 3, 1),
        ("burn", CHAR, 9, 0),
        ("burn", SHADE, 3, 0),
        ("vegetation", CHAR, 2, 0),
    ],
)
def test_scl_does_not_hide_the_dark_ground_that_is_looked_for(land, target, cover, code, hectares):
    measures = change(land, target, meadow(cover), fields=flagged(code)).measures
    assert measures["decrease_ha"] + measures["increase_ha"] == hectares
    assert measures["valid_ha"] == 35 + hectares


def test_a_cloud_does_not_spread_over_the_silty_flood_beside_it(land):
    after = meadow(SILT, np.s_[:, 25:])
    after[:, :25] = CLOUD
    measures = change(land, "water", billowing(after)).measures
    assert measures["flooded_ha"] > 0.75 * 21
    assert measures["valid_ha"] <= 21


def test_a_survey_sees_how_much_is_water(land):
    scene = land.scene(meadow(SILT, np.s_[:15]), bands=BANDS, **flagged(7, np.s_[:15]))
    sight = survey(scene, None, ("nir", "green"), True, land.store)
    assert (sight.clear, sight.positive) == (1, 0.25)


@pytest.mark.parametrize("target", ["burn", "built_up", "moisture"])
def test_a_scene_with_no_swir_is_refused_with_what_it_can_show(land, target):
    obstacle = land.analyse("state", target, land.scene(meadow()[..., :4], bands=BANDS[:4]))
    assert obstacle.kind == "missing_band"
    assert "has no swir" in obstacle.detail
    assert not obstacle.detail.endswith("band.")


def test_coarser_swir_is_read_onto_the_grid_of_nir_and_said(land):
    fine = land.scene(meadow(CHAR), bands=BANDS)
    coarse = land.scene(meadow(CHAR)[::2, ::2], bands=BANDS, transform=TEN_METRES @ Affine.scale(2))
    scene = fine.model_copy(update={"bands": (*fine.bands[:4], *coarse.bands[4:])})
    found = land.analyse("state", "burn", scene)
    assert (found.measures["area_ha"], found.inputs.grid.resolution_m) == (
        1,
        pytest.approx(10, 0.01),
    )
    assert any("swir22 band has pixels of 20 m" in warning for warning in found.warnings)
