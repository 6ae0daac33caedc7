from uuid import uuid4

import pytest

from fieldnote.common.contracts.catalogue import Band, CloudBand, Scene, Sight
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary import cloud_models
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router.choice import Candidate, choose_pair
from fieldnote.router.needs import Needs, find_teams
from tests.unit.imagery.land import shipped_cards

RGB = "red", "green", "blue"
FOUR, SIX = (*RGB, "nir"), (*RGB, "nir", "swir16", "swir22")


def scene(resolution_m, day="2020-07-01", bands=RGB, **fields):
    return Scene(
        id=uuid4(),
        name="",
        acquired=day,
        date_precision="day",
        bands=[Band(name=name, file="", index=1, scale=1, offset=0) for name in bands],
        bounds=(0, 0, 1, 1),
        resolution_m=resolution_m,
        **{"level": "surface"} | fields,
    )


def card(name, **fields):
    usual = {"origin": "added", "classes": ["buildings"], "output": "boxes", "bands": RGB}
    return ModelCard(name=name, digest=name, finest_m=0.01, coarsest_m=0.3, **usual | fields)


def needs(analysis, target, *own):
    row = analysis_of(analysis, target)
    return Needs(row, find_teams(row, target, [*own, *shipped_cards()]) or [()])


def names(team):
    return [model.name for model in team]


def pair(target, *scenes):
    clear = [Candidate(each, Sight(scene_id=each.id, covered=1, clear=1)) for each in scenes]
    request = ImageryRequest(analysis="change", target=target)
    return choose_pair(request, clear, needs("change", target).mismatch)


@pytest.mark.parametrize(("resolution_m", "suits"), [(0.3, True), (1.02, True), (10, False)])
def test_only_fine_scenes_suit_a_count_of_buildings(resolution_m, suits):
    assert needs("detect", "buildings").suit(scene(resolution_m)) == suits


@pytest.mark.parametrize(
    ("sizes_m", "team"),
    [
        ([0.5], ["landcover-fine", "buildings"]),
        ([3], ["landcover-fine"]),
        ([10], ["landcover"]),
        ([0.5, 0.6], ["landcover-fine", "buildings"]),
        ([0.5, 10], ["landcover"]),
    ],
)
def test_land_cover_takes_the_finest_models_that_suit_every_scene(sizes_m, team):
    assert names(needs("landcover", None).team_for(list(map(scene, sizes_m)))) == team


def test_scenes_that_each_suit_another_team_do_not_suit_together():
    cover, drone, satellite = needs("change", "landcover"), scene(0.05), scene(10)
    assert [cover.suit(drone), cover.suit(satellite)] == [True, True]
    assert not cover.suit(drone, satellite)


@pytest.mark.parametrize(("eight_bit", "suits"), [(True, True), (False, False)])
def test_a_model_of_reflectance_takes_a_picture_but_no_raw_counts(eight_bit, suits):
    raw = scene(10, level="uncalibrated", eight_bit=eight_bit)
    assert needs("landcover", None).suit(raw) == suits


@pytest.mark.parametrize(
    ("target", "usual_m", "odd_m"), [("any", 10, 0.5), ("buildings", 0.3, 1), ("landcover", 10, 1)]
)
def test_a_pair_of_like_pixels_beats_a_later_mixed_one(target, usual_m, odd_m):
    alike = [scene(usual_m, "2017-07-01"), scene(usual_m, "2018-07-20")]
    assert pair(target, *alike, scene(odd_m, "2019-07-01")) == alike


def test_a_mixed_pair_is_better_than_none():
    mixed = [scene(10, "2018-07-01"), scene(0.5, "2019-07-01")]
    assert pair("any", *mixed) == mixed


@pytest.mark.parametrize(("target", "latest_m"), [("vegetation", 30), ("any", 12)])
def test_pixel_size_does_not_count_for_an_index_or_when_it_is_near(target, latest_m):
    scenes = [scene(10, "2017-07-01"), scene(10, "2018-07-01"), scene(latest_m, "2019-07-01")]
    assert pair(target, *scenes) == scenes[1:]


@pytest.mark.parametrize(
    ("own", "resolution_m", "chosen"),
    [({}, 0.2, "mine"), ({}, 0.6, "buildings"), ({"bands": FOUR}, 0.2, "buildings")],
)
def test_a_user_s_model_comes_first_where_it_suits(own, resolution_m, chosen):
    counting = needs("detect", "buildings", card("mine", **own))
    assert names(counting.team_for([scene(resolution_m)])) == [chosen]


def test_if_no_model_suits_the_one_that_comes_nearest_is_refused():
    counting = needs("detect", "buildings", card("mine"))
    assert names(counting.team_for([scene(10)])) == ["buildings"]


@pytest.mark.parametrize("target", ["water", "background", "clouds", "ships"])
def test_only_a_detector_s_own_classes_can_be_counted(target):
    cards = [card("mine", classes=["background", "kilns"]), *shipped_cards(), *CLOUD_CARDS]
    assert not find_teams(analysis_of("detect", target), target, cards)


CLOUD_CARDS = [
    card(
        cloud_models.model_name(level, len(bands)),
        origin="installed",
        classes=cloud_models.CLASSES,
        output="classes",
        bands=bands,
    )
    for level in ("l1c", "l2a")
    for bands in (FOUR, SIX)
]


@pytest.mark.parametrize(
    ("shown", "variant"),
    [
        (scene(10, bands=FOUR), "4b-l2a"),
        (scene(10, bands=SIX[:5]), "4b-l2a"),
        (scene(30, bands=SIX), "6b-l2a"),
        (scene(30, bands=SIX, level="top_of_atmosphere"), "6b-l1c"),
        (scene(10, bands=FOUR, level="unknown"), "4b-l1c"),
        (scene(10, bands=FOUR, level="uncalibrated"), None),
        (scene(10, bands=FOUR, cloud_band=CloudBand(scheme="scl", file="", index=1)), None),
        (scene(10), None),
        (scene(0.6, bands=FOUR), None),
        (scene(250, bands=FOUR), None),
    ],
)
def test_a_scene_with_no_cloud_band_gets_the_cloud_model_of_its_level_and_bands(shown, variant):
    found = cloud_models.cloud_model_for(shown, CLOUD_CARDS)
    assert (found and found.name.removeprefix("ukis-csmask-")) == variant
