"""Labelled pictures as a user would bring them: GeoTIFFs in, and results back in their pixels."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import rasterio
import shapely
from affine import Affine
from numpy.typing import NDArray
from pyproj import Transformer

from benchmarks.client import add, request_analysis

_CRS, _CORNER = "EPSG:32633", (500_000, 5_000_000)
_FROM_LONLAT = Transformer.from_crs("EPSG:4326", _CRS, always_xy=True)
_BANDS = ("red", "green", "blue", "nir")


@dataclass(frozen=True)
class Upload:
    id: str
    transform: Affine


@dataclass(frozen=True)
class Result:
    client: httpx.Client
    evidence: dict[str, Any]
    transform: Affine

    def features(self) -> tuple[NDArray[Any], list[dict[str, Any]]]:
        """Their shapes, in the first picture's columns and rows, and their properties."""
        features = self.fetch("features.geojson").json()["features"]
        shapes = np.array([shapely.geometry.shape(each["geometry"]) for each in features], object)
        in_pixels = shapely.transform(
            shapes, lambda at: np.column_stack(~self.transform @ _FROM_LONLAT.transform(*at.T))
        )
        return in_pixels, [each["properties"] for each in features]

    def masks(self) -> dict[str, NDArray[np.bool_]]:
        """The pixels of each class in the legend."""
        with rasterio.MemoryFile(self.fetch("raster.tif").content) as file, file.open() as raster:
            codes = raster.read(1)
        return {kind["name"]: codes == kind["code"] for kind in self.evidence["legend"]}

    def fetch(self, product: str) -> httpx.Response:
        path = f"/v1/evidence/{self.evidence['id']}/{product}"
        return self.client.get(path, timeout=120).raise_for_status()


def upload(
    client: httpx.Client,
    pixels: NDArray[Any],
    resolution_m: float,
    profile: dict[str, Any] | None = None,
    **fields: str,
) -> Upload:
    """`pixels` are bands, rows and columns. All pictures have the same top left corner.

    `profile` goes to the GeoTIFF, and `fields` (`acquired`, `bands`, `scale`) to the API.
    """
    transform = Affine.translation(*_CORNER) @ Affine.scale(resolution_m, -resolution_m)
    layout = dict(zip(("count", "height", "width"), pixels.shape, strict=True))
    layout |= {"dtype": pixels.dtype, "photometric": "minisblack"} | (profile or {})
    fields = {"acquired": "2022-06-01", "bands": ",".join(_BANDS[: len(pixels)])} | fields
    with TemporaryDirectory() as folder:
        path = Path(folder, "picture.tif")
        with rasterio.open(path, "w", crs=_CRS, transform=transform, **layout) as file:
            file.write(pixels)
        return Upload(add(client, "scenes", [path], **fields), transform)


def analyse(
    client: httpx.Client, analysis: str, target: str | None, *scenes: Upload, **rules: Any
) -> Result:
    """Raises if there is no evidence."""
    scene_ids = [scene.id for scene in scenes]
    answer = request_analysis(
        client, analysis=analysis, target=target, scene_ids=scene_ids, **rules
    )
    if answer["status"] != "answered":
        raise RuntimeError(f"The analysis was not answered: {answer}")
    return Result(client, answer["evidence"], scenes[0].transform)
