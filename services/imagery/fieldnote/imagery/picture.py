"""A picture of a piece of evidence: each date, then what was found."""

from collections.abc import Sequence

from PIL import Image, ImageEnhance

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import analysis_of, needed_bands
from fieldnote.imagery.captions import captions, key, readable, title
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import OUTSIDE
from fieldnote.imagery.overlay import paint_overlay, read_classes
from fieldnote.imagery.page import PAPER, lay_out
from fieldnote.imagery.photos import take_photos
from fieldnote.imagery.views import View, bands_of

_PANELS_PX = 1560
"""Their width together."""


def draw_picture(
    evidence: Evidence,
    classes: str,
    scenes: Sequence[Scene],
    region: Region | None,
    store: ObjectStore,
) -> Image.Image:
    evidence = evidence.model_copy(update={"legend": readable(evidence.legend)})
    measurement, full = evidence.inputs.measurement, PixelGrid.of(evidence.inputs.grid)
    analysis = analysis_of(measurement.analysis, measurement.target)
    scenes = _shown(evidence, scenes)
    # The page's pixels are square on the ground, which those of a grid in degrees are not.
    pixel_m = max(full.size_m) * (len(scenes) + 1) / _PANELS_PX
    grid = full.resize(*(max(1, round(side / pixel_m)) for side in full.size_m))
    with Layers(store, overviews=True) as layers:
        views, codes = [View(s, grid, layers) for s in scenes], read_classes(classes, grid, layers)
        bands = needed_bands(analysis, measurement.models) or _shared_bands(scenes)
        photos, shown = take_photos(views, bands, analysis.index, codes == OUTSIDE)

    # Outlines are checked against the scene, whereas areas of colour need a quiet ground.
    found = photos[-1].copy() if evidence.objects else _faded(photos[-1])
    overlay = paint_overlay(evidence, codes, grid, store)
    found.paste(overlay, mask=overlay)
    panels = list(zip(captions(measurement, scenes), [*photos, found], strict=True))
    return lay_out(title(measurement, region), panels, key(evidence), shown, pixel_m)


def _shown(evidence: Evidence, scenes: Sequence[Scene]) -> Sequence[Scene]:
    """Of many dates, those on either side of a break, or else the first and the last."""
    if trend := evidence.trend:
        ends = trend.points[0].day, trend.points[-1].day
        days = next(((each.after, each.by) for each in trend.breaks), ends)
        ids = {point.scene_id for point in trend.points if point.day in days}
        return [scene for scene in scenes if scene.id in ids]
    if evidence.comparison and len(scenes) > 1:
        first, *_, last = sorted(scenes, key=lambda scene: scene.acquired)
        return [first, last] if _shared_bands([first, last]) else [last]
    return scenes[:2]


def _shared_bands(scenes: Sequence[Scene]) -> list[str]:
    """Red first, which tells ground from plants best."""
    shared = set.intersection(*(set(bands_of(scene)) for scene in scenes))
    return sorted(shared, key=lambda name: (name != "red", name))


def _faded(photo: Image.Image) -> Image.Image:
    grey = ImageEnhance.Color(photo).enhance(0.1)
    return Image.blend(grey, Image.new("RGB", photo.size, PAPER), 0.55)
