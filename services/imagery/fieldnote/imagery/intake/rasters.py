"""Opening an uploaded raster safely, and what its header says."""

import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product

import numpy as np
import rasterio
from affine import Affine
from numpy.typing import NDArray
from pyproj import CRS
from rasterio.enums import MaskFlags
from rasterio.errors import CRSError, NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.gdal import without_sidecars
from fieldnote.imagery.intake.coordinates import parse_crs
from fieldnote.imagery.intake.sidecars import georeference_beside
from fieldnote.imagery.intake.uploads import File

MAX_PIXELS = 2_500_000_000
MAX_SIDE = 200_000
MAX_BANDS = 64
MAX_LABEL_LENGTH = 200
MAX_BLOCK_BYTES = 2**30
SUFFIXES = (".tif", ".tiff", ".jp2")

_DRIVERS = {
    (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"): "GTiff",
    (b"\0\0\0\x0cjP  ",): "JP2OpenJPEG",
}
_SAMPLE_GRID, _SAMPLE_SIDE = 5, 160

Pixels = NDArray[np.float64]

# Such a file is refused in words of our own.
warnings.filterwarnings("ignore", category=NotGeoreferencedWarning)


@dataclass(frozen=True, eq=False)
class Raster:
    file: File
    crs: CRS
    transform: Affine
    has_sidecar: bool
    """Whether the CRS or the transform came from another file."""
    width: int
    height: int
    count: int
    block_shape: tuple[int, int]
    has_internal_mask: bool
    tags: Mapping[str, str]

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The least and the greatest x and y, in its own CRS."""
        corners = [self.transform @ (x, y) for x in (0, self.width) for y in (0, self.height)]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def is_rotated(self) -> bool:
        return bool(abs(self.transform.b) + abs(self.transform.d) > 1e-9 * abs(self.transform.a))


@dataclass(frozen=True, eq=False)
class Layer:
    """One band of a file, before we know what it shows."""

    raster: Raster
    index: int
    dtype: str
    description: str
    colour: str
    nodata: float | None
    scale: float
    offset: float
    tags: Mapping[str, str]

    @property
    def file(self) -> File:
        return self.raster.file


def driver_of(file: File) -> str | None:
    """By content, among the two formats that are let in."""
    head = file.head()
    return next((driver for magic, driver in _DRIVERS.items() if head.startswith(magic)), None)


@contextmanager
def opened(file: File) -> Iterator[DatasetReader]:
    """The file under one pinned driver, blind to every other file."""
    driver = driver_of(file)
    if driver is None:
        raise Refusal(f"{file} is not a GeoTIFF or JPEG 2000 image, whatever its name says.")
    try:
        with (
            without_sidecars(),
            rasterio.open(file.path, driver=driver) as dataset,
        ):
            # GDAL follows this tag as soon as anyone asks for a mask or an overview.
            if dataset.get_tag_item("OVERVIEW_FILE", "OVERVIEWS") is not None:
                raise Refusal(f"{file} refers to another file for its overviews. Export it again.")
            yield dataset
    except (RasterioError, CRSError, UnicodeError) as error:
        raise Refusal(f"{file} cannot be read: it is damaged or incomplete.") from error


def read_layers(file: File, sent_with: Sequence[File] = ()) -> list[Layer]:
    with opened(file) as dataset:
        _check_size(file, dataset)
        crs, transform, has_sidecar = _georeference(file, dataset, sent_with)
        raster = Raster(
            file=file,
            crs=crs,
            transform=transform,
            has_sidecar=has_sidecar,
            width=dataset.width,
            height=dataset.height,
            count=dataset.count,
            block_shape=dataset.block_shapes[0],
            has_internal_mask=dataset.mask_flag_enums[0] == [MaskFlags.per_dataset],
            tags=_upper(dataset.tags()),
        )
        return [
            Layer(
                raster=raster,
                index=at + 1,
                dtype=dataset.dtypes[at],
                description=description[:MAX_LABEL_LENGTH],
                colour=dataset.colorinterp[at].name,
                nodata=dataset.nodatavals[at],
                scale=dataset.scales[at],
                offset=dataset.offsets[at],
                tags=_upper(dataset.tags(at + 1)),
            )
            for at, description in enumerate(_descriptions(dataset))
        ]


def _georeference(
    file: File, dataset: DatasetReader, sent_with: Sequence[File]
) -> tuple[CRS, Affine, bool]:
    """The file's own, with whatever it lacks taken from its sidecars."""
    crs = dataset.crs.to_wkt(version="WKT2_2019") if dataset.crs else None
    transform = None if dataset.transform.is_identity else dataset.transform
    if has_sidecar := not (crs and transform):
        beside = georeference_beside(file, sent_with)
        crs, transform = crs or beside.crs, transform or beside.transform
    if not transform or transform.is_degenerate or not all(map(math.isfinite, transform[:6])):
        raise Refusal(
            f"{file} has no georeference, so nothing can be placed or measured. "
            "Export it as a GeoTIFF, or send its world file and .prj file with it."
        )
    if not crs:
        raise Refusal(
            f"{file} has a map grid but no CRS, so it cannot be placed or measured. "
            "Export it with its CRS, or send its .prj or .aux.xml file with it."
        )
    return parse_crs(crs, file), transform, has_sidecar


def sample(layer: Layer) -> Pixels:
    """Stored values: all of a small raster, or patches spread over a large one.

    Layers of one shape are sampled at the same places. Overviews are not used, as they average.
    """
    raster = layer.raster
    windows = product(_spans(raster.height), _spans(raster.width))
    with opened(layer.file) as dataset:
        patches = [dataset.read(layer.index, window=Window.from_slices(*at)) for at in windows]
    return np.concatenate([patch.ravel() for patch in patches]).astype(np.float64)


def corners(layer: Layer) -> Pixels:
    """The stored values of its four corner pixels."""
    places = product((0, layer.raster.width - 1), (0, layer.raster.height - 1))
    with opened(layer.file) as dataset:
        return np.ravel([dataset.read(layer.index, window=Window(*at, 1, 1)) for at in places])


def _spans(length: int) -> list[tuple[int, int]]:
    if length <= _SAMPLE_GRID * _SAMPLE_SIDE:
        return [(0, length)]
    starts = np.linspace(0, length - _SAMPLE_SIDE, _SAMPLE_GRID).astype(int).tolist()
    return [(start, start + _SAMPLE_SIDE) for start in starts]


def check_complete(layer: Layer) -> None:
    """A download that was cut short lacks its last block."""
    with opened(layer.file) as dataset:
        dataset.read(layer.index, window=Window(dataset.width - 1, dataset.height - 1, 1, 1))


def _descriptions(dataset: DatasetReader) -> list[str]:
    """`Band 1, Band 2, ...` are places in the file, and must not pass for a sensor's numbers."""
    texts = [text or "" for text in dataset.descriptions]
    places = (rf"(b|(?i:band|layer))[_. ]?0*{index}" for index in dataset.indexes)
    return [""] * len(texts) if all(map(re.fullmatch, places, texts)) else texts


def _check_size(file: File, dataset: DatasetReader) -> None:
    width, height = dataset.width, dataset.height
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise Refusal(
            f"{file} is {width:,} by {height:,} pixels. The limit is {MAX_PIXELS:,} pixels, and "
            f"{MAX_SIDE:,} a side: cut it to your area.",
            "too_large",
        )
    if dataset.count > MAX_BANDS:
        raise Refusal(f"{file} has {dataset.count} bands. The limit is {MAX_BANDS}.", "too_large")
    if not dataset.count or any(dtype.startswith("complex") for dtype in dataset.dtypes):
        raise Refusal(f"{file} does not hold optical imagery.")
    pixel_bytes = dataset.count * np.dtype(dataset.dtypes[0]).itemsize
    if math.prod(dataset.block_shapes[0]) * pixel_bytes > MAX_BLOCK_BYTES:
        raise Refusal(f"{file} is stored in blocks of over 1 GB. Export it tiled.", "too_large")


def _upper(tags: Mapping[str, str]) -> dict[str, str]:
    return {key.upper(): value for key, value in tags.items()}
