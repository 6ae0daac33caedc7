"""The shipped models, on drawings. Their scores on real pictures come from the benchmarks."""

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from fieldnote.common.contracts.models import MANIFEST
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference.engine import Job
from fieldnote.inference.manifest import SHIPPED
from fieldnote.inference.model import CPU, Model
from fieldnote.inference.scene import Scene

RGB = ("red", "green", "blue")
NAMES = sorted(path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))
LAWN, SHADOW = (96, 120, 72), (30, 36, 34)


def drawing(ground, side=192):
    image = Image.new("RGB", (side, side), ground)
    return image, ImageDraw.Draw(image)


def photograph(image, grain=6):
    pixels = np.asarray(image, float).transpose(2, 0, 1)
    pixels = pixels + np.random.default_rng(0).normal(0, grain, pixels.shape[1:])
    return ndimage.gaussian_filter(pixels, (0, 0.6, 0.6)).clip(0, 255).astype(np.uint8)


def detect(name, pixels, resolution_m):
    return Job(Model(SHIPPED / name), Scene.of(pixels, resolution_m, RGB)).detect()


def holds_one_each(found, places):
    held = shapely.contains_xy(found.outlines[:, None], *np.transpose(places))
    return len(found) == len(places) and (held.sum(0) == 1).all() and (held.sum(1) == 1).all()


def village():
    """Two houses share a wall, and a third stands alone."""
    image, draw = drawing(LAWN)
    houses = {(30, 40): (90, 140, 205), (70, 40): (170, 180, 195), (120, 120): (200, 200, 195)}
    for x, y in houses:
        draw.rectangle((x + 4, y + 4, x + 44, y + 36), SHADOW)
    for (x, y), colour in houses.items():
        draw.rectangle((x, y, x + 39, y + 32), colour)
        draw.rectangle((x, y + 16, x + 39, y + 32), tuple(value - 25 for value in colour))
    return photograph(image), [(x + 20, y + 16) for x, y in houses]


def test_touching_roofs_are_told_apart():
    pixels, houses = village()
    assert holds_one_each(detect("buildings", pixels, 0.3), houses)


def test_roofs_are_found_in_sixteen_bit_values():
    pixels, houses = village()
    found = detect("buildings", (300 + 4000 * (pixels / 255) ** 2).astype(np.uint16), 0.3)
    roofs = shapely.union_all(found.outlines)
    assert shapely.contains_xy(roofs, houses).all()
    assert roofs.area == pytest.approx(3 * 40 * 33, rel=0.15)


def test_houses_are_not_counted_at_ten_metres():
    with pytest.raises(Refusal, match="needs 1 m or finer"):
        detect("buildings", village()[0], 10)


def test_trees_are_found_without_a_nir_band():
    image, draw = drawing((165, 155, 135), 96)
    trees = [(20, 24), (60, 30), (40, 70), (75, 72)]
    for x, y in trees:
        draw.circle((x - 2, y - 3), 5, SHADOW)
        draw.circle((x, y), 5, (62, 88, 55))
    assert holds_one_each(detect("trees", photograph(image), 0.6), trees)


def test_cars_are_found_and_measured():
    image, draw = drawing((105, 105, 108), 256)
    cars = {(60, 60): (235, 235, 235), (170, 110): (240, 240, 235), (90, 190): (225, 225, 230)}
    for (x, y), colour in cars.items():
        draw.rounded_rectangle((x - 17, y - 5, x + 19, y + 9), 4, SHADOW)
        draw.rounded_rectangle((x - 18, y - 7, x + 18, y + 7), 4, colour)
        draw.rectangle((x + 5, y - 5, x + 9, y + 5), SHADOW)
        draw.rectangle((x - 13, y - 5, x - 11, y + 5), SHADOW)
    found = detect("vehicles", photograph(image, 3), 0.125)
    assert holds_one_each(found, list(cars))
    left, top, right, bottom = shapely.bounds(found.outlines).T
    assert right - left == pytest.approx(39, rel=0.25)
    assert (bottom - top < 0.7 * (right - left)).all()


@pytest.mark.parametrize(
    ("name", "resolution_m", "ground", "water"),
    [
        ("landcover", 10, (165, 125, 110), (25, 45, 80)),
        ("landcover-fine", 1, (215, 205, 195), (15, 45, 40)),
    ],
)
def test_land_cover_follows_a_shore(name, resolution_m, ground, water):
    image, draw = drawing(ground)
    draw.rectangle((0, 0, 83, 192), water)
    pixels = np.where(np.arange(192) < 84, photograph(image, 0.5), photograph(image, 25))
    job = Job(Model(SHIPPED / name), Scene.of(pixels, resolution_m, RGB))
    maps, _ = job.probabilities(job.blocks[0])
    wet = maps.argmax(axis=0) == job.classes.index("water")
    assert wet[:, :80].mean() > 0.95
    assert wet[:, 88:].mean() < 0.05


@pytest.mark.parametrize("name", NAMES)
def test_the_graph_for_a_gpu_agrees_with_the_one_for_a_cpu(name, tmp_path):
    model = Model(SHIPPED / name, gpu=False)
    manifest = model.manifest
    for file in manifest.onnx_gpu, manifest.weights:
        (tmp_path / file).write_bytes((SHIPPED / name / file).read_bytes())
    swapped = manifest.model_copy(update={"onnx": manifest.onnx_gpu})
    (tmp_path / MANIFEST).write_text(swapped.model_dump_json())
    tiles = np.zeros((1, len(manifest.bands), 96, 96), np.float32)
    tiles[0, :3] = village()[0][:, :96, :96] / 255
    [half] = Model(tmp_path, gpu=False).run(tiles)
    assert model.provider == CPU
    assert np.linalg.norm(half - model.run(tiles)[0]) < 0.15 * np.linalg.norm(half)


def test_every_model_has_a_card_and_scores_and_all_weigh_under_40_mb():
    assert len(NAMES) == 5
    assert all((SHIPPED / name / "README.md").exists() for name in NAMES)
    assert all(Model(SHIPPED / name, gpu=False).manifest.expected for name in NAMES)
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 40e6
