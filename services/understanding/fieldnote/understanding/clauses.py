"""Finds the words of a turn that only lead up to its question, or that it takes back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from fieldnote.understanding.terms import Term, near, values

_TASK = ("target", "direction", "cover")


def mark_people(terms: Sequence[Term]) -> list[Term]:
    """In "the ranger says", no word names a place, though one does in "a man in Bola says"."""
    marked = list(terms)
    for end in (i for i, term in enumerate(terms) if term.has("reporting")):
        start = end - len(list(takewhile(_is_common_noun, reversed(terms[:end]))))
        placed = near(terms, start - 2).has("preposition", "alongside")
        if near(terms, start - 1).has("determiner") and not placed:
            marked[start:end] = [replace(t, tags={"plain": "english"}) for t in terms[start:end]]
    return marked


def _is_common_noun(term: Term) -> bool:
    return not term.tags and term.text.islower()


def mark_place_left(terms: Sequence[Term]) -> list[Term]:
    """In "swap West Hill for Plot 13", the first is ruled out."""
    names = [i for i, term in enumerate(terms) if term.has("name")]
    if len(names) != 2 or values(terms, "name", negated=True):
        return list(terms)
    first, second = names
    between = terms[first + 1 : second]
    corrects = any(term.has("correction") for term in between)
    joined = any(term.key in ("and", "or") or term.has("comparison") for term in between)
    left = corrects or (near(terms, first - 1).has("leaving") and not joined)
    return [replace(t, negated=True) if left and i == first else t for i, t in enumerate(terms)]


def mark_subject_left(terms: Sequence[Term]) -> list[Term]:
    """In "the trees are fine, now the houses", the trees are ruled out."""
    for i, term in enumerate(terms):
        if term.key in ("now", "what", "how", "next") and near(terms, i - 1).has("mark"):
            first, then = values(terms[:i], "target"), values(terms[i:], "target")
            turns = term.key in ("now", "next") or near(terms, i + 1).key == "about"
            if turns and first and then and first[0] != then[0]:
                return [
                    *(replace(t, negated=True) if t.has(*_TASK) else t for t in terms[:i]),
                    *terms[i:],
                ]
    return list(terms)


def cut_reminder(terms: Sequence[Term]) -> tuple[list[Term], list[Term] | None]:
    """Part a question from a sentence before it, such as "We looked at a flood last week"."""
    end = next((i for i, term in enumerate(terms) if term.key in (".", "?", "!")), 0)
    first, rest = list(terms[:end]), list(terms[end + 1 :])
    recounts = values(first, "speaker") and any(t.has("work", "formerly", "earlier") for t in first)
    describes = any(term.has("area", *_TASK) for term in first)
    named = any(term.has("name") or term.tags.get("which") == "here" for term in terms)
    if (recounts or near(first, 0).key == "remember") and describes and not named:
        return (rest, first) if values(rest, "target") else (list(terms), None)
    return list(terms), None


def recalled_result(terms: Sequence[Term]) -> list[Term] | None:
    """The task in "that flood result", which may be of another place than the last answer."""
    for i, term in enumerate(terms):
        task = list(takewhile(lambda word: word.has(*_TASK), terms[i + 1 :]))
        points = term.tags.get("which") in ("there", "previous") and term.key != "same"
        if points and task and near(terms, i + 1 + len(task)).has("result"):
            return task
    return None
