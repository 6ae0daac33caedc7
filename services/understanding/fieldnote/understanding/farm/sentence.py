"""A turn's words, from which readers take, one after another, what they understand."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import count, groupby
from typing import Generic, TypeVar

from fieldnote.common.vocabulary import outcomes
from fieldnote.common.vocabulary.lexicon import Hit, Lexicon, longest, split

WORDS = files(__package__).joinpath("words.toml")
LEXICON = Lexicon(WORDS, files(__package__).joinpath("across.toml"), outcomes.WORDS)
LONGEST_MENTION = 100
_LONGEST_LABEL = 4
"""Words. In a longer text that is all in capitals, a capital marks no name."""
_IN_NAMES_TOO = ("seen", "mandi")
"""Such words stay strange: "the river field" may be a plot that the user lacks."""
_ENGLISH_ENDINGS = ("ed", "ing", "ly", "ful", "less", "able", "ive", "ous", "tion", "ment", "cient")

T = TypeVar("T")


@dataclass(frozen=True)
class Found(Generic[T]):
    span: range
    """The positions of its words."""
    value: T


def span_of(hit: Hit) -> range:
    return range(hit.at[0], hit.at[-1] + 1)


class Sentence:
    """A word that has been taken means nothing else: the plot "Rain Field" names no cause."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = split(text)
        self.taken: set[int] = set()
        self._shouted = text.isupper() and len(self.words) > _LONGEST_LABEL
        self._by_tag: dict[str, list[Hit]] = defaultdict(list)
        self._by_word: dict[int, list[Hit]] = defaultdict(list)
        every = LEXICON.find_all(self.words)
        self.languages: dict[int, set[str]] = defaultdict(set)
        """Of the phrases to which each word could belong."""
        for hit in every:
            for at in () if hit.tag in _IN_NAMES_TOO else hit.at:
                self.languages[at].add(hit.language)
        for hit in longest(every):
            self._by_tag[hit.tag].append(hit)
            for at in hit.at:
                self._by_word[at].append(hit)

    def hits(self, tag: str, *meanings: str) -> list[Hit]:
        return self._free(self._by_tag.get(tag, ()), tag, meanings)

    def hits_at(self, at: int) -> list[Hit]:
        return self._by_word.get(at, [])

    def hit_at(self, at: int, tag: str, *meanings: str) -> Hit | None:
        """The phrase with this tag to which a word belongs."""
        return next(iter(self._free(self.hits_at(at), tag, meanings)), None)

    def cues(self, part: Collection[int]) -> frozenset[str]:
        """The tags of the phrases that start in a part, and their meanings as `tag.meaning`."""
        hits = [hit for at in part for hit in self.hits_at(at) if hit.at[0] == at]
        free = [hit for hit in hits if not self.taken.issuperset(hit.at)]
        return frozenset(cue for hit in free for cue in (hit.tag, f"{hit.tag}.{hit.meaning}"))

    def _free(self, hits: Iterable[Hit], tag: str, meanings: tuple[str, ...]) -> list[Hit]:
        tagged = (hit for hit in hits if hit.tag == tag and self.taken.isdisjoint(hit.at))
        return [hit for hit in tagged if not meanings or hit.meaning in meanings]

    def take(self, span: range, value: T) -> Found[T]:
        self.taken.update(span)
        return Found(span, value)

    def span(self, start: int, end: int) -> range:
        """The words that `text[start:end]` touches."""
        within = [at for at, word in enumerate(self.words) if word.start < end and start < word.end]
        return range(within[0], within[-1] + 1)

    def said(self, span: range) -> str:
        return self.text[self.words[span[0]].start : self.words[span[-1]].end]

    def plain(self, at: int) -> str:
        return self.words[at].plain if 0 <= at < len(self.words) else ""

    def rest(self) -> str:
        """The text with marks in place of what was taken, so that offsets still hold."""
        letters = list(self.text)
        for word in (self.words[at] for at in self.taken):
            letters[word.start : word.end] = ";" * (word.end - word.start)
        return "".join(letters)

    def is_number(self, at: int) -> bool:
        return self.plain(at)[:1].isdecimal() and at not in self.taken

    def is_strange(self, at: int) -> bool:
        """A word that nothing has explained, and that may therefore be a name."""
        return self.plain(at)[:1].isalpha() and at not in self.taken and not self.languages[at]

    def is_capitalised(self, at: int) -> bool:
        if self._shouted and len(self.plain(at)) > 1:
            return False
        return self.plain(at) not in ("", "i") and self.text[self.words[at].start].isupper()

    def looks_english(self, at: int) -> bool:
        """Such a word is strange only because no list holds all of English."""
        return self.plain(at).endswith(_ENGLISH_ENDINGS) and not self.is_capitalised(at)

    def end_of_name(self, at: int) -> int:
        """Past whatever is written onto a word, as in "14A", "12/3" and "Zorvex-45"."""

        def continues(at: int) -> bool:
            word = self.plain(at)
            joins = word.isalnum() or (word in ("/", "-") and self.is_number(at + 1))
            return joins and at not in self.taken and self.words[at].start == self.words[at - 1].end

        return next(stop for stop in count(at + 1) if not continues(stop))

    def strange_runs(self) -> Iterator[range]:
        nameless = (
            self.is_strange(at) and not self.looks_english(at) for at in range(len(self.words))
        )
        for strange, run in groupby(enumerate(nameless), key=lambda pair: pair[1]):
            if strange:
                places = [at for at, _ in run]
                yield range(places[0], places[-1] + 1)

    def rules_out(self, span: range) -> bool:
        """As the 850 of "900, not 850" and of "850 nahi, 900"."""
        before = span.start - 1
        before -= bool(self.hit_at(before, "rules_over"))
        after = span.stop + bool(self.hit_at(span.stop, "rules_over"))
        denials = (
            self.hit_at(before, "rules_out", "next"),
            self.hit_at(after, "rules_out", "previous"),
        )
        # The "nahi" of "whitefly nahi mari" belongs to its verb.
        return any(
            denial and not any(self.hit_at(denial.at[0], tag) for tag in ("outcome", "tell"))
            for denial in denials
        )
