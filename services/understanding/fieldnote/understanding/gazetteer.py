"""The names of the installed regions, and where a text uses them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from itertools import pairwise
from uuid import UUID

from rapidfuzz import fuzz, process, utils

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.requests import RegionName
from fieldnote.understanding.periods import SEASONS, climate_of
from fieldnote.understanding.terms import MEASURES, Term, meant_by, name_term, near, sound, split
from fieldnote.understanding.vocabulary import tags_of

_SIMILAR = 65
"""The least likeness, out of 100, at which a name is worth offering."""


def name_words(name: str) -> list[str]:
    return [term.key for term in split(name) if not term.has("mark")]


def _join(stem: str, word: str) -> str:
    """Spaces and marks do not tell names apart, except between digits."""
    word = word.translate(str.maketrans(".,/-", "    "))
    return f"{stem} {word}" if stem[-1:].isdecimal() and word[0].isdecimal() else stem + word


class Gazetteer:
    def __init__(self, regions: Sequence[Region]) -> None:
        self.climates = sorted({*map(climate_of, regions)} or SEASONS)
        self.regions: dict[UUID, RegionName] = {}
        self._areas: dict[UUID, float] = {}
        self._keys: dict[UUID, str] = {}
        self._by_key: dict[str, list[RegionName]] = defaultdict(list)
        self._by_word: dict[str, list[RegionName]] = defaultdict(list)
        for region in regions:
            named = self.regions[region.id] = RegionName(id=region.id, name=region.name)
            key = ""
            for word in name_words(region.name):
                key = _join(key, word)
                self._by_word[word].append(named)
            self._by_key[key].append(named)
            self._keys[region.id], self._areas[region.id] = key, region.area_ha
        self._sorted_keys = sorted(self._by_key)
        self._spellings = [word for word in {**self._by_word, **self._by_key} if word.isalpha()]
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for word in self._by_word:
            self._by_sound[sound(word)].append(word)
        self._plain_names = {
            region: utils.default_process(region.name) for region in self.regions.values()
        }

    def label(self, region: RegionName) -> str:
        """Its name, and what tells it from any namesake."""
        if len(self._by_key[self._keys[region.id]]) == 1:
            return region.name
        return f"{region.name} ({self._areas[region.id]:,.1f} ha, id {region.id.hex[:8]})"

    def containing(self, words: Collection[str]) -> list[RegionName]:
        """The regions whose names have all of these words."""
        first, *rest = [self._bearers(word) for word in words]
        others = [{region.id for region in regions} for regions in rest]
        return [region for region in first if all(region.id in ids for ids in others)]

    def _bearers(self, word: str) -> list[RegionName]:
        """Short words sound too much alike to be matched across scripts."""
        spellings = [word, *(self._in_other_scripts(word) if len(sound(word)) > 4 else [])]
        return [region for spelling in spellings for region in self._by_word.get(spelling, [])]

    def numbers(self, word: str) -> bool:
        """Whether a number follows this word in some name, as in Survey 12."""
        names = (name_words(region.name) for region in self._by_word.get(word, [])[:10])
        return any(a == word and b.isdecimal() for words in names for a, b in pairwise(words))

    def similar(self, mention: str) -> list[RegionName]:
        """Names to offer for one that is unknown, likeliest first."""
        plain = utils.default_process(mention)
        ranked = process.extract(plain, self._plain_names, scorer=fuzz.ratio, score_cutoff=_SIMILAR)
        typed = [word for word in name_words(mention) if not word[0].isdecimal()]
        words = [word for one in typed for word in (one, *self._in_other_scripts(one))]
        sharing = [region for word in words for region in self._by_word.get(word, [])[:10]]
        return list(dict.fromkeys([*(region for _, _, region in ranked), *sharing]))

    def mark_names(self, terms: Sequence[Term], english: Container[str]) -> list[Term]:
        """Join the words of each name into one term, taking the longest name that fits."""
        spellings = [self._spell(term, english) for term in terms]
        marked, start = [], 0
        while start < len(terms):
            end, regions = self._longest_name(terms, spellings, start)
            if regions and _used_as_name(terms, start, end):
                text = "".join(term.text for term in terms[start:end])
                marked.append(name_term(text, regions))
                start = end
            else:
                marked.append(terms[start])
                start += 1
        return marked

    def _spell(self, term: Term, english: Container[str]) -> list[str]:
        """A real word is never a typo: South Farm is not North Farm, nor Gold Town Old Town."""
        if not term.strange or term.key in english or term.key in self._by_word:
            return [term.key]
        slips = meant_by(term.key, self._spellings, english)
        return [term.key, *slips, *self._in_other_scripts(term.key)]

    def _in_other_scripts(self, word: str) -> list[str]:
        alike = self._by_sound.get(sound(word), []) if sound(word) else []
        return [other for other in alike if other.isascii() != word.isascii()]

    def _longest_name(
        self, terms: Sequence[Term], spellings: Sequence[list[str]], start: int
    ) -> tuple[int, tuple[RegionName, ...]]:
        found: tuple[int, tuple[RegionName, ...]] = (start, ())
        stems, exact = [""], ""
        for i in range(start, len(terms)):
            if terms[i].has("mark") and i > start:
                continue
            article = terms[i].text == " a" and not near(terms, i + 1).has("mark")
            if article and found[1]:
                break  # "Is Plot 1 a forest?" is not about Plot 1A.
            joined = (_join(stem, word) for stem in stems for word in spellings[i])
            stems = [stem for stem in joined if self._begins_a_name(stem)]
            exact = _join(exact, terms[i].key)
            if not stems:
                break
            # One slip makes another village of a short name: Rampur, Rampura.
            slips = [stem for stem in stems if (len(stem) >= 7 and i > start) or len(stem) >= 9]
            keys = [exact] if exact in self._by_key else slips
            if regions := [region for key in keys for region in self._by_key.get(key, [])]:
                found = (i + 1, tuple(dict.fromkeys(regions)))
        return found

    def _begins_a_name(self, stem: str) -> bool:
        index = bisect_left(self._sorted_keys, stem)
        return index < len(self._sorted_keys) and self._sorted_keys[index].startswith(stem)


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
    says_task = tags_of(after.key).keys() & {"direction", "target"}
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
