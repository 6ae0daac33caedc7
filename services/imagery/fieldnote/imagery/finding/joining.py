"""One scene of several: a mosaic of tiles, or a composite of nearby dates."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import rasterio
from rasterio.windows import Window

from fieldnote.common.contracts.catalogue import Band, CloudBand, Scene
from fieldnote.common.contracts.finding import join_kind
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.clouds import flag_table
from fieldnote.imagery.finding.area import MARGIN_PX, Area
from fieldnote.imagery.finding.clips import STORAGE
from fieldnote.imagery.finding.drafts import new_file
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.intake.values import telling_bands
from fieldnote.imagery.kernel import CLEAR, NO_DATA
from fieldnote.imagery.layers import Layers, Pixels
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.screening import screen
from fieldnote.imagery.site import Site
from fieldnote.imagery.views import View, bands_of, grid_of

MOST_VALUES = 4_000_000_000
"""Pixels times bands."""

_BLANK, _HIDDEN, _SEEN = range(3)
_NO_VALUE = 65535
_MOSAIC = "Several tiles of one day were joined into a mosaic."
_RESAMPLED = "Tiles on other grids were resampled to {crs} by nearest neighbour."


@dataclass(frozen=True)
class _Recipe:
    scenes: Sequence[Scene]
    names: Sequence[str]
    as_stored: bool
    """They share one calibration, so values are copied. Otherwise they become reflectance."""

    @property
    def is_composite(self) -> bool:
        return len({scene.acquired for scene in self.scenes}) > 1

    def blank(self, grid: PixelGrid) -> Pixels:
        """Its bands, and last its cloud mask."""
        fills = [_NO_VALUE if self.as_stored else np.nan] * len(self.names)
        if mask := self.scenes[0].cloud_band:
            fills.append(int(np.argmax(flag_table(mask.scheme) == NO_DATA)))
        planes = np.array(fills, np.uint16 if self.as_stored else np.float32)[:, None, None]
        return np.tile(planes, (1, grid.height, grid.width))

    def planes(self, view: View) -> list[Pixels]:
        planes = [
            view.channel(name).values if self.as_stored else view.reflectance(name)
            for name in self.names
        ]
        mask = view.scene.cloud_band
        return [*planes, view.layers.values(mask.file, mask.index, view.grid)] if mask else planes

    def band(self, name: str, file: str) -> Band:
        place = {"file": file, "index": self.names.index(name) + 1}
        if not self.as_stored:
            return Band(name=name, scale=1, offset=0, **place)
        sources = [bands_of(scene)[name] for scene in self.scenes]
        nodata = sorted({_NO_VALUE, *(value for band in sources for value in band.nodata)})
        return sources[0].model_copy(update=place | {"nodata": tuple(map(float, nodata))})


def join(scenes: Sequence[Scene], area: Area | None, store: ObjectStore, scratch: Path) -> Scene:
    """A draft on the first scene's grid and of its date, with the bands that all have."""
    lead = scenes[0]
    path, key = new_file(store, scratch)
    with Layers(store) as layers:
        recipe = _recipe(scenes, layers)
        grids = [grid_of(scene, recipe.names, layers) for scene in scenes]
        site = _site(grids, area)
        if site.grid.width * site.grid.height * len(recipe.names) > MOST_VALUES:
            raise Refusal(
                "The scenes are too large or far apart to join. Give a region.", "too_large"
            )
        try:
            shares = _paint(recipe, grids, site, layers, path)
        except Obstructed as obstructed:
            raise Refusal(obstructed.obstacle.detail) from obstructed
    said = [_composed(lead.acquired, shares)] if shares.keys() - {lead.acquired} else []
    if sum(scene.acquired == lead.acquired for scene in scenes) > 1:
        said.append(_MOSAIC)
    if any(grid.crs != site.grid.crs for grid in grids):
        said.append(_RESAMPLED.format(crs=site.grid.crs_name))
    said += [assumption for scene in scenes for assumption in scene.assumptions]
    mask = lead.cloud_band and lead.cloud_band.scheme
    return lead.model_copy(
        update={
            "name": " + ".join(scene.name for scene in scenes)[:200],
            "bands": tuple(recipe.band(name, key) for name in recipe.names),
            "cloud_band": mask and CloudBand(scheme=mask, file=key, index=len(recipe.names) + 1),
            "bounds": site.grid.bounds,
            "assumptions": tuple(dict.fromkeys(said)),
        }
    )


