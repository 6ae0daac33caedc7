"""Fit the models of market turns to the examples beside this file.

python -m training.market_talk
"""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression

from fieldnote.understanding.embedder import Embedder, Vectors
from fieldnote.understanding.market import cues, model, names
from training import farm_intents
from training.understanding import lines

EXAMPLES = Path(__file__).with_suffix(".toml")
VARIANTS = 12
"""How many times an example is used, each time with other fillers."""
_SLIPS = 0.1
_ROLES = {"s": "subject", "p": "place", "zone": "place"}

Piece = tuple[str, str]
"""Some text, and the role of its words."""


class Example(NamedTuple):
    words: cues.Cues
    vectors: Vectors
    roles: list[int]
    intent: str


def digest() -> str:
    """Of the data that the weights depend on."""
    return sha256(EXAMPLES.read_bytes() + cues.WORDS.read_bytes()).hexdigest()


class Speaker:
    """Fills an example in, and says other things around it, as people do."""

    def __init__(self, fillers: dict[str, str]) -> None:
        self._fillers = {name: lines(block) for name, block in fillers.items()}
        self._random = random.Random(0)

    def variants(self, text: str) -> Iterator[list[Piece]]:
        yield list(self._filled(text))
        for _ in range(VARIANTS - 1):
            before, after = (self._random.random() < share for share in (0.3, 0.2))
            bare = text.removesuffix("?") + " {after}" * after + "?" * self._random.randrange(2)
            yield [self._mistyped(piece) for piece in self._filled("{before} " * before + bare)]

    def _mistyped(self, piece: Piece) -> Piece:
        """Now and then a letter is lost, from a name as from any other word."""
        text, role = piece
        inner = [found.start() for found in re.finditer(r"(?<=[a-z])[aeiou](?=[a-z])", text)]
        if not inner or self._random.random() > _SLIPS:
            return piece
        lost = self._random.choice(inner)
        return text[:lost] + text[lost + 1 :], role

    def _filled(self, text: str, role: str = "other") -> Iterator[Piece]:
        for i, part in enumerate(re.split(r"{(\w+)}", text)):
            if i % 2:
                filler = self._random.choice(self._fillers[part])
                yield from self._filled(filler, _ROLES.get(part, role))
            else:
                yield part, role


def examples(embedder: Embedder) -> Iterator[Example]:
    data = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))
    speaker = Speaker(data["fillers"])
    for intent, block in data["examples"].items():
        for text in lines(block):
            yield from (_example(pieces, intent, embedder) for pieces in speaker.variants(text))


def _example(pieces: Sequence[Piece], intent: str, embedder: Embedder) -> Example:
    words = cues.Cues("".join(text for text, _ in pieces))
    by_letter = [model.ROLES.index(role) for text, role in pieces for _ in text]
    roles = [by_letter[word.start] for word in words.words]
    return Example(words, model.embed(words, embedder), roles, intent)


def of_other_assistants(embedder: Embedder, ours: set[str]) -> Iterator[Example]:
    """Less what is said to this one too, such as "why?", which the focus settles."""
    for (text, *_), _ in farm_intents.examples():
        words = cues.Cues(text)
        of_markets = words.has("own.market", "side.seller") and "market" in text
        if words.words and text.rstrip("?") not in ours and not of_markets:
            yield _example([(text, "other")], "none", embedder)


def train() -> tuple[Vectors, Vectors]:
    """The weights for words' roles, and for intents."""
    embedder = Embedder(None)
    ours = list(examples(embedder))
    words = [csr_array(model.word_features(one.words, one.vectors)) for one in ours]
    roles = _fit(words, [role for one in ours for role in one.roles], strength=3)

    def features(one: Example) -> csr_array:
        chances = model.chances(model.word_features(one.words, one.vectors) @ roles.T)
        subjects, _ = names.find_names(one.words, chances)
        subject = subjects[0] if subjects else ()
        return csr_array([model.sentence_features(one.words, one.vectors, subject)])

    taught = [*ours, *of_other_assistants(embedder, {one.words.text.rstrip("?") for one in ours})]
    labels = [model.INTENTS.index(one.intent) for one in taught]
    return roles, _fit(list(map(features, taught)), labels, strength=10)


def _fit(rows: list[csr_array], labels: list[int], strength: float) -> Vectors:
    fitted = LogisticRegression(C=strength, fit_intercept=False, max_iter=300)
    weights: Vectors = fitted.fit(vstack(rows), labels).coef_.astype(np.float32)
    return weights


if __name__ == "__main__":
    roles, intents = (matrix.astype(np.float16) for matrix in train())
    np.savez_compressed(str(model.WEIGHTS), digest=digest(), roles=roles, intents=intents)
