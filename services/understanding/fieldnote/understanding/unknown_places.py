"""Finds the names of places that are no regions, so that no other place is measured for them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from fieldnote.understanding.common_words import is_common
from fieldnote.understanding.gazetteer import Gazetteer, name_words, numbers_a_place
from fieldnote.understanding.terms import (
    EDGE,
    MEASURES,
    Term,
    ends_phrase,
    locates,
    name_term,
    near,
    said,
    values,
)

_RIVALLING = ("rivalling", "comparison", "comparing", "joining", "negation")
_SURE = 0.8
_LIKELY = 0.5
_POSSIBLE = 0.1
"""The chance that is enough for a word that stands where a place would."""


def mark_unknown_places(
    terms: Sequence[Term],
    chances: Mapping[int, float],
    gazetteer: Gazetteer,
    english: Container[str],
) -> list[Term]:
    """Join what looks like a place's name, but is no region's, into one term."""
    case_tells = any(term.key.isalpha() and term.text.islower() for term in terms)
    rare = [i for i, term in enumerate(terms) if term.strange and _rare(term, gazetteer, english)]
    named = bool(rare) or any(term.has("name") and not term.negated for term in terms)
    flagged = {
        i for i, chance in chances.items() if _names_a_place(terms, i, chance, english, named)
    }
    for i in range(len(terms)):
        if _name_pair(terms, i, case_tells):
            flagged |= {i - 1, i, i + 1} if terms[i].has("possessive") else {i, i + 1}
        elif terms[i].has("compass") or i in rare:
            flagged.add(i)
        elif terms[i].has("number"):
            flagged |= _numbered_place(terms, i, gazetteer)
    for i in [*range(len(terms)), *reversed(range(len(terms)))]:
        if flagged & {i - 1, i + 1} and _could_extend(terms[i]):
            flagged.add(i)

    marked: list[Term] = []
    for is_place, indices in groupby(range(len(terms)), flagged.__contains__):
        words = [terms[i] for i in indices]
        marked += [_as_place(words, marked, gazetteer, english)] if is_place else words
    return marked


def _numbered_place(terms: Sequence[Term], i: int, gazetteer: Gazetteer) -> set[int]:
    """Survey 20 beside a region Survey 19, or the 10 of "Plot 1 and 10"."""
    before = near(terms, i - 1)
    if before.strange and gazetteer.numbers(before.key):
        return {i - 1, i}
    lead = near(terms, i - 2)
    quoted = lead.has("number") or (lead.strange and lead.key.endswith("ed"))  # Budgeted for 500.
    alone = ends_phrase(near(terms, i + 1)) and not quoted
    return {i} if alone and numbers_a_place(terms, i) and not _opens_range(terms, i) else set()


def _opens_range(terms: Sequence[Term], i: int) -> bool:
    """As in "23 to 25"."""
    link, end = near(terms, i + 1), near(terms, i + 2)
    return (
        link.key == "to"
        and end.has("number")
        and len(terms[i].key) == len(end.key) == 2
        and terms[i].key >= "15"
    )


def _names_a_place(
    terms: Sequence[Term], i: int, chance: float, english: Container[str], named: bool
) -> bool:
    """The more a strange word stands where a place would, the less chance it needs."""
    term, before, after = terms[i], near(terms, i - 1), near(terms, i + 1)
    if before.key == "'" or (len(term.key) == 1 and not term.capitalised):
        return False
    if before.tags.get("role") in ("since", "before") or before.key == "which":
        return False  # Since Diwali, which shore.
    if after.has("target") and before.has("determiner", "counting") and term.text.islower():
        return term.key not in english and chance > _SURE  # The mango trees.
    if after.has("postposition") and not locates(before) and _is_placed_clause(terms, i):
        return term.capitalised and term.key not in english
    if locates(before) or after.has("postposition"):
        ordinary = term.key in english and not term.capitalised
        # We put in drip irrigation at West Hill.
        return not ordinary or (chance > _POSSIBLE and not (named and after.strange))
    proper = term.text.istitle() and not before.has("mark")
    placed = proper or before.has("preposition") or after.has("feature", "landmark", "area")
    if not (placed or term.key in english) and is_common(term.key):
        return False
    if named:
        return _is_second_place(terms, i, chance, english)
    return proper or _stands_as_a_place(terms, i, chance, english)


def _is_second_place(terms: Sequence[Term], i: int, chance: float, english: Container[str]) -> bool:
    """Beside a region's name, a word must be tied to it, or to a preposition."""
    term, before, after = terms[i], near(terms, i - 1), near(terms, i + 1)
    if term.text.isupper() and len(term.key) < 5 and not after.has("mark"):
        return False  # For the EIA report.
    lead = near(terms, i - 2) if before.has("determiner") else before
    # Whoever gives one word of a name a capital gives one to the next.
    joined = any(t.has("name") and (term.capitalised or not t.capitalised) for t in (before, after))
    proper = term.text.istitle() and not before.has("mark")
    listed = joined or lead.key in ("and", "or") or lead.has("comparison")
    linked = listed or lead.has("preposition", "pivot")
    everyday = term.key in english and not (listed or proper)
    likely = chance > (_LIKELY if linked and not everyday else _SURE)
    loose = after.has("target", "direction") or (after.has("mark") and before is not EDGE)
    return term.key.isascii() and ((likely and (linked or loose)) or (proper and joined))