def _recipe(scenes: Sequence[Scene], layers: Layers) -> _Recipe:
    names = [name for name in bands_of(scenes[0]) if all(name in bands_of(s) for s in scenes)]
    if not names or len({join_kind(scene) for scene in scenes}) > 1:
        raise Refusal("Scenes are joined only if they share their sensor, level and cloud band.")
    bands = [bands_of(scene)[name] for scene in scenes for name in names]
    one_calibration = len({(band.name, band.scale, band.offset) for band in bands}) == len(names)
    unsigned = all(layers.is_all_numbers(band.file, layers.grid(band.file)) for band in bands)
    return _Recipe(scenes, names, one_calibration and unsigned)


def _site(grids: Sequence[PixelGrid], area: Area | None) -> Site:
    """The first grid, grown to hold the others and cut down to the region."""
    whole = grids[0].crop(_around(grids, grids[0]))
    if area is None:
        return Site(whole, (0, 0), None, 1)
    shape = whole.project(area.outline)
    if not (window := whole.window_around(shape)):
        raise Refusal(f"{area.region.name} lies outside the imagery.")
    return Site(whole.crop(whole.widen(window, MARGIN_PX)), (0, 0), shape, 1)


def _around(grids: Sequence[PixelGrid], onto: PixelGrid) -> Window:
    marks = np.array([(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1)])
    points = np.vstack([grid.carry(marks * (grid.width, grid.height), onto) for grid in grids])
    if not np.isfinite(points).all():
        raise Refusal("The scenes are too far apart to join.")
    left, top = map(math.floor, points.min(axis=0).round(3))
    right, bottom = map(math.ceil, points.max(axis=0).round(3))
    return Window(left, top, right - left, bottom - top)


def _paint(
    recipe: _Recipe, grids: Sequence[PixelGrid], site: Site, layers: Layers, path: Path
) -> dict[date, float]:
    """Writes the file. Gives the share of the region that is clear from each day."""
    reaches = [_around([grid], site.grid) for grid in grids]
    empty = recipe.blank(site.grid.crop(Window(0, 0, 1, 1)))
    layout = {"count": len(empty), "dtype": empty.dtype, "bigtiff": "if_safer"}
    pixels, region_pixels = Counter[date](), 0
    with rasterio.open(path, "w", **site.grid.profile, **layout, **STORAGE) as file:
        for window in (window for row in site.windows() for window in row):
            part = site.grid.crop(window)
            near = zip(recipe.scenes, reaches, strict=True)
            views = [
                View(s, part, layers) for s, at in near if rasterio.windows.intersect(at, window)
            ]
            inside = site.inside(part).view(bool)
            planes, taken = _fill(recipe, views, part, site.grid)
            file.write(planes, window=window)
            region_pixels += int(np.count_nonzero(inside))
            for view, clear in zip(views, taken, strict=True):
                pixels[view.scene.acquired] += int(np.count_nonzero(clear & inside))
    return {day: count / region_pixels for day, count in pixels.items() if count}


def _fill(
    recipe: _Recipe, views: Sequence[View], part: PixelGrid, whole: PixelGrid
) -> tuple[Pixels, list[Pixels]]:
    """A window's planes, and the clear pixels that each view gave."""
    planes, taken = recipe.blank(part), []
    best = np.full(planes.shape[1:], _BLANK, np.uint8)
    for view in views:
        if recipe.is_composite:
            screen([view], whole)
        worth = np.where(view.sky == CLEAR, np.uint8(_SEEN), np.uint8(_HIDDEN))
        worth[(view.sky == NO_DATA) | view.lacks(telling_bands(recipe.names)[:1])] = _BLANK
        better = worth > best
        for plane, values in zip(planes, recipe.planes(view), strict=True):
            np.copyto(plane, values, where=better & np.isfinite(values), casting="unsafe")
        np.maximum(best, worth, out=best)
        taken.append(better & (worth == _SEEN))
    return planes, taken


def _composed(dated: date, shares: dict[date, float]) -> str:
    parts = ", ".join(f"{max(share, 0.01):.0%} from {day}" for day, share in sorted(shares.items()))
    return (
        f"The scene of {dated} is a composite, as no one day showed the whole area: {parts}. "
        "What changed between those days may be missed."
    )
