"""Hindi and Telugu print, which Tesseract reads where it is installed with those languages."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from fieldnote.common.runtime.telemetry import log
from fieldnote.inference.print.figures import figure
from fieldnote.inference.print.networks import Picture
from fieldnote.inference.print.page import SURE, Word, overlap

_INDIAN = re.compile("[\u0900-\u0963\u0c00-\u0c63]{2}")
_LINE_PX, _GAP_PX = 56, 24
_RULE_PX = 4
_MOST_LINES = 60
_SECONDS = 60
_LEGIBLE, _DOUBT = 0.6, 0.1


def reread(
    lines: Sequence[Picture], lefts: Sequence[float], read: Sequence[list[Word]]
) -> list[list[Word]]:
    """The words of each line. Those that made little sense as Latin print get a second reading."""
    best = list(read)
    unread = [at for at, line in enumerate(lines) if _is_unread(line, read[at])][:_MOST_LINES]
    if not unread or not languages():
        return best
    for place, words in _in_one_script([lines[at] for at in unread]).items():
        at = unread[place]
        scale = lines[at].shape[0] / _LINE_PX
        placed = [
            Word(text, lefts[at] + left * scale, lefts[at] + right * scale, confidence)
            for text, left, right, confidence in words
        ]
        best[at] = _merged(read[at], placed)
    return best


@cache
def languages() -> list[str]:
    installed = _tesseract("--list-langs").split() if shutil.which("tesseract") else []
    return [name for name in ("hin", "tel") if name in installed]


def _merged(latin: Sequence[Word], second: Sequence[Word]) -> list[Word]:
    """Tesseract is worse at figures, and is unsure of rare words that it gets right."""

    def wins(word: Word) -> bool:
        rivals = [each for each in latin if overlap(each, word) > 0]
        if sum(map(str.isalpha, word.text)) < 2 or any(map(_is_a_number, rivals)):
            return False
        # Latin junk can be read with confidence, but it is short.
        surest = sum(each.confidence * len(each.text) for each in rivals) / max(
            sum(len(each.text) for each in rivals), len(word.text)
        )
        return bool(_INDIAN.search(word.text)) and word.confidence > surest - _DOUBT

    won = [word._replace(text=word.text.strip("'[]|:")) for word in second if wins(word)]
    if not any(word.confidence > _DOUBT for word in won):
        return list(latin)
    kept = [each for each in latin if all(overlap(each, word) <= 0 for word in won)]
    return sorted([*won, *kept], key=lambda word: word.left)


def _is_a_number(word: Word) -> bool:
    """Telugu letters pass for digits too, but not with confidence."""
    return bool(figure(word.text.rstrip("%"))) and word.confidence > _LEGIBLE


def _is_unread(line: Picture, words: Sequence[Word]) -> bool:
    """A Latin letter is less than half as wide as its line is high."""
    room = line.shape[1] / line.shape[0]
    sure = sum(len(word.text) + 1 for word in words if word.confidence > SURE)
    return bool(sure < 1.5 * room or any(word.confidence < _LEGIBLE for word in words))


def _in_one_script(lines: Sequence[Picture]) -> dict[int, list[Word]]:
    """Given both, Tesseract mixes them up. So each reads them all, and the surer one is kept."""

    def sureness(reading: dict[int, list[Word]]) -> float:
        words = (word for line in reading.values() for word in line)
        return sum(word.confidence**2 * len(_INDIAN.findall(word.text)) for word in words)

    return max((_read(lines, language) for language in languages()), key=sureness)


def _read(lines: Sequence[Picture], language: str) -> dict[int, list[Word]]:
    """They go as one sheet, since the program takes longer to start than to read a line."""
    sizes = [(round(line.shape[1] * _LINE_PX / line.shape[0]), _LINE_PX) for line in lines]
    pitch = _LINE_PX + _GAP_PX
    sheet = np.full((pitch * len(lines) + _GAP_PX, max(sizes)[0] + 2 * _GAP_PX), 255, np.uint8)
    for place, (line, size) in enumerate(zip(lines, sizes, strict=True)):
        y = _GAP_PX + place * pitch
        sheet[y : y + _LINE_PX, _GAP_PX : _GAP_PX + size[0]] = _letters(line, size)

    options = ("-l", language, "--psm", "6", "-c", "tessedit_create_tsv=1")
    table = _tesseract("stdin", "stdout", *options, given=cv2.imencode(".png", sheet)[1].tobytes())
    words = defaultdict(list)
    for row in table.splitlines()[1:]:
        *numbers, text = row.split("\t")
        left, top, width, height, confidence = map(float, numbers[6:])
        if text := text.strip().replace("\u200c", ""):
            place = min(int(top + height / 2) // pitch, len(lines) - 1)
            start = left - _GAP_PX
            words[place].append(Word(text, start, start + width, confidence / 100))
    return words


def _letters(line: Picture, size: tuple[int, int]) -> Picture:
    """Black on white, without the rules of a table, for which Tesseract drops a whole line."""
    grey = cv2.resize(cv2.cvtColor(line, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_CUBIC)
    light = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1] > 0
    ink = ~light if light.mean() > 0.5 else light
    _, marks, shapes, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    _, _, widths, heights, areas = shapes.T
    crossing = (widths >= size[0] - 1) | (heights >= size[1] - 1)
    is_rule = crossing & (areas < _RULE_PX * (widths + heights))
    return np.where(ink & ~is_rule[marks], 0, 255)


def _tesseract(*arguments: str, given: bytes = b"") -> str:
    """If it fails, the Latin print still stands."""
    try:
        return subprocess.run(
            ["tesseract", *arguments],
            input=given,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            capture_output=True,
            timeout=_SECONDS,
            check=True,
        ).stdout.decode()
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("Tesseract failed", error=repr(error))
        return ""
