"""Rewrites a text so that any voice says it rightly.

Voices drop ₹, read 108 as a hundred and eight, and say Latin letters in Hindi or Telugu as if the
text had turned English. Plain numbers stay digits, which every voice reads in its own language.
"""

import re
import tomllib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.gateway.speech.transliteration import transliterate

_SAID = tomllib.loads(files(__package__).joinpath("spelling.toml").read_text("utf-8"))
_COLUMN: dict[Language, int] = {"en": 0, "hi": 1, "te": 2}
_LONGEST_LINE = 400
_LONGEST_INITIALS = 3

_NUMBER = r"\d+(?:(?:,\d\d)*(?:,\d{3})+(?!\d))?(?:\.\d+)?"
_UNIT = "|".join(map(re.escape, sorted(_SAID["units"], key=len, reverse=True)))
_TO = r"(?:\s?–\s?|-)"
_RUPEES = r"(?:₹|\bRs\.?)\s?"
_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_MONEY = re.compile(rf"((?<![\w₹])[-−])?{_RUPEES}({_NUMBER})(?:{_TO}₹?({_NUMBER}))?")
_LONG_PHONE = r"(?:\+91[ -]?)?[6-9]\d{4}[ -]?\d{5}|1800[ -]?\d{3}[ -]?\d{3,4}"
_WHOLE_HOUR = re.compile(r"\b(\d\d?):00\b")
_MEASURE = re.compile(rf"({_NUMBER})\s?({_UNIT})(?![A-Za-z])")
_RANGE = re.compile(rf"(?<=\d){_TO}(?=\d)")
_GROUPING = re.compile(r"(?<=\d),(?=(?:\d\d,)*\d{3}(?!\d))")
_PER = re.compile(rf"(?<=[^\d\s/])\s?/\s?(?:({_UNIT})(?![A-Za-z])|(?=[^\d\s/]))")
_SIGN = re.compile("[₹%+&≈×]")
_LATIN = re.compile(r"(?<=\w)-(?=\d)|(?<=\d)-(?=[A-Za-z])|[A-Za-z]+")
_UNSAID = re.compile(r"[*_`#|•·<>\[\]{}“”\"\0]|^\s*- ", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.?!।])(?<!\bRs\.)(?<!^\d\.)\s+|\n+", re.MULTILINE)
_LINE = re.compile(rf"\S.{{0,{_LONGEST_LINE - 1}}}(?!\S)|\S{{{_LONGEST_LINE}}}")


def word(key: str, language: Language, count: str = "", table: str = "words") -> str:
    forms = str(_SAID[table][key][_COLUMN[language]]).split("|")
    return forms[0] if count == "1" else forms[-1]


def lines(text: str) -> list[str]:
    """A sentence at a time, for subtitles. Some phones' voices stop in the middle of more."""
    sentences = _SENTENCE_END.split(text)
    return [line.strip() for sentence in sentences for line in _LINE.findall(sentence)]


