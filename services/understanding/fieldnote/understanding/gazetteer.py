"""The names of the installed regions, and where a text uses them."""

from collections import ChainMap
from collections.abc import Collection, Container, Mapping, Sequence
from copy import copy
from itertools import pairwise
from uuid import UUID

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.name_index import NameIndex, join, name_words
from fieldnote.understanding.periods import SEASONS, climate_of
from fieldnote.understanding.terms import MEASURES, Term, meant_by, name_term, near, sound
from fieldnote.understanding.vocabulary import tags_of

__all__ = ["Gazetteer", "name_words", "numbers_a_place"]

_NUMBER_SIGNS = ("no", "number", "nr")
_OF = ("of", "in", "at")


class Gazetteer:
    """Layers of names, so that a few can be added to thousands without indexing those again."""

    def __init__(self, regions: Sequence[Region], compartments: NameIndex | None = None) -> None:
        self.climates = sorted({*map(climate_of, regions)} or SEASONS)
        self._layers = [NameIndex(regions), *([compartments] if compartments else [])]
        self.wholes = list(self._layers[0].named.values())
        """The listed regions that are no compartments."""
        self.regions: Mapping[UUID, RegionName] = ChainMap(*(each.named for each in self._layers))
        self._records = {region.id: region for region in regions}
        self._meant = NameIndex([])

    def knowing(self, regions: Sequence[Region]) -> "Gazetteer":
        """With regions that a conversation holds, but that no name calls up."""
        wider = copy(self)
        added = {region.id: RegionName(id=region.id, name=region.name) for region in regions}
        wider.regions = ChainMap(added, self.regions)  # type: ignore[arg-type]
        wider._records = self._records | {region.id: region for region in regions}
        return wider

    def including(self, regions: Sequence[Region]) -> "Gazetteer":
        """With unlisted regions that can be named too."""
        wider = self.knowing(regions)
        wider._layers = [NameIndex(regions), *self._layers]
        return wider

    def meaning(self, regions: Sequence[Region]) -> "Gazetteer":
        """In which the names of these mean them, and none of their namesakes."""
        wider = self.knowing(regions)
        wider._meant = NameIndex(regions)
        return wider

    def record(self, region_id: UUID | None) -> Region | None:
        """None for a compartment that the conversation has not met."""
        return self._records.get(region_id) if region_id else None

    def entry(self, region: RegionName) -> Region:
        return self._records[region.id]

    def has_zones(self, region: RegionName | None) -> bool:
        record = self.record(region.id) if region else None
        return bool(record and record.zones)

    def bearing(self, name: str) -> list[RegionName]:
        return self._with_key(NameIndex.key_of(name))

    def compartments(self, whole: RegionName, name: str) -> list[RegionName]:
        return [region for region in self.bearing(name) if self.parent(region) == whole]

    def label(self, region: RegionName) -> str:
        """Its name, and what tells it from any namesake."""
        namesakes = self.bearing(region.name)
        layer = next((each for each in self._layers if region.id in each.named), None)
        if len(namesakes) < 2 or layer is None:
            return region.name
        parent = self.parent(region)
        name = f"{region.name} of {parent.name}" if parent else region.name
        if parent and [*map(self.parent, namesakes)].count(parent) == 1:
            return name
        return f"{name} ({layer.areas[region.id]:,.1f} ha, id {region.id.hex[:8]})"

    def containing(self, words: Collection[str]) -> list[RegionName]:
        """The regions whose names have all of these words."""
        rarest, *rest = sorted(map(self._bearers, words), key=len)
        others = [{region.id for region in regions} for regions in rest] if rarest else []
        return [region for region in rarest if all(region.id in ids for ids in others)]

    def numbers(self, word: str) -> bool:
        """Whether a number follows this word in some name, as in Survey 12."""
        names = (name_words(region.name) for region in self._with_word(word, most=10))
        return any(a == word and b.isdecimal() for words in names for a, b in pairwise(words))

    def similar(self, mention: str) -> list[RegionName]:
        """Names to offer for one that is unknown, likeliest first."""
        ranked = sorted((s for each in self._layers for s in each.like(mention)), key=_unlikeness)
        typed = [word for word in name_words(mention) if not word[0].isdecimal()]
        words = [word for one in typed for word in (one, *self._in_other_scripts(one))]
        sharing = [region for word in words for region in self._with_word(word, most=10)]
        return list(dict.fromkeys([*(region for region, _ in ranked), *sharing]))

    def mark_names(self, terms: Sequence[Term], english: Container[str]) -> list[Term]:
        """Join the words of each name into one term, taking the longest name that fits."""
        spellings = [self._spell(term, english) for term in terms]
        marked: list[Term] = []
        start = 0
        while start < len(terms):
            end, regions = self._longest_name(terms, spellings, start)
            if regions and _used_as_name(terms, start, end):
                text = "".join(term.text for term in terms[start:end])
                marked = self._narrowed([*marked, name_term(text, regions)])
                start = end
            else:
                marked.append(terms[start])
                start += 1
        return marked

    def _narrowed(self, terms: list[Term]) -> list[Term]:
        """Ending in "Compartment 12 of Ash Wood" or "Ash Wood compartment 12", they name one."""
        length = 3 if near(terms, len(terms) - 2).key in _OF else 2
        first, last = near(terms, len(terms) - length), terms[-1]
        if not first.regions:
            return terms
        for parts, wholes in ((first, last), (last, first)):
            if meant := tuple(r for r in parts.regions if self.parent(r) in wholes.regions):
                text = "".join(term.text for term in terms[-length:])
                return [*terms[:-length], name_term(text, meant)]
        return terms

    def parent(self, region: RegionName) -> RegionName | None:
        parent_id = self._layers[-1].parents.get(region.id)
        return self.regions.get(parent_id) if parent_id else None

    def _with_key(self, key: str) -> list[RegionName]:
        listed = (region for each in self._layers for region in each.by_key.get(key, ()))
        return self._meant.by_key.get(key) or list(listed)

    def _with_word(self, word: str, most: int | None = None) -> list[RegionName]:
        return [region for each in self._layers for region in each.by_word.get(word, [])[:most]]

    def _bearers(self, word: str) -> list[RegionName]:
        """Short words sound too much alike to be matched across scripts."""
        spellings = [word, *(self._in_other_scripts(word) if len(sound(word)) > 4 else [])]
        return [region for spelling in spellings for region in self._with_word(spelling)]

    def _spell(self, term: Term, english: Container[str]) -> list[str]:
        """A real word is never a typo: South Farm is not North Farm, nor Gold Town Old Town."""
        if translated := tags_of(term.key).get("in_english"):
            return [term.key, translated]
        # The dictionary has fragments among its shortest words: est, nor.
        real = term.key in english and (len(term.key) > 3 or term.capitalised)
        if not term.strange or real or self._with_word(term.key, most=1):
            return [term.key]
        slips = [slip for each in self._layers for slip in meant_by(term.key, each.words, english)]
        return [term.key, *slips, *self._in_other_scripts(term.key)]

    def _in_other_scripts(self, word: str) -> list[str]:
        alike = [other for each in self._layers for other in each.by_sound.get(sound(word), ())]
        return [other for other in alike if other.isascii() != word.isascii()]

    def _longest_name(
        self, terms: Sequence[Term], spellings: Sequence[list[str]], start: int
    ) -> tuple[int, tuple[RegionName, ...]]:
        found: tuple[int, tuple[RegionName, ...]] = (start, ())
        stems, exact = [""], ""
        for i in range(start, len(terms)):
            signs = terms[i].key in _NUMBER_SIGNS and not self._begins_a_name(exact + terms[i].key)
            if (terms[i].has("mark") or (signs and not found[1])) and i > start:
                continue
            article = terms[i].text == " a" and not near(terms, i + 1).has("mark")
            if article and found[1]:
                break  # "Is Plot 1 a forest?" is not about Plot 1A.
            joined = (join(stem, word) for stem in stems for word in spellings[i])
            stems = [stem for stem in joined if self._begins_a_name(stem)]
            exact = join(exact, terms[i].key)
            if not stems:
                break
            # One slip makes another village of a short name: Rampur, Rampura.
            slips = [stem for stem in stems if (len(stem) >= 7 and i > start) or len(stem) >= 9]
            keys = [exact] if self._with_key(exact) else slips
            if regions := [region for key in keys for region in self._with_key(key)]:
                found = (i + 1, tuple(dict.fromkeys(regions)))
        return found

    def _begins_a_name(self, stem: str) -> bool:
        return any(each.begins(stem) for each in (self._meant, *self._layers))


