"""Finds where a text points to a place, or describes it, without a name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.terms import Term, locates, near, values

_POINTERS = (
    "selected",
    "nth",
    "new",
    "other",
    "previous",
    "feature",
    "back",
    "before",
    "here",
    "there",
)
"""The most telling first."""


@dataclass(frozen=True)
class Reference:
    """A pointer to a place, of one of the `_POINTERS` kinds."""

    kind: str
    position: int = 0
    """For `nth`, counted from 1."""
    feature: str = ""
    """Such as "lake", in "the lake" and "the other lake"."""


def cut_description(terms: Sequence[Term]) -> tuple[list[Term], list[Term] | None]:
    """Part a request from a clause such as "the region where I looked at vegetation loss"."""
    start = next((i for i in range(len(terms)) if _opens_description(terms, i)), None)
    if start is None:
        return list(terms), None
    end = start + 1
    if terms[start].tags.get("speaker") == "behind":
        while not (near(terms, end - 1).has("work") or near(terms, end).has("mark")):
            end += 1
    else:
        while not _opens_clause(terms, end):
            end += 1
    return [*terms[:start], Term("", "there", {"plain": "word"}), *terms[end:]], [*terms[start:end]]


def _opens_clause(terms: Sequence[Term], i: int) -> bool:
    """The "count" of "where I asked you to count trees" opens none."""
    term, before = near(terms, i), near(terms, i - 1)
    bidden = before.has("speaker") or before.key in ("to", "had you")
    return term.tags.get("mark") == "stop" or (term.has("pivot") and not bidden)


def _opens_description(terms: Sequence[Term], i: int) -> bool:
    term, following = terms[i], terms[i + 1 : i + 6]
    if term.tags.get("speaker") == "behind":
        return any(word.has("work") for word in terms[i + 1 : i + 10])
    opens = term.has("area", "feature") or term.key in ("where", "wherever")
    if term.has("determiner") and locates(near(terms, i - 1)):
        # In the vegetation loss area.
        task = list(takewhile(lambda word: word.has("target", "direction"), following))
        place = near(terms, i + 1 + len(task))
        return bool(values(task, "direction")) and place.has("area") and not _plural(place)
    if not opens or _plural(term) or _plural(near(terms, i - 1)):
        return False
    if near(terms, i + 1).key == "whose":
        return True
    for j, word in enumerate(following[:3]):
        if word.has("speaker"):
            return any(later.has("work") for later in following[j + 1 :])
        if not word.has("plain", "preposition") and word.key != "where":
            break
    definite = near(terms, i - 1).has("determiner") and near(terms, i - 2).has("preposition")
    return definite and term.has("area") and near(terms, i + 1).key in ("where", "with")


def _plural(term: Term) -> bool:
    """Areas and places are patches within a region."""
    return term.has("area") and term.key.endswith("s")


def mark_named_feature(terms: Sequence[Term], gazetteer: Gazetteer) -> list[Term]:
    """Beside a region with Lake in its name, a bare "at the lake?" only says where."""
    told = [
        i
        for i, t in enumerate(terms)
        if t.has("target", "direction", "analysis", "aspect", "name", "result")
    ]
    if len(told) != 1:
        return list(terms)
    [i] = told
    lead = near(terms, i - 2)
    placed = near(terms, i - 1).key == "the" and (
        lead.key in ("in", "at", "to", "now", "for") or lead.tags.get("reference") == "back"
    )
    if not (placed and terms[i].has("feature") and gazetteer.containing([terms[i].key])):
        return list(terms)
    return [*terms[:i], replace(terms[i], tags={"feature": "word"}), *terms[i + 1 :]]


def read_reference(terms: Sequence[Term]) -> Reference | None:
    """The most telling pointer in the text."""
    found = [reference for i in range(len(terms)) if (reference := _reference(terms, i))]
    return min(found, key=lambda reference: _POINTERS.index(reference.kind), default=None)


def _reference(terms: Sequence[Term], i: int) -> Reference | None:
    term, before = terms[i], near(terms, i - 1)
    if term.tags.get("reference") == "first":
        return Reference("nth", position=1)
    alone = near(terms, i + 1).has("mark", "check") or near(terms, i + 1).key == "again"
    of_several = near(terms, i + 1).key == "of" and near(terms, i + 2).has("group", "pronoun")
    if before.key == "the" and (alone or of_several or term.key == "latter"):
        if term.has("ordinal"):
            return Reference("nth", position=int(term.tags["ordinal"]))
        if term.key == "other" or (of_several and term.key in ("earlier", "previous")):
            return Reference(term.tags["which"])
    if term.has("reference"):
        return Reference("other" if term.negated else term.tags["reference"])
    if not (term.has("area", "feature") or term.key == "one") or _plural(term):
        return None
    feature = term.tags.get("in_english", term.key) if term.has("feature") else ""
    if before.has("ordinal"):
        return Reference("nth", position=int(before.tags["ordinal"]))
    if before.has("which"):
        denied = near(terms, i - 2).has("negation") and not near(terms, i - 2).has("dismissal")
        return Reference("other" if denied else before.tags["which"], feature=feature)
    describes = near(terms, i + 1).tags.get("plain") == "people"  # The ward register.
    # Hindi and Telugu have no article.
    definite = before.has("determiner") or (
        term.has("in_english") and near(terms, i + 1).has("postposition")
    )
    if feature and definite and not (term.negated or describes):
        return Reference("feature", feature=feature)
    return None
