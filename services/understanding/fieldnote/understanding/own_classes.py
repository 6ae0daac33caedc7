"""Finds the classes of users' own models in a text."""

from collections.abc import Container, Sequence

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.vocabulary.analyses import BACKGROUND
from fieldnote.common.vocabulary.classes import SHIPPED_CLASSES, singular
from fieldnote.understanding.gazetteer import name_words
from fieldnote.understanding.terms import Term, meant_by
from fieldnote.understanding.vocabulary import tags_of

STAND_IN = "vehicles"
"""The classifier sees this for any user's class, and so needs no examples of it."""


class OwnClasses:
    def __init__(self, cards: Sequence[ModelCard] = ()) -> None:
        """A class's name beats another word for a class, and an earlier card beats a later."""
        names = [(name, name) for card in cards for name in card.classes]
        names += [pair for card in cards for pair in card.synonyms.items()]
        spelt = [
            (name_words(form), name)
            for word, name in reversed(names)
            for form in (word, singular(word))
            if name != BACKGROUND
        ]
        # Spaces do not matter: "wind mills" are windmills.
        self._classes = {"".join(words): name for words, name in spelt}
        self._words = {word for words, _ in spelt for word in words}
        self._spellings = sorted({*self._words, *self._classes})
        self._longest = 1 + max((len(words) for words, _ in spelt), default=-1)

    def mark(self, terms: Sequence[Term], english: Container[str]) -> list[Term]:
        """Join the words of each class into one term, taking the longest that fits."""
        if not self._classes:
            return list(terms)
        keys = [self._spell(term, english) for term in terms]
        marked, start = [], 0
        while start < len(terms):
            ends = range(min(start + self._longest, len(terms)), start, -1)
            end = next((end for end in ends if "".join(keys[start:end]) in self._classes), None)
            if end and _means_the_class(terms, start, end):
                text, name = "".join(t.text for t in terms[start:end]), "".join(keys[start:end])
                marked.append(Term(text, STAND_IN, {"target": self._classes[name], "own": "class"}))
                start = end
            else:
                marked.append(terms[start])
                start += 1
        return marked

    def _spell(self, term: Term, english: Container[str]) -> str:
        if term.has("name"):
            return "?"
        if term.key == "-" and term.attached:
            return ""
        if not term.strange or term.key in self._words or term.key in english or tags_of(term.key):
            return term.key
        return next(iter(meant_by(term.key, self._spellings, english)), term.key)


def _means_the_class(terms: Sequence[Term], start: int, end: int) -> bool:
    """A class called `fields` or `forests` takes over neither "this field" nor "forest loss"."""
    own = tags_of(" ".join(term.key for term in terms[start:end]))
    if not own or own.get("target") in SHIPPED_CLASSES:
        return True
    before = [tags_of(term.key) for term in terms[max(start - 3, 0) : start]]
    others = [tags_of(term.key) for term in (*terms[:start], *terms[end:])]
    if any("which" in tags or tags.get("preposition") == "in" for tags in before[-2:]):
        return False
    if own.keys() <= {"beyond", "landmark", "cover"}:
        return True
    counted = any("counting" in tags for tags in before)
    if "target" in own:
        return counted and not any(
            tags.keys() & {"direction", "changing", "unit"} for tags in others
        )
    return (counted or terms[end - 1].plural) and not any("target" in tags for tags in others)
