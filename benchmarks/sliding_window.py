"""The shipped network of buildings, as a careful PyTorch script would run it over a GeoTIFF.

It has folded batch norms, channels last, every core, tiles fitted to the scene and the engine's own
tracing. On a GPU it also has half precision, batches, and blending on the device.
"""

import os
from itertools import product
from pathlib import Path

import rasterio
import shapely
import torch

from fieldnote.common.runtime.shapes import Objects
from fieldnote.inference.engine import TILE_OVERLAP_PX
from fieldnote.inference.manifest import SHIPPED, read_manifest
from fieldnote.inference.model import GPU_BATCH
from fieldnote.inference.objects import footprints
from fieldnote.inference.tiling import blend_weights, fitted_size, spans
from training.imagery.restore import restore


class SlidingWindow:
    def __init__(self, tile_px: int) -> None:
        torch.set_num_threads(len(os.sched_getaffinity(0)))
        gpu = torch.cuda.is_available()
        self.device, self._kind = ("cuda", torch.half) if gpu else ("cpu", torch.float)
        self._tile_px, self._batch = tile_px, max(GPU_BATCH * 512**2 // tile_px**2, 1) if gpu else 1
        self._manifest = read_manifest(SHIPPED / "buildings")
        self._network = restore("buildings").to(
            self.device, self._kind, memory_format=torch.channels_last
        )

    @torch.inference_mode()
    def detect(self, square: Path) -> Objects:
        manifest = self._manifest
        with rasterio.open(square, num_threads="all_cpus") as file:
            pixels, pixel_m2 = torch.from_numpy(file.read()), file.res[0] ** 2
        roofs, cores = self._blend(pixels.to(self.device))
        body = (roofs >= manifest.threshold).cpu().numpy()
        cores = (cores * (cores >= manifest.core_threshold)).cpu().numpy()
        found = footprints(body, cores, roofs.cpu().numpy())
        return found[shapely.area(found.outlines) * pixel_m2 >= manifest.min_area_m2]

    def _blend(self, pixels: torch.Tensor) -> torch.Tensor:
        side = pixels.shape[1]
        cuts = spans(side, fitted_size(side, self._tile_px, TILE_OVERLAP_PX, 32), TILE_OVERLAP_PX)
        fades = [torch.from_numpy(fade).to(self.device) for fade in blend_weights(cuts)]
        tiles = list(product(zip([cut.whole for cut in cuts], fades, strict=True), repeat=2))
        total = torch.zeros(2, side, side, device=self.device)
        for first in range(0, len(tiles), self._batch):
            some = tiles[first : first + self._batch]
            given = torch.stack([pixels[:, y, x] for (y, _), (x, _) in some]).to(self._kind) / 255
            maps = self._network(given.contiguous(memory_format=torch.channels_last)).sigmoid()
            for ((y, down), (x, across)), tile in zip(some, maps, strict=True):
                total[:, y, x] += tile * down[:, None] * across
        return total
