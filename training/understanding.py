"""Fit understanding's classifier to the examples beside this file.

python -m training.understanding
"""

import random
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import cycle
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from fieldnote.understanding import classifier, vocabulary
from fieldnote.understanding.classifier import HEADS, sentence_features, word_features
from fieldnote.understanding.embedder import Embedder, Vectors
from fieldnote.understanding.terms import Term, name_term, split

EXAMPLES = Path(__file__).with_suffix(".toml")
FILLINGS = 3
"""How many times an example is used, each time with other fillers."""


def digest() -> str:
    """Of the data that the weights depend on."""
    return sha256(EXAMPLES.read_bytes() + vocabulary.SOURCE.read_bytes()).hexdigest()


def lines(block: str) -> list[str]:
    return [text.strip() for line in block.splitlines() for text in line.split("|")]


def labels(key: str) -> dict[str, int]:
    """The index of each head's label, for the heads that a group of examples teaches.

    Only a change has a direction, so no other example teaches it.
    """
    given = key.split()
    if unknown := {word for word in given if word[0] != "?"}.difference(*HEADS.values()):
        raise ValueError(f"no head has the label {unknown.pop()!r}")
    return {
        head: next((i for i, label in enumerate(options) if label in given), 0)
        for head, options in HEADS.items()
        if f"?{head}" not in given and (head != "direction" or "change" in given)
    }


class Filler:
    def __init__(self, fillers: dict[str, str], embedder: Embedder) -> None:
        self._fillers = {name: lines(block) for name, block in fillers.items()}
        self._english = embedder.english
        self._random = random.Random(0)

    def sentence(self, text: str) -> list[Term]:
        """As the sentence heads see it, with every place already found."""
        return self._fill(text, [[name_term("", ())] for _ in range(text.count("{place}"))])

    def words(self, text: str) -> tuple[list[Term], set[str]]:
        """With places that no region has, and the words of their names."""
        places = [split(self._pick("place")) for _ in range(text.count("{place}"))]
        return self._fill(text, places), {word.key for place in places for word in place}

    def _fill(self, text: str, places: list[list[Term]]) -> list[Term]:
        fillers = {kind: self._pick(kind) for kind in ("thing", "lead")}
        first, *rest = text.format(place="{place}", **fillers).split("{place}")
        terms = split(first)
        for place, following in zip(places, rest, strict=True):
            terms += [*place, *split(following)]
        return vocabulary.tag([replace(term, text=f" {term.key}") for term in terms], self._english)

    def _pick(self, kind: str) -> str:
        return self._random.choice(self._fillers[kind])


def fit(features: list[Vectors], answers: list[int], strength: float) -> Vectors:
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=500)
    weights: Vectors = model.fit(np.stack(features), answers).coef_
    return weights


def _asks(key: str) -> bool:
    return key not in ("greeting", "thanks", "yes", "no")


def train() -> Iterator[tuple[str, Vectors]]:
    data, embedder = tomllib.loads(EXAMPLES.read_text(encoding="utf-8")), Embedder(None)
    filler = Filler(data["fillers"], embedder)
    sentences, words, turns = [], [], cycle((True, False, False))
    for key, block in data["examples"].items():
        for text in lines(block):
            masked = [filler.sentence(text) for _ in range(FILLINGS if "{thing}" in text else 1)]
            led = [filler.sentence(f"{{lead}} {text}")] if next(turns) and _asks(key) else []
            sentences += [(sentence_features(t, embedder), labels(key)) for t in [*masked, *led]]
            filled = [filler.words(text) for _ in range(FILLINGS if "{place}" in text else 0)]
            for terms, place in [*filled, *((terms, set()) for terms in [*masked, *led])]:
                found = word_features(terms, embedder).items()
                words += [(features, int(terms[i].key in place)) for i, features in found]
    for head in HEADS:
        taught = [(features, label[head]) for features, label in sentences if head in label]
        yield head, fit(*map(list, zip(*taught, strict=True)), strength=20)
    yield "place", fit(*map(list, zip(*words, strict=True)), strength=10)


if __name__ == "__main__":
    weights = {name: matrix.astype(np.float16) for name, matrix in train()}
    np.savez_compressed(str(classifier.WEIGHTS), digest=digest(), **weights)
