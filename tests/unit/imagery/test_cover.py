"""Land cover and its change, from scenes to evidence, with the shipped models."""

import numpy as np
import pytest

from fieldnote.imagery.cover.rules import COARSE, FINE
from fieldnote.imagery.intake.calibration import OFFSET_IN_DOUBT
from fieldnote.imagery.legend import UNSEEN
from fieldnote.imagery.site import Site
from tests.unit.imagery.covers import (
    ASPHALT,
    CROP,
    FLOOD,
    FOREST,
    LAKE,
    SAND,
    SOIL,
    field,
    scene_of,
)
from tests.unit.imagery.land import billowing, pixel_box

WHITE_ROOF, CLOUD = (5000, 5100, 5100, 5000, 0, 0), (4500, 4400, 4400, 5600, 0, 0)
THIN_CLOUD = 2200, 2100, 2000, 3600, 0, 0


def cover(land, pixels, region=None, min_patch_ha=0, **options):
    scene = scene_of(land, pixels, **options)
    return land.analyse("landcover", None, scene, region=region, min_patch_ha=min_patch_ha)


def change(land, before, after, **rules):
    scenes = scene_of(land, before), scene_of(land, after, "2021-07-01")
    return land.analyse("change", "landcover", *scenes, **rules)


def used(evidence):
    return [model.name for model in evidence.inputs.models]


@pytest.mark.parametrize("bands", [3, 4, 6])
def test_each_of_four_plain_covers_gets_its_quarter(land, bands):
    pixels = np.hstack([field(each) for each in (LAKE, FOREST, SAND, CROP)])
    evidence = cover(land, pixels, bands=bands)
    shares = [evidence.measures[f"{name}_percent"] for name in ("water", "trees", "bare", "crops")]
    assert shares == pytest.approx([25] * 4, abs=3)
    assert evidence.measures["vegetation_percent"] == pytest.approx(50, abs=3)
    assert any("Without a NIR band" in each for each in evidence.warnings) == (bands == 3)


@pytest.mark.parametrize("noise", [0, 0.03])
@pytest.mark.parametrize("bands", [3, 4])
@pytest.mark.parametrize("metres", [10, 0.5])
def test_flat_colours_are_judged_by_their_colour(land, metres, bands, noise):
    pixels = np.hstack([field(each, size=(96, 96)) for each in (LAKE, FOREST, SAND, ASPHALT)])
    pixels = pixels * np.random.default_rng(0).normal(1, noise, pixels.shape)
    measures = cover(land, pixels.astype(np.uint16), bands=bands, metres=metres).measures
    shares = [measures[f"{name}_percent"] for name in ("water", "vegetation", "bare", "built")]
    assert shares == pytest.approx([25] * 4, abs=3)


def test_a_pond_is_mapped_to_the_pixel_within_the_region(land):
    evidence = cover(land, field(FOREST, LAKE), land.region(pixel_box(0, 0, 30, 64)))
    assert evidence.measures["water_ha"] == pytest.approx(2)
    assert sum(kind.area_ha for kind in evidence.legend) == pytest.approx(30 * 0.64)


@pytest.mark.parametrize(
    ("metres", "models", "classes"),
    [
        (0.5, ["landcover-fine", "buildings"], FINE),
        (2, ["landcover-fine"], FINE),
        (5, ["landcover"], COARSE),
        (30, ["landcover"], COARSE),
    ],
)
def test_the_size_of_a_pixel_chooses_models_and_classes(land, metres, models, classes):
    evidence = cover(land, field(FOREST, LAKE, np.s_[:16]), metres=metres)
    assert used(evidence) == models
    assert tuple(kind.name for kind in evidence.legend) == classes
    assert evidence.measures["water_percent"] == pytest.approx(25, abs=1)
    assert evidence.measures["vegetation_percent"] == pytest.approx(75, abs=1)


@pytest.mark.parametrize(("white", "hidden"), [(CLOUD, True), (WHITE_ROOF, False)])
def test_a_small_cloud_is_left_out_but_a_white_roof_is_not(land, white, hidden):
    scene = scene_of(land, billowing(field(FOREST, white, np.s_[26:38, 26:38])))
    scene = scene.model_copy(update={"level": "top_of_atmosphere"})
    assert (land.analyse("landcover", None, scene).measures["unseen_percent"] > 3) == hidden