@dataclass(frozen=True)
class Speller:
    language: Language
    catalogue: Catalogue
    helplines: Collection[str] = ()
    """Numbers too short to be known for phone numbers by their shape."""

    def spoken(self, text: str) -> str:
        steps: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
            (_UNSAID, " "),
            (_DATE, self._date),
            (self._phone_numbers, self._digit_by_digit),
            (_MONEY, self._money),
            (_WHOLE_HOUR, rf"\1 {self._word('oclock')}"),
            (_MEASURE, lambda found: f"{found[1]} {self._word(found[2], found[1], 'units')}"),
            (_PER, self._per),
            (_RANGE, f" {self._word('to')} "),
            (_GROUPING, ""),
            (_SIGN, lambda found: f" {self._word(found[0])} "),
        ]
        for pattern, replacement in steps:
            text = pattern.sub(replacement, text)
        text = _LATIN.sub(self._latin, self._with_native_names(text))
        return re.sub(r" (?=[.,;:?!।)](?!\d))|(?<=\() ", "", " ".join(text.split()))

    def _word(self, key: str, count: str = "", table: str = "words") -> str:
        return word(key, self.language, count, table)

    def _listed(self, table: str) -> list[str]:
        return str(_SAID[table][_COLUMN[self.language]]).split()

    @cached_property
    def _phone_numbers(self) -> re.Pattern[str]:
        """But not ₹108, 108 ml or PLOT-108."""
        numbers = "|".join([_LONG_PHONE, *map(re.escape, filter(None, self.helplines))])
        units = (self._word(unit, table="units") for unit in _SAID["units"])
        nouns = (self._word("₹"), *units, *self._listed("counted"))
        counted = "|".join([rf"(?:{_UNIT})(?![A-Za-z])", *nouns])
        before = r"(?<![\w₹–-])(?<!₹\s)(?<!Rs )(?<!Rs\. )(?<!Rs\.)(?<!\d[.,])"
        return re.compile(rf"{before}(?:{numbers})(?![.,:–-]?\d|[A-Za-z]|\s?(?:{counted}))")

    def _digit_by_digit(self, found: re.Match[str]) -> str:
        digits = self._listed("digits")
        groups = re.findall(r"\d{1,5}", found[0])
        return ", ".join(" ".join(digits[int(digit)] for digit in each) for each in groups)

    def _date(self, found: re.Match[str]) -> str:
        with suppress(ValueError):
            return Speaker(self.language, self.catalogue).day(date.fromisoformat(found[0]))
        return found[0]

    def _money(self, found: re.Match[str]) -> str:
        sign, amount, upper = found.groups()
        said = [self._word("minus")] if sign else []
        rupees, _, paise = amount.partition(".")
        if upper:
            said += [amount, self._word("to"), upper, self._word("₹")]
        elif len(paise) != 2:
            said += [amount, self._word("₹", amount)]
        else:
            said += [rupees, self._word("₹", rupees)]
            if paise := paise.lstrip("0"):
                said += [paise, self._word("paise", paise)]
        return f" {' '.join(said)} "

    def _per(self, found: re.Match[str]) -> str:
        return f" {self._word('per')} {self._word(found[1], '1', 'units') if found[1] else ''}"

    def _with_native_names(self, text: str) -> str:
        """Only a name spelt as it is listed: a read-back must not hide a near miss."""
        if self.language == "en":
            return text
        native = _native_names(self.catalogue, self.language)
        return native.pattern.sub(lambda found: native.names[found[0].lower()], text)

    def _latin(self, found: re.Match[str]) -> str:
        said = found[0]
        if said == "-":
            return " "
        if said.lower() in _SAID["words"] and (self.language != "en" or said.isupper()):
            return f" {self._word(said.lower())} "
        is_code = said.isupper() and len(said) <= _LONGEST_INITIALS
        if self.language == "en":
            if not (is_code and found.string[: found.start()][-1:].isdigit()):
                return said
            # A lone A is read as the article: "group four uh".
            return " eigh" if said == "A" else f" {' '.join(said)}"
        if is_code or not re.search("[aeiouy]", said.lower()):
            letters = self._listed("letters")
            return f" {' '.join(letters[ord(each) - ord('A')] for each in said.upper())} "
        return f" {transliterate(said, self.language)} "


class _Names(NamedTuple):
    names: dict[str, str]
    pattern: re.Pattern[str]


@lru_cache(maxsize=8)
def _native_names(catalogue: Catalogue, language: Language) -> _Names:
    products, pests = catalogue.products, catalogue.pests
    names = {name: pests.name(name, language) for name in pests.all} | {
        name.lower(): products.name(name, language)
        for name in (*products.actives, *products.brands)
    }
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return _Names(names, re.compile(rf"\b(?:{longest_first})\b", re.IGNORECASE | re.ASCII))
