"""The sentence embedder, MiniLM on ONNX Runtime."""

import os
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from numpy.typing import NDArray
from tokenizers import Tokenizer

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import.
import onnxruntime

MODEL = "Xenova/all-MiniLM-L6-v2"
_WINDOW = 126
"""Word pieces read at once. Attention is quadratic, so a long text is read in windows."""

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, cache: Path | None) -> None:
        self._tokenizer = Tokenizer.from_file(_fetch("tokenizer.json", cache)).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            _fetch("onnx/model_quantized.onnx", cache), options, ["CPUExecutionProvider"]
        )
        pieces = self._tokenizer.get_vocab()
        self._first, self._last = pieces["[CLS]"], pieces["[SEP]"]
        self.english = frozenset(piece for piece in pieces if piece.isalpha())
        """Words common enough to be one piece, which serve as a dictionary."""

    def embed(self, words: Sequence[str]) -> Vectors:
        """A vector for each word, in the light of the words around it."""
        encoded = [
            self._tokenizer.encode(word, add_special_tokens=False, padding=None).ids or [self._last]
            for word in words
        ]
        pieces = [piece for word in encoded for piece in word]
        vectors = np.concatenate(
            [self._run(pieces[i : i + _WINDOW]) for i in range(0, len(pieces), _WINDOW)]
        )
        spans = pairwise(accumulate(map(len, encoded), initial=0))
        return np.stack([vectors[start:end].mean(axis=0) for start, end in spans])

    def _run(self, pieces: list[int]) -> Vectors:
        ids = np.array([[self._first, *pieces, self._last]], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors: Vectors = self._session.run(None, inputs)[0][0, 1:-1]
        return vectors


def _fetch(name: str, cache: Path | None) -> str:
    """The hub's client asks about a cached file too, so look in the cache first."""
    cached = try_to_load_from_cache(MODEL, name, cache_dir=cache)
    return cached if isinstance(cached, str) else hf_hub_download(MODEL, name, cache_dir=cache)
