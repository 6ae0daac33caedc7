"""Places, and which lie inside which."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fieldnote.analyst.naming.phrases import (
    WORD,
    Found,
    Phrases,
    entries,
    plain,
    plain_words,
    read_lists,
)

_LISTS = read_lists("places.toml")
_CAPITALISED = frozenset(entries(_LISTS["only_with_a_capital"]))
_NEVER = frozenset(entries(_LISTS["never"]))
_KINDS = frozenset(entries(_LISTS["kinds"]))
_AFTER_IN = re.compile(
    r"\b(?:[Ii]n|[Aa]cross|[Aa]t(?=(?: \S+){1,3} (?i:market|mandi|apmc|wholesale|port)\b))"
    r" (?:the )?((?:[A-Z][a-zà-ÿ]{2,}\b[ -]?){1,3})"
)
_LIST_JOINT = re.compile(r"(?:, |,? (?P<last>and|or|&) )(?:the )?", re.IGNORECASE)
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{5}")


def _read_gazetteer() -> tuple[Phrases, dict[str, set[str]]]:
    names = {tuple(plain_words(phrase)): "" for phrase in entries(_LISTS["not_places"])}
    parents: dict[str, set[str]] = defaultdict(set)
    for area, places in _LISTS["within"].items():
        for spellings in (place.split("/") for place in entries(places)):
            parents[spellings[0]].add(area)
            names |= {tuple(plain_words(spelling)): spellings[0] for spelling in spellings}
    return Phrases(names), dict(parents)


_NAMES, _PARENTS = _read_gazetteer()
_WORLD = "World"
_POOLED = " & "


def find_places(text: str) -> list[Found]:
    """In order. A name that is not listed counts if it has capitals and follows "in"."""
    listed = list(_listed(text))
    taken = {at for start, end, _ in listed for at in range(start, end)}
    unlisted = (place for place in _unlisted(text) if taken.isdisjoint(range(*place[:2])))
    return sorted([*(place for place in listed if place.name), *unlisted])


def find_listed_places(text: str) -> list[Found]:
    return [place for place in _listed(text) if place.name]


def listed_together(text: str) -> list[list[str]]:
    """Each list of places, such as "Kenya, Peru and Chile". "Pune, India" is none."""
    lists: list[list[str]] = []
    run: list[str] = []
    end = 0
    for place in find_listed_places(text):
        joint = _LIST_JOINT.fullmatch(text, end, place.start) if run else None
        run = [*run, place.name] if joint else [place.name]
        if joint and joint["last"]:
            lists.append(run)
            run = []
        end = place.end
    return lists


def canonical_place(name: str) -> str:
    """Of "Nasik district, Maharashtra" it is Nashik. A place that is not listed keeps its name."""
    if listed := find_listed_places(name.upper()):
        return narrowest([place.name for place in listed])
    return " ".join(word.capitalize() for word in plain_words(name) if word not in _KINDS)


def can_be_a_place(name: str) -> bool:
    words = set(plain_words(name)) - _KINDS
    return bool(words) and words.isdisjoint(_NEVER)


def narrowest(places: Sequence[str]) -> str:
    """The first with none of the others inside it. One that is not listed is taken to be small."""
    return min(_innermost(places), key=is_listed)


def pool(places: Sequence[str]) -> str:
    """Several places as one, which is the same in whatever order they come."""
    return _POOLED.join(sorted(set(_innermost(places))))


def parts_of(place: str) -> list[str]:
    """Those that were pooled to make it, or else itself."""
    return place.split(_POOLED)


def _innermost(places: Sequence[str]) -> list[str]:
    holding = {area for place in places for area in areas_of(place) - {place}}
    return [place for place in places if place not in holding]


@lru_cache(maxsize=4096)
def areas_of(place: str) -> frozenset[str]:
    """The place, and all that it lies in."""
    parents = _PARENTS.get(place, set()) - {_WORLD}
    return frozenset({place}.union(*map(areas_of, parents)))


def is_listed(place: str) -> bool:
    return place in _PARENTS


def lies_in(place: str, area: str) -> bool:
    areas = {canonical_place(part) for part in parts_of(area)}
    return all(areas & areas_of(canonical_place(part)) for part in parts_of(place))


def _listed(text: str) -> Iterator[Found]:
    """A phrase that only seems to name a place, such as "Bengal gram", has an empty name."""
    words = list(WORD.finditer(text))
    for start, end, name in _NAMES.find([plain(word[0]) for word in words]):
        spelt = words[start][0]
        if end - start > 1 or spelt not in _CAPITALISED:
            yield Found(words[start].start(), words[end - 1].end(), name)


def _unlisted(text: str) -> Iterator[Found]:
    if not _LOWER_CASE_WORD.search(text):
        return  # In A Headline Like This One, capitals mean nothing.
    for match in _AFTER_IN.finditer(text):
        spelt = match[1].rstrip(" -")
        if can_be_a_place(spelt):
            yield Found(match.start(1), match.start(1) + len(spelt), canonical_place(spelt))
