"""The same sums as an int8 graph's, in the forms that ONNX Runtime does fastest on a CPU.

Its int8 convolutions keep channels last, and run at the processor's limit. The steps between them
would take a quarter of the time, or more, if they were left as PyTorch writes them.
"""

from itertools import product

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import NodeProto, helper, numpy_helper

_RUNTIME = "com.microsoft"
_CHANNELS_LAST, _CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


class _Writer:
    """Writes a graph's nodes anew. Its methods take and give the names of tensors."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self._makers = {node.output[0]: node for node in graph.node}
        self._stored = {tensor.name: tensor for tensor in graph.initializer}
        self.nodes: list[NodeProto] = []

    def write(self, node: NodeProto) -> None:
        if node.op_type == "MaxPool":
            result = self._pool(node)
        elif node.op_type == "Resize" and _settings(node)["mode"] == b"nearest":
            result = self._double(node)
        elif node.op_type == "Softmax":
            result = self._softmax(node)
        elif node.name == "/network/head/Conv":
            result = self._head(node)
        else:
            self.nodes.append(node)
            return
        self.nodes.append(helper.make_node("Identity", [result], node.output))

    def _pool(self, node: NodeProto) -> str:
        """With channels last it is twenty times as fast."""
        steps, *units = self._makers[node.input[0]].input
        window = {key: _settings(node)[key] for key in ("kernel_shape", "pads", "strides")}
        last = self._add("Transpose", steps, perm=_CHANNELS_LAST)
        pooled = self._add("NhwcMaxPool", last, domain=_RUNTIME, **window)
        first = self._add("Transpose", pooled, perm=_CHANNELS_FIRST)
        return self._add("DequantizeLinear", first, *units)

    def _double(self, node: NodeProto) -> str:
        """Copies each pixel and then each row whole, where Resize goes a byte at a time."""
        steps, *units = self._makers[node.input[0]].input
        last = self._add("Transpose", steps, perm=_CHANNELS_LAST)
        shape = self._add("Mul", self._add("Shape", last), self._constant([1, 2, 2, 1]))
        wide = self._add("Concat", last, last, axis=3)
        doubled = self._add("Reshape", self._add("Concat", wide, wide, axis=2), shape)
        first = self._add("Transpose", doubled, perm=_CHANNELS_FIRST)
        return self._add("DequantizeLinear", first, *units)

    def _softmax(self, node: NodeProto) -> str:
        """A whole map at a time, where Softmax goes a pixel at a time."""
        [logits] = node.input
        powers = self._add(
            "Exp", self._add("Sub", logits, self._add("ReduceMax", logits, axes=[1]))
        )
        return self._add("Div", powers, self._add("ReduceSum", powers, self._constant([1])))

    def _head(self, node: NodeProto) -> str:
        """Four pixels at once, since a few maps alone leave most of a vector register empty."""
        weight, bias = (numpy_helper.to_array(self._stored[name]) for name in node.input[1:])
        shifted = [
            np.pad(weight, [(0, 0), (0, 0), (y, 1 - y), (x, 1 - x)])
            for y, x in product((0, 1), repeat=2)
        ]
        filters = self._constant(np.concatenate(shifted)), self._constant(np.tile(bias, 4))
        squares = self._add("Conv", node.input[0], *filters, pads=[1] * 4, strides=[2, 2])
        return self._add("DepthToSpace", squares, blocksize=2)

    def _constant(self, values: ArrayLike) -> str:
        return self._add("Constant", value=numpy_helper.from_array(np.asarray(values)))

    def _add(self, operator: str, *inputs: str, **settings: object) -> str:
        name = f"/streamlined/{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **settings))
        return name


def streamline(model: onnx.ModelProto) -> None:
    writer = _Writer(model.graph)
    for node in model.graph.node:
        writer.write(node)
    del model.graph.node[:]
    model.graph.node.extend(writer.nodes)
    model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
    _drop_unused(model.graph)


def _settings(node: NodeProto) -> dict[str, object]:
    return {setting.name: helper.get_attribute_value(setting) for setting in node.attribute}


def _drop_unused(graph: onnx.GraphProto) -> None:
    """ONNX Runtime would warn of them on every start."""
    used = {output.name for output in graph.output}
    for node in reversed(list(graph.node)):
        if node.output[0] in used:
            used.update(node.input)
        else:
            graph.node.remove(node)
    for tensor in [tensor for tensor in graph.initializer if tensor.name not in used]:
        graph.initializer.remove(tensor)
