"""A model in ONNX Runtime, on a GPU when one works and on the CPU otherwise."""

import os
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.cores import CORES
from fieldnote.common.runtime.telemetry import log
from fieldnote.inference.manifest import Manifest, read_manifest
from fieldnote.inference.metrics import count_run

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import.
import onnxruntime

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
GPU_BATCH = 8
_TILE_PX, _GPU_TILE_PX = 1024, 512
"""A larger tile spends less on overlaps, and in int8 costs no more for each pixel."""
_TRIAL_PX = 256
_CHUNK_BYTES = 2**20
_CUDA_OPTIONS = {
    # Trying every algorithm takes longer than most jobs.
    "cudnn_conv_algo_search": "HEURISTIC",
    "arena_extend_strategy": "kSameAsRequested",
}
_OUT_OF_MEMORY = re.compile(
    "out of memory|Failed to allocate memory|smaller than requested bytes|ALLOC_FAILED"
)
_TYPES = {"tensor(float)": np.float32, "tensor(float16)": np.float16}

Floats = NDArray[np.float32]

# An arena never shrinks, so all models share one.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    onnxruntime.OrtArenaCfg({}),
)


class Model:
    """Threads may share one: their batches take turns."""

    def __init__(self, folder: Path, manifest: Manifest | None = None, *, gpu: bool = True) -> None:
        self.manifest = manifest or read_manifest(folder)
        self._runner = ThreadPoolExecutor(1)
        if not (gpu and self._start_on_gpu(folder)):
            self._start(folder / self.manifest.onnx, CPU)

    def run(self, tiles: Sequence[Floats]) -> list[Floats]:
        """The graph's first output for each tile. Running out of memory halves the batch."""
        while True:
            size = self.batch
            parts = (tiles[at : at + size] for at in range(0, len(tiles), size))
            batches = ((self._stack(part, size), len(part)) for part in parts)
            try:
                # One batch is queued at a time, so a small job never waits for a whole block.
                outputs = (self._runner.submit(self._run_batch, *one).result() for one in batches)
                return [output for batch in outputs for output in batch][: len(tiles)]
            except Exception as error:  # ONNX Runtime's errors share no other base.
                self._halve_batch(size, error)

    def _start_on_gpu(self, folder: Path) -> bool:
        """The GPU build lists CUDA on any machine, and a GPU that it cannot use fails a run."""
        if CUDA not in onnxruntime.get_available_providers():
            return False
        try:
            onnxruntime.preload_dlls()
            self._start(folder / (self.manifest.onnx_gpu or self.manifest.onnx), CUDA)
            if self.provider != CUDA:
                return False
            tile = len(self.manifest.bands), *(side or _TRIAL_PX for side in self.tile_shape)
            self.run([np.zeros(tile, np.float32)])
        except Exception:
            log.warning("could not use the GPU", model=self.manifest.name, exc_info=True)
            return False
        return True

    def _start(self, graph: Path, provider: str) -> None:
        self._session = session = open_session(graph, provider)
        self._input, self._output = session.get_inputs()[0], session.get_outputs()[0]
        self._check_input()
        self._bound: onnxruntime.OrtValue | None = None

        self.provider: str = session.get_providers()[0]
        self.hash = _hash(self.manifest, graph)
        """Of the manifest, the graph that runs and its weights."""
        batch, _, height, width = (n if isinstance(n, int) else None for n in self._input.shape)
        self.tile_shape = height, width
        """Each is None unless the graph fixes it."""
        self.largest_tile_px = _TILE_PX if self.provider == CPU else _GPU_TILE_PX
        self._batch_is_fixed = batch is not None
        self.batch = batch or (1 if self.provider == CPU else GPU_BATCH)

    def _stack(self, tiles: Sequence[Floats], size: int) -> Floats:
        """A short batch is filled up, since cuDNN plans again whenever the shape changes."""
        batch = np.zeros((size, *tiles[0].shape), _TYPES[self._input.type])
        np.stack(tiles, out=batch[: len(tiles)])
        return batch

    def _run_batch(self, given: Floats, tiles: int) -> Floats:
        started = time.perf_counter()
        binding = self._session.io_binding()
        if self.provider == CUDA:
            if self._bound is None or tuple(self._bound.shape()) != given.shape:
                self._bound = onnxruntime.OrtValue.ortvalue_from_numpy(given, "cuda")
            else:
                self._bound.update_inplace(given)
            binding.bind_ortvalue_input(self._input.name, self._bound)
        else:
            binding.bind_cpu_input(self._input.name, given)
        binding.bind_output(self._output.name)
        self._session.run_with_iobinding(binding)
        seconds = time.perf_counter() - started
        count_run(tiles, tiles * given[0, 0].size, seconds, on_gpu=self.provider == CUDA)
        return np.asarray(binding.get_outputs()[0].numpy(), np.float32)

    def _halve_batch(self, size: int, error: Exception) -> None:
        name = self.manifest.name
        if not _OUT_OF_MEMORY.search(str(error)):
            raise Refusal(f"The model {name} failed on a tile of this scene.", "failed") from error
        if size == 1 or self._batch_is_fixed:
            raise Refusal(f"Too little memory is free to run {name}.", "failed") from error
        self.batch = min(self.batch, size // 2)

    def _check_input(self) -> None:
        shape, bands = self._input.shape, len(self.manifest.bands)
        fits = len(shape) == 4 and (shape[1] == bands or not isinstance(shape[1], int))
        if not fits or self._input.type not in _TYPES or len(self._session.get_inputs()) > 1:
            raise Refusal(
                f"The model {self.manifest.name} must take one input, of floats shaped "
                f"[batch, {bands}, height, width]. Its first is a {self._input.type} of {shape}. "
                "Change `bands`, or export it again."
            )


def open_session(graph: Path, provider: str) -> onnxruntime.InferenceSession:
    options, on_cpu = onnxruntime.SessionOptions(), provider == CPU
    options.intra_op_num_threads = CORES if on_cpu else 1
    # A spinning thread would take its core from the block that is being decoded.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # A shared arena on the GPU would take the place of the one that the options describe.
    options.add_session_config_entry("session.use_env_allocators", str(int(on_cpu)))
    # A plan of memory for each shape of tile doubles the peak, and saves no time.
    options.enable_mem_pattern = False
    try:
        return onnxruntime.InferenceSession(
            graph, options, [CPU if on_cpu else (provider, _CUDA_OPTIONS)]
        )
    except Exception as error:
        raise Refusal(
            f"{graph.name} is missing, or is not a whole ONNX model with standard operators that "
            f"ONNX Runtime {onnxruntime.__version__} can run."
        ) from error


def _hash(manifest: Manifest, graph: Path) -> str:
    digest = sha256(manifest.model_dump_json().encode())
    for file in [graph, graph.with_name(manifest.weights)] if manifest.weights else [graph]:
        if not file.is_file():
            raise Refusal(f"{file.name} of {file.parent.name} is missing.")
        with file.open("rb") as content:
            while chunk := content.read(_CHUNK_BYTES):
                digest.update(chunk)
    return digest.hexdigest()
