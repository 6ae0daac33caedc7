"""What a turn wants counted: whether a model knows it, and whether it wants only some of them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from fieldnote.common.contracts.requests import Narrowing
from fieldnote.common.vocabulary.classes import SHIPPED_CLASSES, singular
from fieldnote.understanding.terms import Term, near, values

_NOMINAL = ("target", "feature", "size", "cover", "beyond")
_LINKS = ("of", "where", "that", "which", "with")


def is_thing(term: Term) -> bool:
    return (term.has("own") or term.tags.get("target") in SHIPPED_CLASSES) and not term.negated


def mark_ground(terms: Sequence[Term]) -> list[Term]:
    """In "cars on the road" and "houses near the water", the last word only says where."""
    first = next((i for i, term in enumerate(terms) if is_thing(term)), len(terms))
    return [
        replace(term, tags={"ground": "word"})
        if i > first and _is_ground(term) and _says_where(terms, i)
        else term
        for i, term in enumerate(terms)
    ]


def _is_ground(term: Term) -> bool:
    """A feature is left as it is, since "the forest" may point to a region."""
    return term.has("cover") and not (term.has("feature") or is_thing(term))


def _says_where(terms: Sequence[Term], i: int) -> bool:
    lead = near(terms, i - 2 if near(terms, i - 1).has("determiner") else i - 1)
    return lead.has("alongside") or lead.key in ("in", "on")


def mark_absence(terms: Sequence[Term]) -> list[Term]:
    """What is there "in 2020 but not in 2018" is new, and with the years swapped it is gone."""
    years = [term for term in terms if term.has("year")]
    denials = [b for a, b in pairwise(terms) if (a.key, b.key) == ("but", "not")]
    if not denials or [year.negated for year in years] != [False, True]:
        return list(terms)
    if values(terms, "direction") or values(terms, "changing"):
        return list(terms)  # "Losses in 2020 but not in 2018" only picks a year.
    present, absent = years
    direction = "increase" if absent.key < present.key else "decrease"
    marked = [replace(t, tags={"direction": direction}) if t is denials[0] else t for t in terms]
    return [replace(term, negated=False) if term is absent else term for term in marked]


def narrowing(terms: Sequence[Term]) -> Narrowing | None:
    """No model picks out "the buses", "illegal houses" or what is "in the fields"."""
    if any(term.has("ground") and _says_where(terms, i) for i, term in enumerate(terms)):
        return "ground"
    first = next((i for i, term in enumerate(terms) if is_thing(term)), None)
    if first is None:
        return None
    before = near(terms, first - 1)
    adjective = before.strange and before.key.isascii()
    return "kind" if adjective or values(terms, "kind") else None


def asks_for_unknown(terms: Sequence[Term]) -> bool:
    """As "count the boats on the lake" and "any new roads?" do, whatever else they name."""
    return any(
        noun.strange or (noun.has("feature", "beyond") and not noun.has("target"))
        for noun in _sought(terms)
    )


def counts_known(terms: Sequence[Term]) -> bool:
    """As "count the mango trees" and "a tree census for the audit" do, strange words and all."""
    if any(is_thing(noun) and after.has("counting") for noun, after in pairwise(terms)):
        return True
    return bool(values(terms, "counting")) and any(noun.has("target") for noun in _sought(terms))


def common_nouns(terms: Sequence[Term], english: Container[str]) -> list[Term]:
    """Those that are sought, and so name no place: "the same for planes", but not "for wales"."""
    return [
        noun for noun in _sought(terms) if noun.text.islower() and singular(noun.key) in english
    ]


def _sought(terms: Sequence[Term]) -> Iterator[Term]:
    """The plural noun after each "count", "find" or "new"."""
    for i, term in enumerate(terms):
        if not term.has("counting", "seeking") or term.negated:
            continue
        rest = list(
            dropwhile(lambda t: t.has("determiner", "number") or t.key == "all", terms[i + 1 :])
        )
        phrase = list(takewhile(lambda t: t.strange or t.has(*_NOMINAL), rest))
        noun, after = next((t for t in phrase if t.plural), None), near(rest, len(phrase))
        # "Signs of logging" and "stretches losing vegetation" are no things.
        linked = after.key in _LINKS or (term.has("seeking") and after.has("direction"))
        if noun and not values(phrase, "direction") and not (linked and noun is phrase[-1]):
            yield noun
