"""The optional models that stand in for a cloud band, and which of them a scene gets."""

from collections.abc import Sequence

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.models import ModelCard

PACKAGE = "ukis-csmask"
CLASSES = "background", "clouds", "shadows"
BANDS = "blue", "green", "red", "nir"
"""Each level of processing has a model of these, and one that also reads two SWIR bands."""
FINEST_M, COARSEST_M = 5, 40
"""They learned from Sentinel-2 and Landsat."""


def model_name(level: str, bands: int) -> str:
    return f"{PACKAGE}-{bands}b-{level}"


def is_cloud_model(card: ModelCard) -> bool:
    return card.origin == "installed" and card.classes == CLASSES


def wants_cloud_model(scene: Scene) -> bool:
    return (
        scene.cloud_band is None
        and scene.level != "uncalibrated"
        and FINEST_M <= scene.resolution_m <= COARSEST_M
        and _has(scene, BANDS)
    )


def cloud_model_for(scene: Scene, cards: Sequence[ModelCard]) -> ModelCard | None:
    """The one of the scene's level that reads the most of its bands."""
    if not wants_cloud_model(scene):
        return None
    # The models for the top of the atmosphere expect some haze, so they find less false cloud.
    level = "l2a" if scene.level == "surface" else "l1c"
    suiting = [
        card
        for card in filter(is_cloud_model, cards)
        if card.name == model_name(level, len(card.bands)) and _has(scene, card.bands)
    ]
    return max(suiting, key=lambda card: len(card.bands), default=None)


def _has(scene: Scene, bands: Sequence[str]) -> bool:
    return {band.name for band in scene.bands} >= set(bands)
