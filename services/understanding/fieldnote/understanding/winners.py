"""Reads "the greener one" or "the one that lost most", which only the last ranking can place."""

from collections.abc import Sequence
from itertools import takewhile

from fieldnote.common.contracts.focus import Wish
from fieldnote.understanding.rankings import ranking_in
from fieldnote.understanding.terms import Term, near, values
from fieldnote.understanding.wishes import described_task

_NOUNS = ("one", "region", "site", "place")
_SIZES = ("biggest", "largest", "smallest")
"""These pick a patch."""


def cut_winner(terms: Sequence[Term]) -> tuple[list[Term], Wish | None]:
    """The text without such words, and the task and the end of its ranking that they speak of."""
    for start, term in enumerate(terms):
        leads = start == 0 or near(terms, start - 1).has("preposition") or terms[0].key == "now"
        words = _phrase(terms[start + 1 :]) if term.key == "the" and leads else []
        if any(map(_weighs, words)) and not (
            values(terms, "name") or values(terms[:start], "choosing")
        ):
            task = described_task([t for t in words if not (_weighs(t) and t.has("direction"))])
            there = Term("", "there", {"plain": "word"})
            rest = [*terms[:start], there, *terms[start + 1 + len(words) :]]
            return rest, task.model_copy(update=ranking_in(words))
    return list(terms), None


def _phrase(rest: Sequence[Term]) -> Sequence[Term]:
    first, second = near(rest, 0), near(rest, 1)
    if first.key in _NOUNS and second.key in ("that", "which", "with", "where"):
        return list(takewhile(lambda term: not term.has("mark", "pivot"), rest))
    if second.key == "of" and near(rest, 2).has("group"):
        return rest[:3]
    return rest[:2] if second.key in _NOUNS else []


def _weighs(term: Term) -> bool:
    return term.has("degree", "rank") and term.key not in _SIZES
