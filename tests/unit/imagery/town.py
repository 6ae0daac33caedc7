"""Drawn towns, and made-up outputs of a model that looks at them."""

import numpy as np
import shapely
from affine import Affine

from fieldnote.common.contracts.evidence import ModelUse
from fieldnote.common.contracts.runs import Output
from fieldnote.common.runtime.shapes import Objects
from tests.unit.inference.test_shipped import LAWN, RGB, SHADOW, drawing, photograph

FINE = Affine(0.3, 0, 500_000, 0, -0.3, 5_000_000)
HOUSES = (30, 40), (150, 30), (40, 150), (160, 170)
"""Their top left corners."""
DISCS = shapely.buffer(shapely.points([(50, 50), (200, 200)]), 10)


def house(x, y):
    return shapely.box(x, y, x + 40, y + 33)


def town(houses=HOUSES):
    """Rows, columns and three bands."""
    image, draw = drawing(LAWN, 256)
    draw.rectangle((0, 108, 256, 122), (120, 115, 105))
    for x, y in houses:
        draw.rectangle((x + 4, y + 4, x + 44, y + 36), SHADOW)
        draw.rectangle((x, y, x + 39, y + 32), (200, 200, 195))
        draw.rectangle((x, y + 16, x + 39, y + 32), (175, 175, 170))
    return photograph(image).transpose(1, 2, 0)


def aerial(land, pixels=None, day="2020-07-01", **fields):
    fields = {"transform": FINE, "resolution_m": 0.3, "bands": RGB} | fields
    pixels = town() if pixels is None else pixels
    return land.scene(pixels, day, level="uncalibrated", eight_bit=True, **fields)


def pretend(land, *dates, confidence=0.9, classes=0, transform=FINE):
    """Make the model find these outlines on each date in turn, in the pixels of `transform`."""
    remaining = iter(dates)

    def output(run):
        grid, outlines = run.picture.grid, np.array(next(remaining), object)
        placed = Affine(*grid.transform)
        shown = shapely.transform(outlines, lambda at: np.column_stack(~placed @ transform @ at.T))
        rows, columns = np.indices((grid.height, grid.width)) + 0.5
        roofs = shapely.contains_xy(shapely.union_all(shown), columns, rows)
        maps = np.dstack([np.ones_like(roofs), 255 * roofs]).astype(np.uint8)
        with land.store.scratch() as scratch:
            Objects.of(shown, np.full(len(shown), confidence), classes).save(scratch / "found")
            return Output(
                run=run,
                uses=[ModelUse(name=run.model.name, hash="", provider="")],
                objects=land.store.keep(scratch / "found"),
                maps=land.raster(maps, grid.crs, placed),
            )

    land.output = output


def detect(land, outlines, target="buildings", scene=None, *, found=None, **rules):
    pretend(land, outlines, **found or {})
    return land.analyse("detect", target, scene or aerial(land), **rules)