def _stands_as_a_place(
    terms: Sequence[Term], i: int, chance: float, english: Container[str]
) -> bool:
    term, before, after = terms[i], near(terms, i - 1), near(terms, i + 1)
    if before.key in ("is", "was", "has", "did") and term.key not in english:
        return True  # Is bidar drier?
    lead = near(terms, i - 2) if before.has("determiner") else before
    quotes = values(terms, "number") and not values(terms, "target") and after.strange
    if quotes and term.key in english and after.text.islower() and not lead.has("preposition"):
        return False  # The tax rolls list 340.
    placed = locates(lead) or (lead.has("preposition") and after.has("mark"))
    alone = lead is EDGE and after.has("mark") and term.key not in english
    return chance > (_POSSIBLE if placed or alone else _LIKELY)


def _is_placed_clause(terms: Sequence[Term], i: int) -> bool:
    """Hindi and Telugu put a postposition after any noun, so in a clause that has its region, one
    marks a second place only beside a word such as "and", "than" or "instead"."""
    ahead, behind = (
        takewhile(lambda term: term.tags.get("mark") != "stop", side)
        for side in (reversed(terms[:i]), terms[i:])
    )
    clause = [*reversed([*ahead]), *behind]
    placed = any(a.regions and not a.negated and b.has("postposition") for a, b in pairwise(clause))
    return placed and not any(term.has(*_RIVALLING) for term in clause)


def _name_pair(terms: Sequence[Term], i: int, case_tells: bool) -> bool:
    """Whether this term and the next make a name, though neither would by itself."""
    before, first, second = near(terms, i - 1), terms[i], near(terms, i + 1)
    if first.has("area", "feature", "name") and _is_label(terms, i + 1):
        return True  # Plot 12, North Farm 2
    if first.has("name"):
        return _lengthens_name(terms, i + 1)
    if first.key in ("his", "her") and second.has("feature", "area"):
        return not any(term.has("name") for term in terms)
    idle = first.has("determiner", "preposition", "mark", "ordinal", "which", "pivot", "reference")
    if idle or (first.has("postposition") and not first.capitalised):
        return False
    if second.has("name") or (second.strange and before.has("preposition")):
        return first.has("qualifier")  # Upper East Ridge, for new hope
    if first.has("possessive"):
        owns = before.tags.get("plain") == "people" or not before.has("plain", "pivot", "name")
        return second.has("area", "feature") and owns
    placed, titled = locates(before), first.capitalised and second.capitalised
    proper = titled and case_tells and (i > 0 or (first.strange and second.has("in_english")))
    if first.has("area", "feature") and second.has("year"):
        return placed  # in Plot 2019
    if second.has("feature"):
        # Green Valley is a name, but "show farm" and "dense forest" are not.
        ordinary = first.has("plain", "aspect", "role", "negation", "year") or second.has("target")
        # Indian scripts have no capitals to tell a name by.
        return proper or placed or not ordinary or (first.strange and not first.key.isascii())
    if first.has("target") and second.has("unit"):
        return placed or titled  # Green Acres
    return proper and placed and not first.has("month", "season", "year_part")


def _lengthens_name(terms: Sequence[Term], i: int) -> bool:
    """Old Town Lake is not Old Town, but "Old Town forest loss" is about Old Town."""
    term = near(terms, i)
    if term.has("area") and not term.capitalised:
        return False
    if term.has("target"):
        ends = near(terms, i + 1).has("mark", "preposition", "role", "postposition")
        return term.has("feature") and ends
    return term.has("feature", "landmark", "qualifier") and not term.has("direction")


def _is_label(terms: Sequence[Term], i: int) -> bool:
    """A number or letter that tells a place from its neighbours, and is no date or amount."""
    term, after = near(terms, i), near(terms, i + 1)
    if term.key in ("#", "-", "no", "number"):
        return after.has("number") and _is_label(terms, i + 1)
    if term.has("number"):
        measured = after.has("month", "year", *MEASURES) or _opens_range(terms, i)
        return term.key.isdecimal() and len(term.key) < 8 and not term.has("year") and not measured
    if term.key[1:2] == " " and term.key[2:].isdecimal():
        return term.capitalised and not after.has("year")  # Q1 and M2 have other meanings too.
    letter = len(term.key) == 1 and term.key.isalpha() and term.key.isascii()
    return letter and (term.key not in "ai" or term.attached or after.has("mark"))


def _rare(term: Term, gazetteer: Gazetteer, english: Container[str]) -> bool:
    """An uncommon word of some region's name, such as Kondapur in Kondapur Lake."""
    return term.key not in english and bool(gazetteer.containing([term.key]))


def _could_extend(term: Term) -> bool:
    return term.has("name", "feature", "compass") or (term.strange and term.capitalised)


def _as_place(
    words: list[Term], earlier: list[Term], gazetteer: Gazetteer, english: Container[str]
) -> Term:
    """Part of a name stands for the whole only if it has a word that is the name's own."""
    keys = name_words(said(words))
    telling = any(word.strange and word.key not in english for word in words)
    regions = tuple(gazetteer.containing(keys)) if telling and keys else ()
    before = near(earlier, len(earlier) - 1)
    name = name_term("".join(word.text for word in words), regions)
    return replace(name, negated=before.key in ("not", "instead of", "rather than"))