def _unlikeness(scored: tuple[RegionName, float]) -> float:
    return -scored[1]


def _used_as_name(terms: Sequence[Term], start: int, end: int) -> bool:
    """A region called Forest, May, A, 12 or New Growth is meant only where a place belongs."""
    word, after = terms[start], near(terms, end)
    tags = [tags_of(term.key) for term in terms[start:end]]
    ordinary = all("direction" in t for t in tags) if len(tags) > 1 else tags[0] or word.tags
    if not ordinary or end - start == len(terms):
        return True
    before = tags_of(near(terms, start - 1).key)
    if word.has("number"):
        return "area" in before or "feature" in before or numbers_a_place(terms, start)
    if "month" in tags[0] and (after.has("number") or near(terms, start - 1).has("number")):
        return False
    if "plain" in tags[0] or "determiner" in tags[0]:
        placed = "preposition" in before or "pivot" in before
        return placed and (word.capitalised or (len(word.key) == 1 and after.has("mark")))
    # "Forest loss" is a task, but "Estate lost most" has a place for its subject.
    says_task = "feature" not in tags[0] or "target" in tags[0]
    says_task = says_task and bool(tags_of(after.key).keys() & {"direction", "target"})
    proper = word.capitalised and start > 0 and not says_task
    ends = near(terms, start - 1).key == "for" and after.has("mark")
    return proper or ends or before.get("preposition") == "in"


def numbers_a_place(terms: Sequence[Term], i: int) -> bool:
    """Whether a bare number stands as a place would: "in 12", "now 7", "what about 9?"."""
    term, lead = terms[i], near(terms, i - 1).key
    if lead == "about" and near(terms, i - 2).key in ("what", "how"):
        lead = "for"
    measured = tags_of(near(terms, i + 1).key).keys() & {"month", *MEASURES}
    bare = term.key.isdecimal() and not term.has("year") and not measured
    return bare and lead in ("in", "for", "and", "now")
