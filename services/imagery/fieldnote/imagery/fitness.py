"""What rules a measurement out before any pixel is read."""

from collections.abc import Sequence

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Measurement, Obstacle
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.vocabulary.analyses import Analysis, main_models, needed_bands
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.site import Site
from fieldnote.imagery.views import bands_of
from fieldnote.imagery.wording import day, named_bands

MAX_SIDE_PX = 100_000
MAX_MODEL_PX = 2_000_000_000
"""Of one scene, counted after any enlarging that the model needs."""


def check_scenes(scenes: Sequence[Scene], analysis: Analysis, measurement: Measurement) -> None:
    cards = main_models(measurement.models)
    # Resolution comes first, since no further band would help a scene that is too coarse.
    for scene in scenes:
        for card in cards:
            _check_resolution(scene, card)
    for scene in scenes:
        _check_bands(scene, needed_bands(analysis, cards), analysis)
        for card in cards:
            _check_values(scene, card)


def check_size(grid: PixelGrid) -> None:
    if max(grid.width, grid.height) > MAX_SIDE_PX:
        detail = (
            f"The area is {grid.width:,} by {grid.height:,} pixels, and the limit is "
            f"{MAX_SIDE_PX:,} a side. Choose a smaller region."
        )
        raise Obstructed(Obstacle(kind="too_large", detail=detail))


def check_work(site: Site, scenes: Sequence[Scene], measurement: Measurement) -> None:
    """Only the region counts, since a model skips what lies outside it."""
    if not measurement.models:
        return
    grid = site.grid
    share = 1 if site.shape is None else (site.shape & grid.box).area / grid.box.area
    area_m2 = share * grid.width * grid.height * grid.resolution_m**2
    finest_m = min(scene.resolution_m for scene in scenes)
    for card in main_models(measurement.models):
        pixel_m = min(finest_m, card.works_at_m or finest_m)
        if area_m2 > (most_m2 := MAX_MODEL_PX * pixel_m**2):
            detail = (
                f"The area is {area_m2 / 1e6:,.0f} km², and at this resolution the {card.name} "
                f"model can take {most_m2 / 1e6:,.0f} km² at a time. Choose a smaller region."
            )
            raise Obstructed(Obstacle(kind="too_large", detail=detail))


def _check_resolution(scene: Scene, card: ModelCard) -> None:
    if card.resolves(scene.resolution_m):
        return
    too_fine = scene.resolution_m < card.finest_m
    need = f"{card.finest_m:g} m or coarser" if too_fine else f"{card.coarsest_m:g} m or finer"
    detail = (
        f"The scene of {day(scene)} is too {'fine' if too_fine else 'coarse'}: its resolution is "
        f"{scene.resolution_m:.3g} m a pixel, and the {card.name} model needs {need}."
    )
    raise Obstructed(Obstacle(kind="resolution", detail=detail, scene_ids=(scene.id,)))


def _check_bands(scene: Scene, bands: Sequence[str], analysis: Analysis) -> None:
    if missing := [name for name in bands if name not in bands_of(scene)]:
        detail = (
            f"{analysis.index or 'This analysis'} needs the {named_bands(bands)}, and the scene "
            f"of {day(scene)} has no {' or '.join(missing)} band. {analysis.instead}"
        ).strip()
        raise Obstructed(Obstacle(kind="missing_band", detail=detail, scene_ids=(scene.id,)))


def _check_values(scene: Scene, card: ModelCard) -> None:
    if not card.reads(scene):
        detail = (
            f"The {card.name} model needs reflectance or an 8-bit picture, and the scene of "
            f"{day(scene)} is neither. Add it again with its scale, or its metadata file."
        )
        raise Obstructed(Obstacle(kind="no_data", detail=detail, scene_ids=(scene.id,)))
