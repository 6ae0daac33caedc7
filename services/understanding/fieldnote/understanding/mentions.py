"""Finds where a text speaks of a place without using a known name."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from fieldnote.understanding.gazetteer import Gazetteer, name_words, numbers_a_place
from fieldnote.understanding.terms import (
    EDGE,
    MEASURES,
    Term,
    ends_phrase,
    name_term,
    near,
    said,
    values,
)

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
_SURE = 0.8
_LIKELY = 0.5
_POSSIBLE = 0.1
"""The chance that is enough for a word that stands where a place would."""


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
    if term.has("determiner") and _locates(near(terms, i - 1)):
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
        lead.key in ("in", "at", "to") or lead.tags.get("reference") == "back"
    )
    if not (placed and terms[i].has("feature") and gazetteer.containing([terms[i].key])):
        return list(terms)
    return [*terms[:i], replace(terms[i], tags={"feature": "word"}), *terms[i + 1 :]]


def mark_unknown_places(
    terms: Sequence[Term],
    chances: Mapping[int, float],
    gazetteer: Gazetteer,
    english: Container[str],
) -> list[Term]:
    """Join what looks like a place's name, but is no region's, into one term."""
    case_tells = any(term.key.isalpha() and term.text.islower() for term in terms)
    named = any(term.has("name") and not term.negated for term in terms)
    flagged = {
        i for i, chance in chances.items() if _names_a_place(terms, i, chance, english, named)
    }
    for i in range(len(terms)):
        if _name_pair(terms, i, case_tells):
            flagged |= {i - 1, i, i + 1} if terms[i].has("possessive") else {i, i + 1}
        elif terms[i].has("compass") or (terms[i].strange and _rare(terms[i], gazetteer, english)):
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
    alone = ends_phrase(near(terms, i + 1)) and not near(terms, i - 2).has("number")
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
    if before.tags.get("role") in ("since", "before"):
        return False  # Since Diwali.
    if after.has("target") and before.has("determiner", "counting") and term.text.islower():
        return term.key not in english and chance > _SURE  # The mango trees.
    if _locates(before) or after.has("postposition"):
        return chance > _POSSIBLE or term.key not in english or term.capitalised
    if before.key in ("is", "was", "has", "did") and term.key not in english and not named:
        return True  # Is bidar drier?
    proper = term.text.istitle() and not before.has("mark")
    lead = near(terms, i - 2) if before.has("determiner") else before
    if named and term.text.isupper() and len(term.key) < 5 and not after.has("mark"):
        return False  # For the EIA report.
    if named:
        joined = before.has("name") or after.has("name")
        linked = joined or lead.has("preposition", "pivot", "comparison") or lead.key == "or"
        listed = joined or lead.key in ("and", "or") or lead.has("comparison")
        everyday = term.key in english and not (listed or proper)
        likely = chance > (_LIKELY if linked and not everyday else _SURE)
        likely = likely and (linked or after.has("mark", "target", "direction"))
        return term.key.isascii() and (likely or (proper and joined))
    quotes = values(terms, "number") and not values(terms, "target") and after.strange
    if quotes and term.key in english and after.text.islower() and not lead.has("preposition"):
        return False  # The tax rolls list 340.
    placed = _locates(lead) or (lead.has("preposition") and after.has("mark"))
    alone = lead is EDGE and after.has("mark") and term.key not in english
    return proper or chance > (_POSSIBLE if placed or alone else _LIKELY)


def _locates(term: Term) -> bool:
    return term.tags.get("preposition") == "in"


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
    placed, titled = _locates(before), first.capitalised and second.capitalised
    proper = titled and case_tells and i > 0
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
    if before.key == "the" and (alone or of_several):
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
        denied = near(terms, i - 2).has("negation")
        return Reference("other" if denied else before.tags["which"], feature=feature)
    describes = near(terms, i + 1).tags.get("plain") == "people"  # The ward register.
    # Hindi and Telugu have no article.
    definite = before.has("determiner") or (
        term.has("in_english") and near(terms, i + 1).has("postposition")
    )
    if feature and definite and not (term.negated or describes):
        return Reference("feature", feature=feature)
    return None
