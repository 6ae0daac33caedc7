"""A picture of a piece of evidence: each date, then what was found."""

from collections.abc import Sequence

from PIL import Image, ImageEnhance

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.trends import Trend, TrendPoint
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import analysis_of, needed_bands
from fieldnote.common.vocabulary.seasons import same_season
from fieldnote.imagery.captions import captions, key, readable, title
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import OUTSIDE
from fieldnote.imagery.overlay import paint_overlay, read_classes
from fieldnote.imagery.page import PAPER, lay_out
from fieldnote.imagery.photos import shared_bands, take_photos
from fieldnote.imagery.trends.breaks import GAP_DAYS
from fieldnote.imagery.views import View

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
    scenes = telling_scenes(evidence, scenes)
    # The page's pixels are square on the ground, which those of a grid in degrees are not.
    pixel_m = max(full.size_m) * (len(scenes) + 1) / _PANELS_PX
    grid = full.resize(*(max(1, round(side / pixel_m)) for side in full.size_m))
    with Layers(store, overviews=True) as layers:
        views, codes = [View(s, grid, layers) for s in scenes], read_classes(classes, grid, layers)
        bands = needed_bands(analysis, measurement.models) or shared_bands(scenes)
        photos, shown = take_photos(views, bands, analysis.index, codes == OUTSIDE)

    # Outlines are checked against the scene, whereas areas of colour need a quiet ground.
    found = photos[-1].copy() if evidence.objects else _faded(photos[-1])
    overlay = paint_overlay(evidence, codes, grid, store)
    found.paste(overlay, mask=overlay)
    panels = list(zip(captions(measurement, scenes), [*photos, found], strict=True))
    return lay_out(title(measurement, region), panels, key(evidence), shown, pixel_m)


def telling_scenes(evidence: Evidence, scenes: Sequence[Scene]) -> Sequence[Scene]:
    """At most two."""
    if trend := evidence.trend:
        ids = {point.scene_id for point in _telling(trend)}
        return [scene for scene in scenes if scene.id in ids]
    if evidence.comparison and len(scenes) > 1:
        first, *_, last = sorted(scenes, key=lambda scene: scene.acquired)
        return [first, last] if shared_bands([first, last]) else [last]
    return scenes[:2]


def _telling(trend: Trend) -> tuple[TrendPoint, TrendPoint]:
    """A clear date on either side of a break or else at either end, in one season if possible."""
    earlier, later = list(trend.points[:-1]), [trend.points[-1]]
    if trend.breaks:
        found = trend.breaks[0]
        earlier = [point for point in trend.points if point.day <= found.after]
        later = [point for point in trend.points if 0 <= (point.day - found.by).days < GAP_DAYS]
    after = max(later, key=lambda point: point.valid_ha * (1 + abs(point.mean)))
    alike = [
        point
        for point in earlier
        if same_season(point.day, after.day) and (after.day - point.day).days > GAP_DAYS
    ]
    if not alike:
        return earlier[-1 if trend.breaks else 0], after
    return max(reversed(alike), key=lambda point: point.valid_ha), after


def _faded(photo: Image.Image) -> Image.Image:
    grey = ImageEnhance.Color(photo).enhance(0.1)
    return Image.blend(grey, Image.new("RGB", photo.size, PAPER), 0.55)
