"""What a scene shows on one grid: its bands, and what hides the ground."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, reduce

import numpy as np
from rasterio.errors import RasterioIOError

from fieldnote.common.contracts.catalogue import Band, CloudBand, Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.imagery import clouds
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import CLEAR, Bytes, Channel
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.obstructed import Obstructed
from fieldnote.imagery.wording import day


def is_picture(scene: Scene) -> bool:
    """Whether its values were made to be looked at."""
    return scene.eight_bit and scene.level == "uncalibrated"


def bands_of(scene: Scene) -> dict[str, Band]:
    return {band.name: band for band in scene.bands}


def grid_of(scene: Scene, bands: Sequence[str], layers: Layers) -> PixelGrid:
    """The finest of the named bands' grids."""
    grids = [layers.grid(bands_of(scene)[name].file) for name in bands]
    return min(grids, key=lambda grid: abs(grid.transform.a))


@dataclass
class View:
    """A band is read when it is first needed."""

    scene: Scene
    grid: PixelGrid
    layers: Layers
    _channels: dict[str, Channel] = field(default_factory=dict)

    def channel(self, name: str) -> Channel:
        if name not in self._channels:
            band = bands_of(self.scene)[name]
            with self._decoding():
                values = self.layers.values(band.file, band.index, self.grid)
            with np.errstate(over="ignore"):
                nodata = np.array(band.nodata, np.float32)
            self._channels[name] = Channel(values, band.scale, band.offset, nodata)
        return self._channels[name]

    def reflectance(self, name: str, step: int = 1) -> clouds.Reflectance:
        """Of every `step`th pixel, and NaN where there is no data."""
        stored, scale, offset, nodata, _ = self.channel(name)
        values = stored[::step, ::step].astype(np.float32)
        for value in nodata:
            values[values == value] = np.nan
        values *= scale
        values += offset
        return values

    def lacks(self, bands: Sequence[str]) -> clouds.Mask:
        """Where a band has no data. In a picture all must lack it, as a colour may well hold 0."""
        gaps = map(self._gaps, bands)
        return reduce(np.logical_and if is_picture(self.scene) else np.logical_or, gaps)

    def _gaps(self, name: str) -> clouds.Mask:
        band = bands_of(self.scene)[name]
        if self.layers.is_all_numbers(band.file, self.grid):
            gaps = np.zeros((self.grid.height, self.grid.width), np.bool_)
        else:
            gaps = ~np.isfinite(self.channel(name).values)
        for value in self.channel(name).nodata if band.nodata else ():
            gaps |= self.channel(name).values == value
        return gaps

    @cached_property
    def sky(self) -> Bytes:
        """The cloud band's verdict on each pixel, to which screening adds."""
        if band := self.scene.cloud_band:
            return self.flags(band, clouds.flag_table(band.scheme))
        return np.full((self.grid.height, self.grid.width), CLEAR, np.uint8)

    def flags(self, band: CloudBand, table: Bytes) -> Bytes:
        """`table[code]` for each pixel of the cloud band."""
        with self._decoding():
            return self.layers.codes(band.file, band.index, self.grid, table)

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except RasterioIOError as error:
            detail = f"A file of the scene of {day(self.scene)} is damaged. Add a fresh copy."
            obstacle = Obstacle(kind="no_data", detail=detail, scene_ids=(self.scene.id,))
            raise Obstructed(obstacle) from error
