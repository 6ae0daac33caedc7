"""Tiny models of ships, such as a user might add, and a harbour for them to look at."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from rasterio import MemoryFile
from rasterio.transform import Affine

SHIPS = 6
SHIP_PX, PIXEL_M = 12, 3
_SIDE = 640


def harbour():
    """Red, green and blue: pale ships on dark water, wider than one tile."""
    pixels = np.full((3, 200, 900), 20, np.uint8)
    for ship in range(SHIPS):
        top, left = 20 + 25 * ship, 30 + 141 * ship
        pixels[:, top : top + SHIP_PX, left : left + SHIP_PX] = 250
    return pixels


def harbour_file():
    """As a GeoTIFF, near 41.5 N, 9 E."""
    bands, height, width = (pixels := harbour()).shape
    place = {"crs": "EPSG:32632", "transform": Affine(PIXEL_M, 0, 5e5, 0, -PIXEL_M, 4.6e6)}
    with MemoryFile() as memory:
        with memory.open("GTiff", width, height, bands, dtype="uint8", **place) as raster:
            raster.write(pixels)
        return memory.read()


def ship_model(folder, output="boxes", **fields):
    """Writes a model of `boxes` or of `segmentation` there. `fields` go in its manifest."""
    graph, own = _detector() if output == "boxes" else _segmenter()
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(graph, folder / "model.onnx")
    manifest = {"name": "ships", "classes": ["Ship"], "output": output, "resolution_m": PIXEL_M}
    (folder / "manifest.json").write_text(json.dumps(manifest | own | fields))
    return folder


def parts_of(folder):
    """For `client.post("/v1/models", files=...)`."""
    return [("file", (file.name, file.read_bytes())) for file in sorted(folder.iterdir())]


def _detector():
    """Laid out as YOLOv8's export. Each place proposes a box, scored by its brightness."""
    y, x = 4 + 4 * np.indices((_SIDE // 4 - 1,) * 2, np.float32).reshape(2, 1, 1, -1)
    nodes = [
        helper.make_node("Conv", ["images", "kernel"], ["brightness"], strides=[4, 4]),
        helper.make_node("Reshape", ["brightness", "row"], ["scores"]),
        helper.make_node("Concat", ["places", "scores"], ["output"], axis=1),
    ]
    constants = {
        "kernel": np.full((1, 3, 8, 8), 1 / 192, np.float32),
        "row": np.array([1, 1, -1]),
        "places": np.hstack([x, y, 0 * x + 16, 0 * x + 16]),
    }
    return _graph(nodes, [1, 3, _SIDE, _SIDE], constants), {"threshold": 0.9}


def _segmenter():
    """One map of logits, from values of 0 to 255."""
    nodes = [helper.make_node("Conv", ["images", "kernel", "bias"], ["output"])]
    constants = {"kernel": np.full((1, 3, 1, 1), 0.01, np.float32), "bias": np.float32([-4])}
    fields = {"activation": "sigmoid", "input_max": 255}
    return _graph(nodes, ["batch", 3, "height", "width"], constants), fields


def _graph(nodes, shape, constants):
    graph = helper.make_graph(
        nodes,
        "ships",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    return helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 19)])
