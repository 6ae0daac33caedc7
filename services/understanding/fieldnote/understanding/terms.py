"""Text as a row of terms: words, numbers, marks, and the phrases and names made of them."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fieldnote.common.contracts.requests import RegionName

# `\w` leaves out the vowel signs of Indian scripts, so their words have a branch of their own.
_INDIC = r"\u0900-\u0963\u0970-\u0dff\u200c\u200d"
_NUMBER = r"\.?\d+(?:[.,/-]\d+)*(?:(?:st|nd|rd|th)\b)?"
# Telugu joins "in", "to" and "with" to the name.
_BEFORE_SUFFIX = rf"[{_INDIC}]{{3,}}(?=(?:లో(?:ని)?|(?<=\u200c)(?:కి|కు|ని|ను|తో))(?![{_INDIC}]))"
_TOKEN = re.compile(rf"{_NUMBER}|{_BEFORE_SUFFIX}|[{_INDIC}]+|[^\W\d_{_INDIC}]+|\S", re.IGNORECASE)
_ARROW = re.compile("→|->")
_ACCENTS_AND_JOINERS = dict.fromkeys([*range(0x300, 0x370), 0x200C, 0x200D])

MEASURES = ("unit", "other_unit", "distance", "span", "aspect")
"""The tags of words that make an amount of the number before them."""


@dataclass(frozen=True)
class Term:
    text: str
    """As typed, with the space before it."""
    key: str
    """Without case, accents or typos."""
    tags: Mapping[str, str] = field(default_factory=dict)
    regions: tuple[RegionName, ...] = ()
    """Those that bear this name."""
    negated: bool = False

    def has(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)

    @property
    def strange(self) -> bool:
        """A word that says nothing of the request, and so might name a place."""
        return self.tags.keys() <= {"landmark"}

    @property
    def capitalised(self) -> bool:
        return self.text.lstrip()[:1].isupper()

    @property
    def plural(self) -> bool:
        return self.key.endswith("s") and not self.key.endswith(("ss", "us", "is"))

    @property
    def attached(self) -> bool:
        """No space parts it from the term before."""
        return not self.text.startswith(" ")


EDGE = Term("", "", {"mark": "stop"})


def name_term(text: str, regions: tuple[RegionName, ...]) -> Term:
    """A place's name. Its key hides its words, which say nothing of what is asked."""
    return Term(text, "the region", {"name": "place"}, regions)


def split(text: str) -> list[Term]:
    text = unicodedata.normalize("NFC", text).replace("–", "-").replace("’", "'")
    text = _ARROW.sub(" to ", text)
    terms = []
    for token in _TOKEN.finditer(text):
        key = _fold(token[0])
        space = " " if text[token.start() - 1 : token.start()].isspace() else ""
        if key:
            terms.append(Term(space + token[0], key, _shape(key)))
    return terms


def _fold(word: str) -> str:
    plain = unicodedata.normalize("NFKD", word.casefold()).translate(_ACCENTS_AND_JOINERS)
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in plain)


def _shape(key: str) -> dict[str, str]:
    if key.lstrip(".")[:1].isdecimal():
        is_year = len(key) == 4 and key.isdecimal() and "1900" <= key <= "2100"
        return {"number": key, "year": key} if is_year else {"number": key}
    if key[0].isalpha():
        return {}
    return {"mark": "stop" if key[0] in ".,;:?!।—" else "other"}


def near(terms: Sequence[Term], index: int) -> Term:
    """The term at an index, with a full stop beyond either end."""
    return terms[index] if 0 <= index < len(terms) else EDGE


def ends_phrase(term: Term) -> bool:
    """Whether a number before this term counts nothing, unlike that of "2 images"."""
    return term.has("mark", "preposition", "role", "pivot") and not term.has("aspect")


def locates(term: Term) -> bool:
    return term.tags.get("preposition") == "in"


def said(terms: Iterable[Term]) -> str:
    return "".join(term.text for term in terms).strip()


def values(terms: Iterable[Term], tag: str, *, negated: bool = False) -> list[str]:
    """The distinct values of a tag, in order."""
    found = (term.tags[tag] for term in terms if tag in term.tags and term.negated == negated)
    return list(dict.fromkeys(found))


def meant_by(typed: str, words: Collection[str], common: Container[str]) -> list[str]:
    """The words of which `typed` could be a slip of the hand, likeliest first.

    Any one letter of a `common` word may be wrong. In other words, that makes another name.
    """
    close = process.extract(typed, words, scorer=OSA.distance, score_cutoff=2, limit=20)
    close.sort(key=lambda match: (match[1], sorted(match[0]) != sorted(typed)))
    return [
        word
        for word, distance, _ in close
        if typed[0] == word[0]
        and len(typed) >= 3
        and (
            _is_slip(typed, word, distance) or (distance == 1 and len(word) > 3 and word in common)
        )
    ]


def _is_slip(typed: str, word: str, distance: float) -> bool:
    """Letters get swapped, dropped or added, and vowels vary."""
    if distance == 1 and sorted(typed) == sorted(word):
        return True
    if distance == 1 and len(typed) != len(word):
        return len(word) >= 4
    return len(word) >= (5 if distance == 1 else 7) and _consonants(typed) == _consonants(word)


def sound(word: str) -> str:
    """A rough outline of a word as spoken, the same in Latin and Indian scripts."""
    # The sign that is an n within a Telugu word is an m at its end.
    letters = word if word.isascii() else "".join(map(_latin, re.sub("ం$", "మ", word)))
    for spelt, spoken in (("ph", "f"), ("dg", "g"), ("dj", "g"), ("ow", "o"), ("x", "ks")):
        letters = letters.replace(spelt, spoken)
    letters = letters.translate(str.maketrans("cqjzwf", "kkggvp", "h"))
    opens, closes = letters[:1] in "aeiou", letters[-1:] in "aiouy"
    return "a" * opens + "".join(_consonants(letters)) + "a" * closes


def _latin(letter: str) -> str:
    """Unicode names a letter by its sound: DEVANAGARI LETTER KA, TELUGU VOWEL SIGN II."""
    name = unicodedata.name(letter, "?").lower()
    if name.endswith("anusvara"):
        return "n"
    if " vowel " in name or " letter " in name:
        return "f" if name.endswith(" pha") else name.split()[-1][0]
    return ""


def _consonants(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word) if letter not in "aeiouy"]
