"""A network as ONNX: an int8 graph for the CPU and a half-precision one for the GPU.

Both read one file of int8 weights, so a model takes a byte for each of its parameters.
"""

from collections.abc import Iterable
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static
from onnxruntime.transformers.float16 import convert_float_to_float16
from torch import Tensor, nn

from fieldnote.common.contracts.models import MANIFEST
from fieldnote.inference.manifest import Manifest
from training.imagery.losses import TYPICAL_LOG2_SIZE
from training.imagery.network import Network
from training.imagery.streamline import streamline

_ROUNDED = ("/network/stages", "/network/rises")
"""The first layer must see faint textures, and the last sets peaks. Both are cheap in floats."""


class Finished(nn.Module):
    """Gives probabilities, and sizes in pixels, in place of logits."""

    def __init__(self, network: Network, manifest: Manifest) -> None:
        super().__init__()
        self.network, self._output = network, manifest.output

    def forward(self, pixels: Tensor) -> Tensor:
        logits = self.network(pixels)
        if self._output == "classes":
            return logits.softmax(1)
        if self._output == "points" and self.network.head.out_channels == 3:
            sizes = ((logits[:, 1:] + TYPICAL_LOG2_SIZE) * 0.6931472).exp()
            return torch.cat([logits[:, :1].sigmoid(), sizes], 1)
        return logits.sigmoid()


class _Calibration(CalibrationDataReader):
    def __init__(self, batches: Iterable[Tensor]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, object] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"pixels": batch.cpu().contiguous().numpy()}


def export_float(network: Network, manifest: Manifest, folder: Path) -> Path:
    """A model in its own right, which the compact one is measured against."""
    manifest = manifest.model_copy(update={"onnx": "model.onnx", "onnx_gpu": None, "weights": None})
    write_manifest(manifest, folder)
    axes = {0: "batch", 2: "height", 3: "width"}
    torch.onnx.export(
        Finished(network, manifest).cpu().eval(),
        (torch.zeros(1, network.bands, 64, 64, device="cpu"),),
        folder / manifest.onnx,
        input_names=["pixels"],
        output_names=["maps"],
        dynamic_axes={"pixels": axes, "maps": axes},
        opset_version=17,
        dynamo=False,
    )
    return folder / manifest.onnx


def export_compact(source: Path, manifest: Manifest, crops: Iterable[Tensor], folder: Path) -> None:
    """`crops` show the range of every layer's values."""
    write_manifest(manifest, folder)
    graph = onnx.load(source)
    exact = [n.name for n in graph.graph.node if not n.name.startswith(_ROUNDED)]
    quantize_static(
        source,
        folder / manifest.onnx,
        _Calibration(crops),
        per_channel=True,
        reduce_range=True,  # Full-range weights overflow on x86 processors without VNNI.
        activation_type=QuantType.QUInt8,
        nodes_to_exclude=exact,
        extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.1},
    )
    int8 = onnx.load(folder / manifest.onnx)
    half = _half_precision(graph, {tensor.name: tensor for tensor in int8.graph.initializer})
    streamline(int8)
    _save_sharing({manifest.onnx: int8, manifest.onnx_gpu: half}, folder, manifest.weights)


def write_manifest(manifest: Manifest, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2, exclude_defaults=True) + "\n")


def _half_precision(graph: onnx.ModelProto, int8: dict[str, TensorProto]) -> onnx.ModelProto:
    """Its weights are worked out from the int8 ones, which ONNX Runtime does once on loading."""
    # The converter would round a constant that scales a size, but spares an initializer.
    for node in [node for node in graph.graph.node if node.op_type == "Constant"]:
        node.attribute[0].t.name = node.output[0]
        graph.graph.initializer.append(node.attribute[0].t)
        graph.graph.node.remove(node)
    half = convert_float_to_float16(graph, keep_io_types=True, op_block_list=[])
    nodes = []
    for tensor in list(half.graph.initializer):
        name, rounded = tensor.name, int8.get(f"{tensor.name}_quantized")
        if rounded is None or len(tensor.dims) != 4:
            continue
        scales = numpy_helper.to_array(int8[f"{name}_scale"]).reshape(-1, 1, 1, 1)
        half.graph.initializer.remove(tensor)
        half.graph.initializer.extend([rounded, numpy_helper.from_array(scales, f"{name}_scale")])
        nodes += [
            helper.make_node("Cast", [rounded.name], [f"{name}_steps"], to=TensorProto.FLOAT),
            helper.make_node("Mul", [f"{name}_steps", f"{name}_scale"], [f"{name}_float"]),
            helper.make_node("Cast", [f"{name}_float"], [name], to=TensorProto.FLOAT16),
        ]
    nodes += half.graph.node
    del half.graph.node[:]
    half.graph.node.extend(nodes)
    return half


def _save_sharing(graphs: dict[str, onnx.ModelProto], folder: Path, weights: str) -> None:
    offsets: dict[str, int] = {}
    with (folder / weights).open("wb") as file:
        for name, graph in graphs.items():
            for tensor in graph.graph.initializer:
                if tensor.data_type == TensorProto.INT8 and len(tensor.dims) == 4:
                    if tensor.name not in offsets:
                        offsets[tensor.name] = file.tell()
                        file.write(tensor.raw_data)
                    set_external_data(tensor, weights, offsets[tensor.name], len(tensor.raw_data))
                    tensor.ClearField("raw_data")
            (folder / name).write_bytes(graph.SerializeToString())
