import numpy as np
import pytest
from affine import Affine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import ndimage

from fieldnote.imagery.clouds import widen
from fieldnote.imagery.forest.neighbours import mean_near
from tests.unit.imagery.land import (
    CLOUD,
    MUDDY_WATER,
    SOIL,
    TEN_METRES,
    ground,
    pixel_box,
    with_patch,
)

CROWNS, MAIZE, HERBS, VEILED = (
    (200, 180, 2700),
    (250, 270, 4200),
    (300, 380, 4500),
    (650, 620, 2300),
)
CLEARING, FIELD = np.s_[20:30, 10:20], np.s_[20:40, 40:60]


def countryside(*changes):
    """A wood in the west. In the east, stubble around one green field that touches it."""
    noise = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=(80, 80)), 0.8)
    pixels = ground(SOIL, (80, 80)).astype(float)
    pixels[:, :40] = np.multiply(CROWNS, np.exp(0.4 * noise[:, :40, None]))
    pixels[FIELD] = MAIZE
    for where, cover in changes:
        pixels[where] = cover
    return (pixels * (1 + np.arange(80)[:, None, None] / 2000)).astype(np.uint16)


def loss(land, *later, days=("2021-07-01", "2021-07-20"), region=None, **fields):
    scenes = [land.scene(p, day, **fields) for p, day in zip(later, days, strict=False)]
    return land.analyse("change", "forest", land.scene(countryside()), *scenes, region=region)


FELLED = countryside((CLEARING, SOIL))


def test_a_felling_is_a_provisional_loss_and_a_harvest_is_none(land):
    measures = loss(land, countryside((CLEARING, SOIL), (FIELD, SOIL))).measures
    assert (measures["decrease_ha"], measures["provisional_ha"]) == (1, 1)
    assert (measures["confirmed_ha"], measures["other_decrease_ha"]) == (0, 4)
    assert measures["forest_ha"] == pytest.approx(32, 0.05)


def test_the_forest_of_one_date_leaves_out_a_crop_as_green(land):
    found = land.analyse("state", "forest", land.scene(countryside()))
    assert found.measures["area_ha"] == pytest.approx(32, 0.05)


@pytest.mark.parametrize(
    ("third", "day", "confirmed", "provisional", "recovered"),
    [
        (FELLED, "2021-07-20", 1, 0, 0),
        (countryside(), "2021-07-20", 0, 0, 1),
        (countryside(), "2022-07-01", 0, 0, 1),
        (countryside((CLEARING, HERBS)), "2022-07-01", 1, 0, 0),
        (FELLED, "2022-01-10", 0, 1, 0),
        (FELLED, "2021-07-01", 0, 1, 0),
    ],
    ids=["still bare", "a passing dip", "as it was", "herbs", "winter", "the same day"],
)
def test_a_further_date_confirms_only_what_lasts(
    land, third, day, confirmed, provisional, recovered
):
    measures = loss(land, FELLED, third, days=("2021-07-01", day)).measures
    found = [measures[f"{name}_ha"] for name in ("confirmed", "provisional", "recovered")]
    assert found == pytest.approx([confirmed, provisional, recovered], abs=0.05)
    assert measures["decrease_ha"] == pytest.approx(found[0] + found[1])


def test_cloud_or_a_smaller_scene_on_the_further_date_takes_no_loss_away(land):
    flags = np.full((25, 80), 4)
    flags[:, :15] = 9
    third = land.scene(
        countryside((CLEARING, SOIL), (np.s_[:, :15], CLOUD))[:25], "2021-07-20", flags=flags
    )
    scenes = land.scene(countryside()), land.scene(FELLED, "2021-07-01"), third
    measures = land.analyse("change", "forest", *scenes).measures
    assert (measures["decrease_ha"], measures["valid_ha"]) == (1, 64)
    assert measures["confirmed_ha"] <= 0.25


def test_a_loss_is_not_measured_across_seasons(land):
    assert loss(land, FELLED, days=["2020-11-20"]).kind == "season"


def test_the_season_is_no_obstacle_where_no_forest_was_lost(land):
    found = loss(land, countryside((FIELD, SOIL)), days=["2020-11-20"])
    assert found.measures["decrease_ha"] == 0


@pytest.mark.parametrize("cover", [MUDDY_WATER, VEILED])
def test_forest_under_water_or_haze_is_not_lost(land, cover):
    measures = loss(land, countryside((CLEARING, cover))).measures
    assert measures["decrease_ha"] == 0
    assert measures["obscured_ha"] > 0.9


def test_crowns_that_stand_in_a_flood_are_lost_only_if_a_further_date_says_so(land):
    half_drowned = np.add(CROWNS, MUDDY_WATER) // 2
    flood = countryside((np.s_[30:50, 10:20], MUDDY_WATER), (CLEARING, half_drowned))
    assert loss(land, countryside((CLEARING, half_drowned))).measures["decrease_ha"] == 1
    assert loss(land, flood).measures["decrease_ha"] == 0
    assert loss(land, flood, FELLED).measures["confirmed_ha"] == 1


@given(st.integers(0, 99), st.integers(1, 12), st.integers(1, 12), st.integers(0, 9))
@settings(deadline=None)
def test_neighbourhoods_agree_with_scipy(seed, height, width, reach):
    chance, side = np.random.default_rng(seed), 2 * reach + 1
    values, known = chance.random((height, width)), chance.random((height, width)) < 0.2
    total, count = (
        ndimage.correlate(each, np.ones((side, side)), mode="constant")
        for each in (values * known, 1.0 * known)
    )
    assert mean_near(values, known, side) == pytest.approx(total / count.clip(1), abs=1e-6)
    assert (widen(known, reach) == (count > 0)).all()


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 45), st.integers(0, 25), st.integers(3, 30))
def test_a_region_cuts_the_map_and_does_not_change_it(land, left, top, side):
    after = countryside((CLEARING, SOIL), (FIELD, SOIL))
    whole = land.classes(loss(land, after))[top : top + side, left : left + side]
    part = loss(land, after, region=land.region(pixel_box(left, top, left + side, top + side)))
    assert part.measures["decrease_ha"] == pytest.approx((whole == 3).sum() / 100)


def test_fine_pixels_are_judged_at_the_scale_of_a_stand(land):
    fields = {"transform": TEN_METRES @ Affine.scale(0.2), "resolution_m": 2}
    pixels = countryside(), countryside((CLEARING, SOIL), (FIELD, SOIL))
    scenes = [
        land.scene(each.repeat(5, 0).repeat(5, 1), f"202{n}-07-01", **fields)
        for n, each in enumerate(pixels)
    ]
    assert land.analyse("change", "forest", *scenes).measures["decrease_ha"] == pytest.approx(1)


def test_with_no_texture_at_all_colour_decides(land):
    scenes = land.scene(ground()), land.scene(with_patch(SOIL), "2021-07-01")
    assert land.analyse("change", "forest", *scenes).measures["decrease_ha"] == 1
