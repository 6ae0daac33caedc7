"""Turns a Whisper checkpoint into two ONNX graphs with 8-bit weights, without PyTorch.

So any Whisper on the hub will do, a fine-tuned one too, whether or not someone has exported it.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

VERSION = 1
"""Raise it when the graphs change, and every installation makes them again."""
_BLOCK = 128
"""So many weights share a scale. Every size of Whisper is a multiple of it."""
_RUNTIME = "com.microsoft"
_INT8_ARITHMETIC = 4


def write_graphs(checkpoint: Path, folder: Path) -> None:
    config = json.loads((checkpoint / "config.json").read_text())
    with safe_open(checkpoint / "model.safetensors", "np") as weights:
        for name, build in (("encoder", _encoder), ("decoder", _decoder)):
            onnx.save(build(_Graph(weights.get_tensor), config), folder / f"{name}.onnx")


class _Graph:
    """Methods add nodes and give the name of the result. Weights go by the checkpoint's names."""

    def __init__(self, read: Callable[[str], NDArray[Any]]) -> None:
        self._read = read
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)]
        empty = helper.make_graph([], "whisper", [], [])
        self._model = helper.make_model(empty, opset_imports=versions, ir_version=10)
        self._graph = self._model.graph

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def model(self, outputs: Sequence[str]) -> onnx.ModelProto:
        for name in outputs:
            self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return self._model

    def node(self, kind: str, *inputs: str, also: Sequence[str] = (), **attributes: Any) -> str:
        name = f"{kind}_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, inputs, [name, *also], **attributes))
        return name

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(values, name))
        return name

    def weight(self, name: str, kind: type = np.float32) -> str:
        return self.constant(self._read(f"model.{name}").astype(kind))

    def convolution(self, x: str, name: str, stride: int) -> str:
        weights = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.node("Gelu", self.node("Conv", x, *weights, pads=[1, 1], strides=[stride]))

    def norm(self, x: str, name: str) -> str:
        weights = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.node("LayerNormalization", x, *weights)

    def linear(self, x: str, name: str, *, bias: bool = True) -> str:
        weight = self._read(f"model.{name}.weight").astype(np.float32)
        rows, columns = weight.shape
        blocks = weight.reshape(rows, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True) / 127, 1e-12)
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        product = self.node(
            "MatMulNBits",
            x,
            self.constant(packed),
            self.constant(scales[..., 0]),
            domain=_RUNTIME,
            N=rows,
            K=columns,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )
        return self.node("Add", product, self.weight(f"{name}.bias")) if bias else product

    def keys_and_values(self, x: str, name: str) -> tuple[str, str]:
        return self.linear(x, f"{name}.k_proj", bias=False), self.linear(x, f"{name}.v_proj")

    def attention(
        self, x: str, name: str, heads: int, *, to: Sequence[str] = (), past: Sequence[str] = ()
    ) -> str:
        """To the given keys and values, or else to itself. With a `past`, it cannot see ahead."""
        normed = self.norm(x, f"{name}_layer_norm")
        attended = self.node(
            "MultiHeadAttention",
            self.linear(normed, f"{name}.q_proj"),
            *(to or self.keys_and_values(normed, name)),
            *(["", "", "", *past] if past else []),
            also=[f"next_{each}" for each in past],
            domain=_RUNTIME,
            num_heads=heads,
            unidirectional=int(bool(past)),
        )
        return self.node("Add", x, self.linear(attended, f"{name}.out_proj"))

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.node("Add", x, self.linear(self.node("Gelu", wide), f"{layer}.fc2"))


def _encoder(graph: _Graph, config: Mapping[str, int]) -> onnx.ModelProto:
    """From a spectrogram to the keys and values that each layer of the decoder attends to."""
    x = graph.convolution(graph.input("spectrogram"), "encoder.conv1", 1)
    x = graph.node("Transpose", graph.convolution(x, "encoder.conv2", 2), perm=[0, 2, 1])
    x = graph.node("Add", x, graph.weight("encoder.embed_positions.weight"))
    for number in range(config["encoder_layers"]):
        layer = f"encoder.layers.{number}"
        x = graph.attention(x, f"{layer}.self_attn", config["encoder_attention_heads"])
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder.layer_norm")

    by_head = graph.constant(np.array([0, 0, config["decoder_attention_heads"], -1]))
    return graph.model(
        [
            graph.node("Transpose", graph.node("Reshape", each, by_head), perm=[0, 2, 1, 3])
            for number in range(config["decoder_layers"])
            for each in graph.keys_and_values(x, f"decoder.layers.{number}.encoder_attn")
        ]
    )


def _decoder(graph: _Graph, config: Mapping[str, int]) -> onnx.ModelProto:
    """From further tokens to the scores of the next one, and the past that now includes them."""
    tokens, positions = (graph.input(name, TensorProto.INT64) for name in ("tokens", "positions"))
    x = graph.node("Gather", graph.weight("decoder.embed_tokens.weight", np.float16), tokens)
    placed = graph.node("Gather", graph.weight("decoder.embed_positions.weight"), positions)
    x = graph.node("Add", graph.node("Cast", x, to=TensorProto.FLOAT), placed)
    heads, remembered = config["decoder_attention_heads"], []
    for number in range(config["decoder_layers"]):
        layer, pair = f"decoder.layers.{number}", (2 * number, 2 * number + 1)
        past = [graph.input(f"past_{place}") for place in pair]
        sound = [graph.input(f"sound_{place}") for place in pair]
        x = graph.attention(x, f"{layer}.self_attn", heads, past=past)
        x = graph.attention(x, f"{layer}.encoder_attn", heads, to=sound)
        x = graph.feed_forward(x, layer)
        remembered += [f"next_{name}" for name in past]
    last = graph.node("Gather", x, graph.constant(np.array([-1])), axis=1)
    last = graph.norm(last, "decoder.layer_norm")
    return graph.model([graph.linear(last, "decoder.embed_tokens", bias=False), *remembered])
