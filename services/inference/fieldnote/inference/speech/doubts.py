"""When speech counts as not understood. Whisper writes something whatever it is given."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.speech import Doubt
from fieldnote.common.runtime.audio import RATE, Samples
from fieldnote.common.vocabulary.agronomy.sounds import WORD

_FRAME = RATE // 50
_LEAST_VOICED_FRAMES = 6
_SILENT_DB = -55
_ABOVE_BACKGROUND_DB = 5
_LEAST_CONFIDENCE: dict[Language, float] = {"en": -0.8, "hi": -0.5, "te": -0.5}
"""A token of an Indian script is a letter or less, so even nonsense in one scores well."""
_MOST_CHARACTERS = 2000
_SCRIPTS: dict[Language, str] = {"en": "LATIN", "hi": "DEVANAGARI", "te": "TELUGU"}
_LOOP = re.compile(r"(\D{1,2}?)\1{7}|(.{3,12}?)\2{4}|(.{13,200}?)\3{2}")
_FROM_VIDEOS = re.compile(r"thanks? (you )?for watching|subscribe|सब्सक्राइब|సబ్.?స్క్రైబ్", re.I)
"""What Whisper learned to write over music."""
_ECHOED_NAMES = 3


class Guess(NamedTuple):
    text: str
    confidence: float | None = None
    """The mean log-probability of its tokens."""
    is_whole: bool = True


def doubt_in_sound(samples: Samples) -> Doubt | None:
    """Speech comes in bursts. Wind, a pump or a hum keeps its level."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if len(frames) < _LEAST_VOICED_FRAMES:
        return "silence"
    # The change between samples, in which a low rumble is faint.
    levels, brisk = (10 * np.log10(each.var(axis=1) + 1e-12) for each in (frames, np.diff(frames)))
    audible = levels > _SILENT_DB
    if audible.sum() < _LEAST_VOICED_FRAMES:
        return "silence"
    bursts = brisk[audible] > np.percentile(brisk, 10) + _ABOVE_BACKGROUND_DB
    return "noise" if bursts.sum() < _LEAST_VOICED_FRAMES else None


def doubt_in_words(guess: Guess, language: Language, names: Sequence[str]) -> Doubt | None:
    text = guess.text
    if not WORD.search(text) or _FROM_VIDEOS.search(text):
        return "noise"
    if len(text) > _MOST_CHARACTERS or is_looping(text):
        return "loop"
    if _echoes(text, names):
        return "echo"
    if not _is_in_script(text, language):
        return "wrong_script"
    is_faint = guess.confidence is not None and guess.confidence < _LEAST_CONFIDENCE[language]
    return "unsure" if is_faint or not guess.is_whole else None


def is_looping(text: str) -> bool:
    return bool(_LOOP.search(f"{text} "))


def _echoes(text: str, names: Sequence[str]) -> bool:
    """One or two names alone may well answer "Which pest?", but not three in the prompt's order."""
    said = _plain(text)
    runs = (names[at : at + _ECHOED_NAMES] for at in range(len(names) - _ECHOED_NAMES + 1))
    return any(_plain(" ".join(run)) in said for run in runs)


def _plain(text: str) -> str:
    return " ".join(WORD.findall(text.casefold()))


def _is_in_script(text: str, language: Language) -> bool:
    """Latin letters suit every language: brands are English, and conversation reads them."""
    scripts = (unicodedata.name(sign, "").partition(" ")[0] for sign in text if sign.isalpha())
    return "\ufffd" not in text and set(scripts) <= {"LATIN", _SCRIPTS[language]}
