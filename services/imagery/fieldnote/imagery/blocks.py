"""A short cut for the layout that Sentinel-2 and Landsat are published in.

Unpacking blocks is most of a large measurement. GDAL's copies and its way of undoing the predictor
add half again to the cost of inflating one, so for this layout alone we go round them.
"""

import zlib
from pathlib import Path
from typing import Any

import deflate
import numpy as np
from numpy.typing import NDArray
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fieldnote.imagery.kernel import compiled

Unsigned = NDArray[np.unsignedinteger[Any]]


def read_blocks(file: DatasetReader, index: int, window: Window) -> Unsigned | None:
    """A window from a block's corner, of a band of uint8 or uint16 deflated alone. Else None."""
    structure = file.tags(ns="IMAGE_STRUCTURE")
    height, width = file.block_shapes[0]
    predictor = structure.get("PREDICTOR", "1")
    if (
        file.dtypes[0] not in ("uint8", "uint16")
        or (file.count > 1 and structure.get("INTERLEAVE") != "BAND")
        or structure.get("COMPRESSION") != "DEFLATE"
        or predictor not in ("1", "2")
        or "NBITS" in file.tags(1, ns="IMAGE_STRUCTURE")
        or width == file.width  # The last block of a file in strips is cut short.
        or width < 16
        or window.row_off % height
        or window.col_off % width
    ):
        return None
    values = np.empty((window.height, window.width), file.dtypes[0])
    with Path(file.name).open("rb") as content:
        if content.read(2) != b"II":  # little-endian
            return None
        for top in range(0, window.height, height):
            for left in range(0, window.width, width):
                block = f"{(window.col_off + left) // width}_{(window.row_off + top) // height}"
                offset, size = (
                    int(file.get_tag_item(f"BLOCK_{item}_{block}", "TIFF", bidx=index) or 0)
                    for item in ("OFFSET", "SIZE")
                )
                content.seek(offset)
                packed = content.read(min(size, 4 * height * width))
                try:
                    pixels = _inflate(packed, height, width, window.height - top, values.dtype)
                except (deflate.DeflateError, zlib.error, ValueError):
                    return None  # The block is left out or damaged, and GDAL knows which.
                if predictor == "2":
                    add_up_steps(pixels)
                if pixels.shape == values.shape:
                    return pixels
                part = values[top : top + height, left : left + width]
                part[:] = pixels[: part.shape[0], : part.shape[1]]
    return values


def _inflate(packed: bytes, height: int, width: int, rows: int, dtype: np.dtype[Any]) -> Unsigned:
    """At least the first `rows` of a block. zlib is slower, but can stop early."""
    row_bytes = width * dtype.itemsize
    if rows <= height // 4:
        stored = bytearray(zlib.decompressobj().decompress(packed, rows * row_bytes))
    else:
        stored, rows = deflate.zlib_decompress(packed, height * row_bytes), height
    return np.frombuffer(stored, dtype).reshape(rows, width)


@compiled
def add_up_steps(block: Unsigned) -> None:
    """With TIFF's predictor 2, each number is the step from the pixel on its left.

    A running sum cannot be vectorised. But a pixel is also the one 16 to its left plus four sums
    of four steps, and that can.
    """
    width = block.shape[1]
    fours = np.zeros(16 + width, block.dtype)  # At 16 + x, the four steps that end at x.
    for y in range(len(block)):
        row = block[y]
        for x in range(3):
            fours[x + 16] = fours[x + 15] + row[x]
        for x in range(width - 3):
            fours[x + 19] = row[x] + row[x + 1] + row[x + 2] + row[x + 3]
        for x in range(16):
            row[x] = fours[x + 4] + fours[x + 8] + fours[x + 12] + fours[x + 16]
        for x in range(width - 16):
            row[x + 16] = row[x] + fours[x + 20] + fours[x + 24] + fours[x + 28] + fours[x + 32]
