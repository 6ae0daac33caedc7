"""Fit the classifiers of intents and of dangers to the examples beside this file.

python -m training.farm_intents
"""

import random
import re
import tomllib
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression

from fieldnote.common.vocabulary import emergencies
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.embedder import Vectors
from fieldnote.understanding.farm import dangers, intents, sentence
from fieldnote.understanding.farm.details import take_details
from fieldnote.understanding.farm.roster import Roster
from training import understanding
from training.understanding import lines

EXAMPLES = Path(__file__).with_suffix(".toml")
VARIANTS = 6
"""How many times an example is used, each time with other fillers and slips."""
TODAY = date(2026, 9, 16)


def digest() -> str:
    """Of the data that the weights depend on."""
    sources = (EXAMPLES, sentence.WORDS, emergencies.WORDS)
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


class Typist:
    """Types an example as people might."""

    def __init__(self, fillers: dict[str, str]) -> None:
        self._fillers = {name: lines(block) for name, block in fillers.items()}
        self._random = random.Random(0)

    def variants(self, text: str) -> Iterator[str]:
        yield self.filled(text)
        for _ in range(VARIANTS - 1):
            words = [self._slip(word) if self._chance(0.15) else word for word in text.split()]
            before, after = "{before}" * self._chance(0.3), "{after}" * self._chance(0.2)
            yield self.filled(" ".join([before, *words, after]).strip())

    def filled(self, text: str) -> str:
        return re.sub(
            r"{(\w+)}", lambda name: self.filled(self._random.choice(self._fillers[name[1]])), text
        )

    def _slip(self, word: str) -> str:
        """A letter is dropped, or two are swapped."""
        if len(word) < 4 or "{" in word:
            return word
        at = self._random.randrange(1, len(word) - 1)
        return word[:at] + word[at + 1] + word[at] * self._chance(0.3) + word[at + 2 :]

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def examples(table: str = "examples") -> Iterator[tuple[list[str], str]]:
    """The variants of each, and its intent. Questions about imagery have none."""
    data = _load(EXAMPLES)
    typist = Typist(_load(understanding.EXAMPLES)["fillers"] | data["fillers"])
    for intent, block in data[table].items():
        yield from ((list(typist.variants(text)), intent) for text in lines(block))
    # The weather is among those that imagery declines.
    yield from (([text], "none") for text in imagery_examples(declined=False))


def imagery_examples(*, declined: bool) -> Iterator[str]:
    imagery = _load(understanding.EXAMPLES)
    typist = Typist(imagery["fillers"])
    for key, block in imagery["examples"].items():
        if ("unsupported" in key) == declined:
            yield from map(typist.filled, lines(block))


def _load(path: Path) -> dict[str, dict[str, str]]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def features(text: str) -> csr_array:
    words = sentence.Sentence(text)
    details, _ = take_details(words, load_catalogue(), Roster(), TODAY)
    return csr_array([intents.features(words, range(len(words.words)), details)])


def danger_features(text: str) -> csr_array:
    return csr_array([dangers.features(text, load_catalogue())])


def train_intents() -> Vectors:
    taught = [(text, intent) for variants, intent in examples() for text in variants]
    rows = [(features(text), intents.INTENTS.index(intent)) for text, intent in taught]
    return _fit(rows, class_weight="balanced")


def train_dangers() -> Vectors:
    """The classes are left unbalanced, as dangers are rare."""
    kinds = ("none", *dangers.DANGERS)
    taught = [(text, kind) for variants, kind in examples("dangers") for text in variants]
    taught += [(text, "none") for variants, _ in examples() for text in variants[:2]]
    # "Whose is this land?" shares its words with "whom do I live for?", and is no danger.
    taught += [(text, "none") for text in imagery_examples(declined=True)]
    return _fit([(danger_features(text), kinds.index(kind)) for text, kind in taught])


def _fit(taught: list[tuple[csr_array, int]], class_weight: str | None = None) -> Vectors:
    rows, labels = zip(*taught, strict=True)
    model = LogisticRegression(C=20, class_weight=class_weight, fit_intercept=False, max_iter=500)
    weights: Vectors = model.fit(vstack(rows), labels).coef_
    return weights


if __name__ == "__main__":
    np.savez_compressed(
        str(intents.WEIGHTS),
        digest=digest(),
        intents=train_intents().astype(np.float16),
        dangers=train_dangers().astype(np.float16),
    )
