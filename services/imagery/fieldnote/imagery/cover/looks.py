"""Each date's cover in one window, from its bands and its models' maps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fieldnote.common.vocabulary.analyses import main_models
from fieldnote.imagery.classifiers import Classifier, Painter, by_painting
from fieldnote.imagery.cover import rules
from fieldnote.imagery.cover.rules import COARSE, FINE, Chances, Look
from fieldnote.imagery.cover.spectra import PICTURE_WHITE, Spectrum
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.kernel import Bytes, Tally
from fieldnote.imagery.screening import screen_small_clouds
from fieldnote.imagery.study import Study
from fieldnote.imagery.views import View, bands_of, is_picture
from fieldnote.imagery.wording import named_bands

_COARSE_MODEL, _FINE_MODEL, _ROOF_MODEL = "landcover", "landcover-fine", "buildings"
_INFRARED = "nir", "swir16", "swir22"
_LEAST_REFLECTANCE = np.float32(1e-4)
"""Corrected water can come out below 0, where no ratio means anything."""
_UNLIKE_TRAINING_M = 15


@dataclass(frozen=True)
class Onlooker:
    """Every date is judged by the same bands and models, so that dates can be compared."""

    study: Study

    @cached_property
    def models(self) -> dict[str, tuple[str, ...]]:
        """The classes of each."""
        return {card.name: card.classes for card in main_models(self.study.measurement.models)}

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return FINE if _FINE_MODEL in self.models else COARSE

    @cached_property
    def bands(self) -> tuple[str, ...]:
        scenes = self.study.scenes
        shared = (name for name in _INFRARED if all(name in bands_of(each) for each in scenes))
        return (*self.study.bands, *shared)

    @property
    def pixel_m(self) -> float:
        return self.study.site.grid.resolution_m

    @property
    def margin(self) -> int:
        """The pixels around a window that its own depend on."""
        return rules.reach_px(self.classes, self.pixel_m)

    def look(self, view: View) -> Look:
        seen = self._spectrum(view)
        if self.classes == COARSE:
            return rules.coarse_cover(self._maps(view, _COARSE_MODEL), seen, self.pixel_m)
        roofs = self._maps(view, _ROOF_MODEL)["buildings"] if _ROOF_MODEL in self.models else None
        return rules.fine_cover(self._maps(view, _FINE_MODEL), roofs, seen, self.pixel_m)

    def classifier(self, painter: Callable[[Floats], Painter]) -> Classifier:
        """`painter` is given the hectares of a pixel in each row of the window."""

        def classify(views: Sequence[View], inside: Bytes, row_ha: Floats) -> tuple[Bytes, Tally]:
            for view in views:  # Else a fair-weather cloud is a town.
                screen_small_clouds(view, self.study.site.grid)
            return by_painting(self.bands, painter(row_ha[: len(inside)]))(views, inside, row_ha)

        return classify

    def method(self) -> list[str]:
        models = " and the ".join(f"{name} model" for name in self.models)
        return [
            f"Class probabilities come from the {models}, "
            f"weighed by what each pixel's {named_bands(self.bands)} show of water, "
            "leaves and bare ground.",
            "Pixels with no data, or detected cloud, shadow or snow, are left out.",
        ]

    def warnings(self) -> Iterator[str]:
        scenes, has_nir = self.study.scenes, "nir" in self.bands
        if self.classes == FINE:
            yield (
                "The model learnt mostly from Dubai. Elsewhere it can confuse bare ground, paving "
                "and flat roofs" + ("." if has_nir else ", and without a NIR band it misses ponds.")
            )
            return
        if not has_nir:
            yield (
                "Without a NIR band, muddy or narrow water can be missed, and bare ground other "
                "than bright sand comes out as crops or grass."
            )
        if max(scene.resolution_m for scene in scenes) > _UNLIKE_TRAINING_M:
            yield "The model learnt at 10 m. Coarser pixels make crops, grass and built less sure."
        if any(map(is_picture, scenes)):
            yield "An 8-bit picture is read as Sentinel-2 true colour. Another stretch can mislead."
        yield "The model learnt in Europe, and is least sure between crops and grass."

    def _spectrum(self, view: View) -> Spectrum:
        white = PICTURE_WHITE if is_picture(view.scene) else 1
        bands = {n: np.fmax(view.reflectance(n) * white, _LEAST_REFLECTANCE) for n in self.bands}
        return Spectrum(**bands, calibrated=view.scene.level != "uncalibrated")

    def _maps(self, view: View, model: str) -> Chances:
        chances = self.study.chances
        return {name: chances(view.scene, model, name, view.grid) for name in self.models[model]}
