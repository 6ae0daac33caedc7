"""Finds the words of a turn that only set the scene for its question.

They supply what the question leaves unsaid, such as its place, and never overrule it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from fieldnote.understanding.terms import Term, near, values

_TASK = ("target", "direction", "cover", "event", "kind", "changing", "degree", "size")
_DATES = ("year", "month", "season", "years_ago", "date", "vague", "moment", "role", "role_behind")
_LENT = (*_TASK, "name", "year", "month", "years_ago", "number", "unit", "earlier", "reference")
"""What a question can take from the words around it."""
_ASKING = ("wanting", "aspect", "choosing", "counting")
_SHAPING = ("direction", "analysis", "changing", "counting", "aspect", "degree", "event")
_REASONS = ("because", "so")
_SPEAKERS = ("i", "we", "i ' ve", "we ' ve", "my", "our")
_FULL_STOPS = (".", "?", "!", ";", "।", ":", "—")

Clause = Sequence[Term]


def without_background(terms: Sequence[Term]) -> list[Term]:
    """Beside a whole question, "we are planning fire lines" does not say what to measure."""
    clauses = list(_clauses(terms))
    asked = [term for clause, idle in clauses if not idle for term in clause]
    if not (_subjects(asked) or values(asked, "analysis")):
        return list(terms)
    heeded = (_lent(clause, asked) if idle else clause for clause, idle in clauses)
    return [term for clause in heeded for term in clause]


def _subjects(terms: Clause) -> set[str]:
    return {*values((t for t in terms if t.has("cover") or not t.has("feature")), "target")}


def _lent(clause: Clause, asked: Clause) -> Clause:
    """What is left of background, once the question has had its say."""
    overruled = {"beyond"}
    shaped = any(term.has(*_SHAPING) or term.key == "how" for term in asked)
    years = values(asked, "year")
    if shaped and _subjects(asked):
        another = values(clause, "target") and not _subjects(asked) & _subjects(clause)
        if another or len(years) == 1 or values(asked, "direction"):
            overruled.update(_TASK)
    spans = any(term.has("role", "role_behind", "direction", "changing") for term in asked)
    if len(years) > 1 or (years and not spans):
        overruled.update(_DATES)
    if values(asked, "name") and not any(term.has("comparing", "comparison") for term in asked):
        overruled.update(("name", "feature", "reference"))
    kept = [
        replace(term, tags={"plain": "english"}) if _is_idle(term, overruled) else term
        for term in clause
    ]
    return kept if any(term.has(*_LENT, "feature") for term in kept) else ()


def _is_idle(term: Term, overruled: set[str]) -> bool:
    points = term.has("feature") and "feature" not in overruled
    return term.strange or (term.has(*overruled) and not points)


def _clauses(terms: Sequence[Term]) -> Iterator[tuple[Clause, bool]]:
    """Each, and whether it is background."""
    ends = [i + 1 for i, term in enumerate(terms) if term.key in _FULL_STOPS]
    sentences = [terms[start:end] for start, end in pairwise([0, *ends, len(terms)])]
    asks = any(_asks(sentence) and _subjects(sentence) for sentence in sentences)
    for sentence in sentences:
        if asks and not _asks(sentence):
            yield sentence, True
            continue
        starts = [i for i in range(len(sentence)) if _opens_clause(sentence, i)]
        for start, end in pairwise([*starts, len(sentence)]):
            yield sentence[start:end], _gives_a_reason(sentence[start:end])


def _asks(sentence: Clause) -> bool:
    """It is a question or an order, and no statement."""
    return any(
        term.has(*_ASKING, "analysis", "comparing")
        or term.key in ("?", "who", "what", "how")
        or (term.has("bidding") and not _is_doer(near(sentence, i - 1)))
        for i, term in enumerate(sentence)
    )


def _is_doer(term: Term) -> bool:
    """ "Residents tell me" and "the map" give no order."""
    return term.has("speaker", "determiner") or term.tags.get("plain") == "people"


def _opens_clause(terms: Sequence[Term], i: int) -> bool:
    before = near(terms, i - 1)
    purpose = terms[i].key == "for" and near(terms, i + 1).has("determiner")
    if purpose and values(terms[i + 2 : i + 5], "paperwork"):
        return True
    return before.tags.get("mark") == "stop" or before.key in _REASONS


def _gives_a_reason(clause: Clause) -> bool:
    """It tells of people or of a purpose, and asks for nothing."""
    first = near(clause, 0)
    purpose = first.key in ("for", "to", "as", "it", "this") and any(
        term.has("beyond", "paperwork") for term in clause
    )
    personal = first.key in _SPEAKERS or (first.key == "the" and near(clause, 1).has("plain"))
    asks = any(term.has(*_ASKING) or term.key in ("?", "who", "what") for term in clause)
    return (personal or purpose) and not asks
