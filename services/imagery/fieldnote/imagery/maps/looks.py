"""The colours in which a whole scene is shown, so that its tiles match each other."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.maps.overviews import overview_of
from fieldnote.imagery.photos import TRUE_COLOUR, blacks_of, ramp, shared_bands, stretch, whites_of
from fieldnote.imagery.views import View, grid_of

_SAMPLE_PX = 400


class Scheme(NamedTuple):
    name: str
    bands: tuple[str, ...]


_NDVI = Scheme("NDVI, from brown (low) to green (high)", ("red", "nir"))
_SCHEMES = (
    Scheme("True colour", TRUE_COLOUR),
    Scheme("False colour: plants are green", ("swir16", "nir", "red")),
    Scheme("False colour: plants are red", ("nir", "red", "green")),
    _NDVI,
)


class Look(NamedTuple):
    scheme: Scheme
    white: float
    blacks: Floats

    def colours(self, view: View) -> Floats:
        """Red, green and blue from 0 to 1, and NaN where there is no data."""
        bands = self.scheme.bands
        if self.scheme == _NDVI:
            return ramp(view, bands)
        return stretch(view, bands, self.white, self.blacks).repeat(3 // len(bands), axis=2)


def scheme_of(scenes: Sequence[Scene]) -> Scheme:
    """The best that all of them allow, or that the first does if they share no band."""
    shared = shared_bands(scenes) or shared_bands(scenes[:1])
    grey = Scheme(f"The {shared[0]} band", (shared[0],))
    return next((each for each in _SCHEMES if set(each.bands) <= set(shared)), grey)


@lru_cache(maxsize=256)
def look_of(scene: Scene, beside: Scene | None, store: ObjectStore) -> Look:
    """Two scenes that are each drawn beside the other get the same."""
    scenes = [scene, beside] if beside and shared_bands([scene, beside]) else [scene]
    scheme = scheme_of(scenes)
    with Layers(store, overviews=True) as layers:
        views = [_sample(overview_of(each, scheme.bands, store), scheme, layers) for each in scenes]
        return Look(scheme, whites_of(views, scheme.bands)[0], blacks_of(views, scheme.bands))


def _sample(scene: Scene, scheme: Scheme, layers: Layers) -> View:
    grid = grid_of(scene, scheme.bands, layers)
    return View(scene, grid.within(_SAMPLE_PX), layers)
