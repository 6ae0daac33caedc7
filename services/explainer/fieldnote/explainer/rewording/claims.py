"""Whether two wordings claim the same.

A list of bad words would miss the next pesticide or place. So every word and sign counts as part
of the claim, unless `words.toml` lists it as harmless.
"""

import re
import tomllib
from importlib.resources import files
from typing import NamedTuple

_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
_MEANINGS = dict.fromkeys(_WORDS["free"].split(), "") | {
    word: line.split()[0] for line in _WORDS["alike"] for word in line.split()
}
_PHRASES = sorted((word.replace("_", " ") for word in _MEANINGS if "_" in word), reverse=True)
_TOKEN = re.compile(rf"(?:{'|'.join(_PHRASES)})\b|\d+(?:[.,]\d+)*\w*|[\w']+|[^\s.,;:()]")
_DAY = r"(?:\d\d? )?(?:(?:jan|feb|ma|apr|ju|aug|sep|oct|nov|dec)[a-z]+ )?\d{4}\b"
_TIME = re.compile(rf"\b(?:between|from) ({_DAY}) (?:and|to) ({_DAY})|\b(?:on|in) ({_DAY})")
_SENTENCE_END = re.compile(r"(?<=\.)\s+|\n")
_LETTER_OF_A_NAME = re.compile(r"(?<=\w )A\b")
"""As in Block A, which must not pass for the article."""
_DENIALS = {"no", "not", "do_not", "cannot", "never"}


class Claim(NamedTuple):
    words: tuple[str, ...]
    """In order, so that no figure can change places with another."""
    times: tuple[tuple[str, ...], ...]
    denials: tuple[tuple[str, ...], ...]
    """The words of each sentence that denies something, so that no full stop cuts a "not" off."""
    names_place: bool


def says_the_same(draft: str, rewording: str, place: str = "") -> bool:
    """The draft's only `place` may move, and so may its dates if it has no others."""
    draft, rewording, place = map(_folded, (draft, rewording, place))
    moves_time = len(_TIME.findall(draft)) == 1
    opening = f"in {place}, "
    movable = place if place and draft.startswith(opening) and draft.count(place) == 1 else ""
    return _claim(draft, movable, moves_time) == _claim(rewording, movable, moves_time)


def _folded(text: str) -> str:
    return _LETTER_OF_A_NAME.sub(r"#\g<0>", text).casefold().replace("’", "'")


def _claim(text: str, place: str, moves_time: bool) -> Claim:
    named = 0
    if place:
        text, named = re.subn(rf"(?<!\w){re.escape(place)}(?!\w)", " ", text, count=1)
    times = tuple(_TIME.findall(text)) if moves_time else ()
    if moves_time:
        text = _TIME.sub(" ", text)
    sentences = [_bearing(sentence) for sentence in _SENTENCE_END.split(text)]
    return Claim(
        words=tuple(word for sentence in sentences for word in sentence),
        times=times,
        denials=tuple(sentence for sentence in sentences if _DENIALS.intersection(sentence)),
        names_place=bool(named),
    )


def _bearing(sentence: str) -> tuple[str, ...]:
    tokens = (token.replace(" ", "_") for token in _TOKEN.findall(sentence))
    return tuple(filter(None, (_MEANINGS.get(token, token) for token in tokens)))
