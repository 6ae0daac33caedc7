"""Linear models over character n-grams, vocabulary tags and embeddings.

`training/understanding.py` fits them, and writes the weights that ship beside this file.
"""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import NamedTuple
from zlib import crc32

import numpy as np

from fieldnote.understanding.embedder import Embedder, Vectors
from fieldnote.understanding.own_classes import STAND_IN
from fieldnote.understanding.terms import Term, near

WEIGHTS = files(__package__).joinpath("weights.npz")
HEADS = {
    "act": ("measure", "unsupported", "greeting", "thanks", "help", "yes", "no", "preference"),
    "analysis": ("", "state", "change", "trend", "detect", "landcover", "compare"),
    "target": ("", "vegetation", "forest", "water", "burn", "moisture", "any", "other"),
    "direction": ("", "decrease", "increase"),
    "aspect": ("", "amount", "percent", "where", "count"),
}
"""The labels of each question put to a sentence. The first is the default."""
SURE = 0.6
"""The confidence above which a guess is acted on."""
PLAINLY = 0.8
"""The confidence above which it stands though no known word bears it out."""


class Guess(NamedTuple):
    label: str
    confidence: float


class Classifier:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        with WEIGHTS.open("rb") as file, np.load(file) as stored:
            self._weights = {name: stored[name].astype(np.float32) for name in (*HEADS, "place")}

    def classify(self, terms: Sequence[Term]) -> dict[str, Guess]:
        features = sentence_features(terms, self._embedder)
        guesses = {}
        for head, labels in HEADS.items():
            scores = self._weights[head] @ features
            odds = np.exp(scores - scores.max())
            guesses[head] = Guess(labels[odds.argmax()], float(1 / odds.sum()))
        return guesses

    def place_chances(self, terms: Sequence[Term]) -> dict[int, float]:
        """For each strange word, by index, the chance that it is part of a place's name."""
        return {
            index: float(1 / (1 + np.exp(-self._weights["place"][0] @ features)))
            for index, features in word_features(terms, self._embedder).items()
        }


def sentence_features(terms: Sequence[Term], embedder: Embedder) -> Vectors:
    words = [_gist(term) for term in terms] or ["?"]
    text = f" {' '.join(words)} "
    grams = (text[i : i + size] for size in (3, 4, 5) for i in range(len(text) - size + 1))
    tags = (_tags(term) for term in terms if not term.negated and not term.has("plain", "mark"))
    return stack(
        unit(embedder.embed(words).mean(axis=0)),
        unit(hashed(grams, 2048)),
        0.4 * hashed((tag for group in tags for tag in group), 1024),
    )


def word_features(terms: Sequence[Term], embedder: Embedder) -> dict[int, Vectors]:
    strange = [i for i, term in enumerate(terms) if term.strange]
    if not strange:
        return {}
    vectors = embedder.embed([term.key for term in terms])
    features = {}
    for i in strange:
        key = terms[i].key
        clues = [f"{step} {tag}" for step in (-1, 1) for tag in _tags(near(terms, i + step))]
        clues.append(f"english {key in embedder.english} ascii {key.isascii()}")
        features[i] = stack(unit(vectors[i]), 0.3 * hashed(clues, 512))
    return features


def _gist(term: Term) -> str:
    """Which year it is, and what is ruled out, say nothing of the kind of request."""
    return "that" if term.negated else "2020" if term.has("year") else term.key


def _tags(term: Term) -> list[str]:
    if term.has("own"):
        return [f"target.{STAND_IN}"]
    open_ended = ("number", "year", "month", "ordinal", "unit")
    tags = [tag if tag in open_ended else f"{tag}.{value}" for tag, value in term.tags.items()]
    return tags or ["strange"]


def hashed(features: Iterable[str], width: int) -> Vectors:
    vector = np.zeros(width, dtype=np.float32)
    vector[[crc32(feature.encode(errors="replace")) % width for feature in features]] = 1
    return vector


def unit(vector: Vectors) -> Vectors:
    return vector / np.float32(np.linalg.norm(vector))


def stack(*parts: Vectors) -> Vectors:
    """With a constant, whose weight is the intercept."""
    return np.concatenate([*parts, np.ones(1)], dtype=np.float32)
