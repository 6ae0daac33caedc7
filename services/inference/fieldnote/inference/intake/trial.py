"""Whether a user's graph is safe to open, and does what its manifest says."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np
from google.protobuf.message import DecodeError, Message
from onnx import ModelProto, TensorProto

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.inference.engine import Job
from fieldnote.inference.manifest import Manifest
from fieldnote.inference.model import Model
from fieldnote.inference.scene import Scene

TILE_SIDES_PX = range(32, 2049)
MOST_BATCH = 64
"""For a graph that fixes them."""
_TRIAL_SHAPE = 160, 224
"""Unlike any size that a graph is exported at, in case it only claims to take every size."""


def try_out(folder: Path, manifest: Manifest) -> None:
    for graph in filter(None, (manifest.onnx, manifest.onnx_gpu)):
        _check_data_files(folder / graph, manifest.weights)
    model = Model(folder)
    if model.batch > MOST_BATCH or any(n and n not in TILE_SIDES_PX for n in model.tile_shape):
        raise Refusal(
            f"onnx: export it for tiles of {TILE_SIDES_PX[0]} to {TILE_SIDES_PX[-1]} pixels a "
            f"side, and at most {MOST_BATCH} at a time."
        )
    noise = np.random.default_rng(0).integers(256, size=(len(manifest.bands), *_TRIAL_SHAPE))
    scene = Scene.of(noise.astype(np.uint8), manifest.resolution_m[0], manifest.bands)
    try:
        Job(model, scene).detect()
    except Refusal as refusal:
        if refusal.kind != "failed":
            raise
        raise Refusal(
            f"onnx: {manifest.onnx} failed on a trial tile. Check `bands`, and if the graph needs "
            "tiles of one size, export it with that size fixed."
        ) from refusal


def _check_data_files(graph: Path, weights: str | None) -> None:
    """ONNX Runtime reads whichever files a graph's tensors name."""
    try:
        tensors = list(_tensors(ModelProto.FromString(graph.read_bytes())))
    except DecodeError as error:
        raise Refusal(f"{graph.name} is not a whole ONNX model.") from error
    for entry in (entry for tensor in tensors for entry in tensor.external_data):
        if entry.key == "location" and str(PurePosixPath(str(entry.value))) != weights:
            raise Refusal(
                f"weights: {graph.name} keeps data in {entry.value[:200]!r}. All such data must "
                "be in one file beside it, which `weights` names."
            )


def _tensors(message: Message) -> Iterator[TensorProto]:
    """Wherever they are: in attributes, branches, functions or sparse tensors too."""
    if isinstance(message, TensorProto):
        yield message
        return
    for field, value in message.ListFields():
        if field.message_type:
            for part in [value] if isinstance(value, Message) else value:
                yield from _tensors(part)
