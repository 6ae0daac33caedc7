"""Linear models of which words name a market, and of what a turn asks about it.

`training/market_talk.py` fits them, and writes the weights that ship beside this file.
"""

from collections.abc import Collection
from importlib.resources import files
from typing import get_args

import numpy as np

from fieldnote.common.contracts.market_talk import MarketTask
from fieldnote.understanding import vocabulary
from fieldnote.understanding.classifier import Guess, hashed, stack, unit
from fieldnote.understanding.embedder import Embedder, Vectors
from fieldnote.understanding.market.cues import Cues

WEIGHTS = files(__package__).joinpath("weights.npz")
ROLES = ("other", "subject", "place")
INTENTS = ("none", "again", *get_args(MarketTask))
"""`again` repeats the last request with something changed: "and garlic?"."""
_NEEDS = {"watch": ("asks.watch", "every"), "unwatch": ("asks.stop",)}


class MarketModel:
    def __init__(self) -> None:
        with WEIGHTS.open("rb") as file, np.load(file) as stored:
            self._roles, self._intents = (
                stored[name].astype(np.float32) for name in ("roles", "intents")
            )

    def roles(self, cues: Cues, vectors: Vectors) -> Vectors:
        """For each word, the chance of each of `ROLES`."""
        return chances(word_features(cues, vectors) @ self._roles.T)

    def intent(self, cues: Cues, vectors: Vectors, subject: Collection[int]) -> Guess:
        scores = self._intents @ sentence_features(cues, vectors, subject)
        for intent, needed in _NEEDS.items():
            if not cues.has(*needed):
                scores[INTENTS.index(intent)] = -np.inf
        odds = chances(scores)
        return Guess(INTENTS[odds.argmax()], float(odds.max()))


def chances(scores: Vectors) -> Vectors:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Vectors = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def embed(cues: Cues, embedder: Embedder) -> Vectors:
    return embedder.embed([_gist(cues, at) for at in range(len(cues.words))])


def word_features(cues: Cues, vectors: Vectors) -> Vectors:
    return np.stack(
        [
            stack(2 * unit(vector), 0.4 * hashed(_clues(cues, at), 4096))
            for at, vector in enumerate(vectors)
        ]
    )


def sentence_features(cues: Cues, vectors: Vectors, subject: Collection[int]) -> Vectors:
    """The subject is kept apart, so that what is learned of cotton holds for cobalt."""
    frame = [at for at in range(len(vectors)) if at not in subject]
    kept = (at for at in range(len(vectors)) if at in frame or at - 1 not in subject)
    spoken = [_gist(cues, at) if at in frame else "SUBJECT" for at in kept]
    words = ["^", *(word for word in spoken if word[:1].isalnum()), "$"]
    pairs = [f"{word} {near}" for i, word in enumerate(words) for near in words[i + 1 : i + 3]]
    stems = [word[:end] for word in words for end in (4, 20)]
    return stack(
        2 * _mean(vectors, frame),
        _mean(vectors, list(subject)),
        unit(hashed(pairs, 4096)),
        unit(hashed(stems, 2048)),
        0.3 * hashed(cues.names, 256),
    )


def _clues(cues: Cues, at: int) -> list[str]:
    clues = [f"{step} {_gist(cues, at + step)}" for step in (-2, -1, 0, 1, 2)]
    clues += [f"{step} #{cue}" for step in (-1, 0, 1) for cue in cues.at(at + step)]
    clues += [f"imagery {tag}" for tag in vocabulary.tags_of(cues.plain(at))]
    return [*clues, f"after {_gist(cues, at - 2)} {_gist(cues, at - 1)}"]


def _gist(cues: Cues, at: int) -> str:
    """Which number or month it is says nothing of the request."""
    word = cues.plain(at)
    if word[:1].isdecimal():
        return "2020" if len(word) == 4 else "10"
    return "august" if word != "may" and "month" in vocabulary.tags_of(word) else word


def _mean(vectors: Vectors, positions: list[int]) -> Vectors:
    return unit(vectors[positions].mean(axis=0)) if positions else np.zeros_like(vectors[0])