@pytest.mark.parametrize(("cloud_px", "hidden"), [(40, True), (12, False)])
def test_a_thin_cloud_is_left_out_only_near_one_too_large_for_a_roof(land, cloud_px, hidden):
    pixels = field(FOREST, THIN_CLOUD, np.s_[20:32, 130:142], size=(64, 160))
    pixels[:cloud_px, :cloud_px] = CLOUD
    scene = scene_of(land, billowing(pixels)).model_copy(update={"level": "top_of_atmosphere"})
    classes = land.classes(land.analyse("landcover", None, scene))
    assert (classes[26, 136] == UNSEEN) == hidden


def test_small_patches_count_for_no_class_when_a_least_size_is_asked(land):
    measures = cover(land, field(FOREST, LAKE), min_patch_ha=5).measures
    assert (measures["water_ha"], measures["trees_patches"]) == (0, 1)


@pytest.mark.parametrize(("least_ha", "cleared_ha"), [(0, 1), (2, 0)])
def test_the_table_leads_from_one_dates_areas_to_the_others(land, least_ha, cleared_ha):
    after = field(FOREST, FLOOD)
    after[45:55, 5:15] = SOIL
    measures = change(land, field(FOREST), after, min_patch_ha=least_ha).measures
    assert measures["trees_to_water_ha"] == measures["water_after_ha"] == pytest.approx(4)
    assert measures["trees_to_bare_ha"] == measures["bare_after_ha"] == pytest.approx(cleared_ha)
    assert measures["changed_ha"] == pytest.approx(4 + cleared_ha)
    assert measures["trees_before_ha"] == pytest.approx(measures["valid_ha"])
    assert measures["trees_after_ha"] == pytest.approx(measures["valid_ha"] - 4 - cleared_ha)


def test_noise_and_brighter_light_change_nothing(land):
    noise = np.random.default_rng(0).normal(1, 0.1, (2, 64, 64, 1))
    before, after = (field(FOREST, CROP) * noise[n] * gain for n, gain in enumerate((1, 1.15)))
    assert (
        change(land, before.astype(np.uint16), after.astype(np.uint16)).measures["changed_ha"] == 0
    )


def test_a_harvest_is_told_but_not_counted(land):
    evidence = change(land, field(CROP), field(SOIL))
    assert evidence.measures["changed_ha"] == 0
    assert any("harvest or season" in each for each in evidence.warnings)


def test_a_fine_and_a_coarse_scene_are_compared_on_the_coarse_grid(land):
    before = scene_of(land, field(FOREST, size=(320, 320)), metres=2)
    after = scene_of(land, field(FOREST, FLOOD), "2021-07-01")
    evidence = land.analyse("change", "landcover", before, after)
    assert (used(evidence), evidence.inputs.grid.resolution_m) == (["landcover"], 10)
    assert evidence.measures["trees_to_water_ha"] == pytest.approx(4)


def test_an_unstated_offset_is_refused(land):
    raised = scene_of(land, field(FOREST) + 1000, "2023-07-01")
    raised = raised.model_copy(update={"assumptions": (OFFSET_IN_DOUBT,)})
    obstacle = land.analyse("change", "landcover", scene_of(land, field(FOREST)), raised)
    assert "offset of -0.1" in obstacle.detail


@pytest.mark.parametrize("metres", [10, 2])
def test_windows_leave_no_seams(land, monkeypatch, metres):
    plots = np.random.default_rng(0).integers(5, size=(2, 12, 12)).repeat(7, 1).repeat(7, 2)
    before, after = np.array([FOREST, FOREST, CROP, LAKE, SOIL], np.uint16)[plots]
    scenes = (
        scene_of(land, before, metres=metres),
        scene_of(land, after, "2021-07-01", metres=metres),
    )
    whole = land.analyse("change", "landcover", *scenes)
    windows = Site.windows
    monkeypatch.setattr(Site, "windows", lambda site: windows(site, 32))
    cut = land.analyse("change", "landcover", *scenes)
    assert whole.measures["changed_ha"]
    assert np.array_equal(land.classes(cut), land.classes(whole))
    assert cut.measures == pytest.approx(whole.measures)
