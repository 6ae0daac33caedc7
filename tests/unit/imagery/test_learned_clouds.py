"""What is made of a cloud model's map. The real model runs in tests/integration/inference."""

from uuid import uuid4

import numpy as np
import pytest
from affine import Affine

from fieldnote.common.contracts.evidence import Measurement, ModelUse, Obstacle
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.runs import Output
from fieldnote.common.vocabulary import cloud_models
from fieldnote.imagery.legend import DECREASE, UNSEEN
from fieldnote.imagery.measure import Task
from tests.unit.imagery.land import (
    CLOUD,
    FOREST,
    SCORCHED,
    SHADED_FOREST,
    WATER,
    ground,
    pixel_box,
)

THIRTY_METRES = Affine(30, 0, 500_000, 0, -30, 5_000_000)
CARD = ModelCard(
    name=cloud_models.model_name("l2a", 4),
    digest="0" * 64,
    origin="installed",
    classes=cloud_models.CLASSES,
    output="classes",
    bands=cloud_models.BANDS,
    finest_m=1,
    coarsest_m=40,
)
# The likeliest class, and the map of each.
CLEAR, SURE, UNSURE, SHADE = (1, 255, 0, 0), (2, 0, 255, 0), (2, 55, 200, 0), (3, 0, 0, 255)
WEST, NEAR, FAR = np.s_[5:15, 5:15], np.s_[5:15, 60:70], np.s_[5:15, 200:210]


def task_for(land, before, after, region=None):
    shape = {"transform": THIRTY_METRES, "resolution_m": 30, "bands": cloud_models.BANDS}
    scenes = [
        land.scene(pixels[..., [0, 1, 1, 2]], day, **shape)
        for pixels, day in ((before, "2020-07-01"), (after, "2021-07-01"))
    ]
    measurement = Measurement(
        analysis="change",
        target="vegetation",
        scene_ids=[scene.id for scene in scenes],
        threshold=0.2,
        min_index=0.3,
        min_patch_ha=0,
        method_version=1,
        models=[CARD],
    )
    return Task(uuid4(), measurement, scenes, region, land.store, lambda _: None)


def measure(land, *places, size=(20, 220)):
    """Forest on the first date. Each place has its later cover, and the model's verdict."""
    after, maps = ground(size=size), np.full((2, *size, 4), CLEAR, np.uint8)
    for where, cover, verdict in places:
        after[where], maps[1][where] = cover, verdict
    task = task_for(land, ground(size=size), after)
    uses = [ModelUse(name=CARD.name, hash="", provider="")]
    outputs = [
        Output(run=run, uses=uses, maps=land.raster(verdicts, transform=THIRTY_METRES))
        for run, verdicts in zip(task.prepare(uuid4()), maps, strict=True)
    ]
    return task.measure(outputs)


def test_a_sure_bright_cloud_is_left_out_with_a_margin_and_the_warning_names_the_model(land):
    evidence = measure(land, (WEST, CLOUD, SURE))
    assert (land.classes(evidence) == UNSEEN).sum() == 12 * 12
    assert evidence.warnings == (
        "The cloud model rules out 3% of the area on 2021-07-01.",
        "There is no cloud band for 2020-07-01 or 2021-07-01, so clouds were checked by a model.",
    )


@pytest.mark.parametrize(
    ("where", "cover", "verdict"),
    [
        (WEST, (1500, 2500, 3000), UNSURE),
        (WEST, SCORCHED, SURE),
        (np.s_[5:7, 5:7], CLOUD, SURE),
        (WEST, SCORCHED, SHADE),
    ],
    ids=["dry field", "dark ground", "white roof", "shadow of no cloud"],
)
def test_marks_hide_no_change_unless_a_solid_bright_cloud_is_sure(land, where, cover, verdict):
    assert (land.classes(measure(land, (where, cover, verdict)))[where] == DECREASE).all()


@pytest.mark.parametrize(
    ("where", "cover", "fate"),
    [(NEAR, SHADED_FOREST, UNSEEN), (NEAR, WATER, DECREASE), (FAR, SCORCHED, DECREASE)],
)
def test_a_shadow_lies_near_its_cloud_and_never_turns_forest_to_water(land, where, cover, fate):
    evidence = measure(land, (WEST, CLOUD, SURE), (where, cover, SHADE))
    assert (land.classes(evidence)[where] == fate).all()


def test_a_cloud_vouches_for_a_shadow_in_the_next_window(land):
    cloud, shadow = np.s_[5:15, 1000:1010], np.s_[5:15, 1040:1050]
    evidence = measure(land, (cloud, CLOUD, SURE), (shadow, FOREST, SHADE), size=(20, 1100))
    assert (land.classes(evidence)[shadow] == UNSEEN).all()


def test_a_wholly_clouded_scene_is_refused_and_named(land):
    refusal = measure(land, (np.s_[:], CLOUD, SURE))
    assert isinstance(refusal, Obstacle)
    assert (refusal.kind, len(refusal.scene_ids)) == ("cloud", 1)


def test_the_model_sees_kilometres_around_a_small_region(land):
    plot = land.region(pixel_box(200, 200, 204, 204, transform=THIRTY_METRES))
    forest = ground(size=(400, 400))
    for run in task_for(land, forest, forest, plot).prepare(uuid4()):
        assert 200 <= run.picture.grid.width <= 210
