"""Finds the clauses that are no part of a turn's question, and the words that it takes back."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from fieldnote.common.contracts.focus import Wish
from fieldnote.understanding import amounts
from fieldnote.understanding.terms import Term, near, values

_TASK = ("target", "direction", "cover")


def mark_people(terms: Sequence[Term], english: Container[str]) -> list[Term]:
    """In "the ranger says", no word names a place, though one does in "a man in Bola says"."""
    marked = list(terms)
    for end in (i for i, term in enumerate(terms) if term.has("reporting")):
        start = end - len(list(takewhile(lambda term: not term.tags, reversed(terms[:end]))))
        lead = near(terms, start - 1 - near(terms, start - 1).has("determiner"))
        if not lead.has("preposition", "alongside"):
            # Only people think, but "Mallaram reported a loss" may have a place for its subject.
            personal = terms[end].tags["reporting"] == "word"
            for i, term in enumerate(terms[start:end], start):
                if personal or (term.key in english and (i == 0 or not term.capitalised)):
                    marked[i] = replace(term, tags={"plain": "english"})
    return marked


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


def mark_replaced(terms: Sequence[Term]) -> list[Term]:
    """In "I said 2020, but make it 2021" and "swap NDMI for NDVI", the first is ruled out."""
    left = set()
    for kind in ("year", "target", "unit"):
        found = [i for i, term in enumerate(terms) if term.has(kind) and not term.has("feature")]
        if len(found) == 2:
            lead, between = near(terms, found[0] - 1), terms[found[0] + 1 : found[1]]
            corrects = any(
                t.has("correction") and (kind == "year" or t.key != "no") for t in between
            )
            if (lead.key in ("swap", "replace") or corrects) and not terms[found[1]].negated:
                left.add(found[0])
    return [replace(term, negated=True) if i in left else term for i, term in enumerate(terms)]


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


def cut_preference(terms: Sequence[Term]) -> tuple[list[Term], Wish | None]:
    """Part a question from a clause beside it, such as "and always use acres"."""
    ends = [i for i, t in enumerate(terms) if t.tags.get("mark") == "stop" or t.key == "and"]
    for start, end in pairwise([-1, *ends, len(terms)]):
        clause, rest = terms[start + 1 : end], [*terms[: max(start, 0)], *terms[end + 1 :]]
        asks = [
            any(term.has("name", "analysis", *_TASK) for term in part) for part in (clause, rest)
        ]
        units, major = amounts.bare_units(clause), "major" in values(clause, "size")
        size = amounts.patch_bounds(clause).get("over") if major else None
        if values(clause, "lasting") and asks == [False, True] and (units or size):
            stated = {"unit": next(iter(units), None), "min_patch_ha": size}
            return rest, Wish.model_validate(stated)
    return list(terms), None


def cut_reminder(terms: Sequence[Term]) -> tuple[list[Term], list[Term] | None]:
    """Part a question from a sentence before it, such as "We looked at a flood last week"."""
    if any(term.has("name") or term.tags.get("which") == "here" for term in terms):
        return list(terms), None
    for end in (i for i, term in enumerate(terms) if term.key in (".", "?", "!", ";", "।")):
        first, rest = list(terms[:end]), list(terms[end + 1 :])
        worked = any(term.has("work", "formerly", "earlier") for term in first)
        recounts = (worked and values(first, "speaker")) or near(first, 0).key == "remember"
        if recounts and any(term.has("area", *_TASK) for term in first):
            asks = any(term.has("analysis", "changing", *_TASK) for term in rest)
            return (rest, first) if asks else (list(terms), None)
    return list(terms), None


def speaks_of_seen(terms: Sequence[Term]) -> bool:
    """As "those new houses" does, which may be of another place than the last answer."""
    return any(a.key in ("those", "that") and b.has(*_TASK) for a, b in pairwise(terms))


def recalled_result(terms: Sequence[Term]) -> list[Term] | None:
    """The task in "that flood result", which may be of another place than the last answer."""
    for i, term in enumerate(terms):
        task = list(takewhile(lambda word: word.has(*_TASK), terms[i + 1 :]))
        points = term.tags.get("which") in ("there", "previous") and term.key != "same"
        if points and task and near(terms, i + 1 + len(task)).has("result"):
            return task
    return None
