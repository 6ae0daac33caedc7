"""Text into sentences of words, each of which remembers where it stood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fieldnote.analyst.reading.lexicon import TERMS

LONGEST_QUOTE = 600

WORD = re.compile(
    r"""
    (?P<ticker>-lsb-.{0,20}?-rsb- | \b[a-z]{1,8}\ ?=\ ?[a-z]{0,4}\b | \b(?-i:[A-Z]{1,4}[cv]\d)\b)
    | -[lr]rb- | &\#36;
    | (?:[a-z]\.){2,8}                          # U.S.
    | (?:19|20)\d\d[/-]\d\d(?:\d\d)?(?!\d)      # a crop year
    | \d+(?:,\d{2,3}|\s?\.\d+)*(?:(?:st|nd|rd|th)\b)?
    | (?:rs|usd|inr|`)(?=\d)                    # ` is a rupee sign that has lost its font
    | [^\W\d_]+(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|ve|ll)\b
    | [^\W\d_][^\W_]*(?:\.com\b)?
    | (?<!\w)--? | --?(?!\w) | [.?!,;:()%$₹€£¥&/|•–—]
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"[A-Z]|(?i:rs|re|mrs?|ms|dr|st|vs|no|co|inc|corp|ltd|govt|approx|est"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
)
_UNFINISHED = ("preposition", "to", "and", "comma", "determiner", "opener", "qualifier")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    words: list[str]
    """In lower case."""
    spans: list[tuple[int, int]]
    """Of each word, in `text`."""
    opens_paragraph: bool


def plain(word: str) -> str:
    return word.lower().replace("’", "'")


def split_sentences(text: str) -> Iterator[Sentence]:
    """A run of words longer than a quote may be is cut there."""
    held: list[re.Match[str]] = []
    opens = True
    for word in WORD.finditer(text):
        if held:
            gap = text[held[-1].end() : word.start()]
            if _ends_before(held, gap, word[0]) or word.end() - held[0].start() > LONGEST_QUOTE:
                yield _sentence(text, held, opens)
                held, opens = [], gap.count("\n") > 1
        if len(word[0]) <= LONGEST_QUOTE and not word["ticker"]:
            held.append(word)
    if held:
        yield _sentence(text, held, opens)


def _ends_before(held: list[re.Match[str]], gap: str, following: str) -> bool:
    last = held[-1][0]
    if last in "?!" or gap.count("\n") > 1:
        return True
    if last == ".":
        return len(held) == 1 or not _ABBREVIATION.fullmatch(held[-2][0])
    if "\n" not in gap or not (following[0].isupper() or following in "-•"):
        return False
    # A line that stops in mid-phrase was only wrapped.
    term = TERMS.get((plain(last),))
    return term is None or term.kind not in _UNFINISHED


def _sentence(text: str, held: list[re.Match[str]], opens: bool) -> Sentence:
    start = held[0].start()
    words = [word for word in held if word[0] != "."]
    return Sentence(
        text[start : held[-1].end()],
        [plain(word[0]) for word in words],
        [(word.start() - start, word.end() - start) for word in words],
        opens,
    )
