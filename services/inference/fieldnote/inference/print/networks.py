"""PP-OCR's two networks: one finds lines of print, and one reads them.

They come from RapidOCR's wheel. Its code is not run, since that can download models and fonts.
"""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from fieldnote.inference.model import CPU, open_session
from fieldnote.inference.print.page import Word

Picture = NDArray[Any]
"""Bytes in rows, columns and three colours."""

_INK, _SURE_INK = 0.3, 0.5
_GROWTH = 1.6
"""The finder marks the core of a line, which is grown by this much area over perimeter."""
_STRIDE = 32
_LINE_PX, _WIDEST_PX = 48, 2400
_LATIN = re.compile(r"[ -~₹×]")


class Box(NamedTuple):
    """Around a line of print."""

    x: float
    y: float
    length: float
    height: float
    angle: float
    """Of its length, in degrees clockwise, from -90 to 90."""


class Networks:
    def __init__(self) -> None:
        models = Path(str(distribution("rapidocr").locate_file("rapidocr/models")))
        # On a GPU, each new size of picture would cost more to plan than to run.
        self._finder = open_session(models / "PP-OCRv6_det_small.onnx", CPU)
        self._reader = open_session(models / "PP-OCRv6_rec_small.onnx", CPU)
        listed = self._reader.get_modelmeta().custom_metadata_map["character"].splitlines()
        alphabet = ["", *listed, " "]
        # Left free, it answers a smudge or an Indian script in Chinese.
        self._allowed = [at for at, sign in enumerate(alphabet) if not sign or _LATIN.match(sign)]
        self._alphabet = [alphabet[at] for at in self._allowed]

    def find(self, picture: Picture, pixels: int) -> list[Box]:
        """It looks at the picture scaled to about that many pixels."""
        height, width = picture.shape[:2]
        scale = min((pixels / (height * width)) ** 0.5, 2)
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        small = cv2.resize(picture, size, interpolation=way)
        padding = [(0, -side % _STRIDE) for side in small.shape[:2]]
        ink = _run(self._finder, np.pad(small, [*padding, (0, 0)], mode="edge"))[0]
        return list(_boxes(ink, scale))

    def read(self, line: Picture, left: float = 0) -> list[Word]:
        """`left` is where the line starts on its page."""
        height, width = line.shape[:2]
        size = int(np.clip(width * _LINE_PX / height, _LINE_PX // 2, _WIDEST_PX)), _LINE_PX
        scaled = cv2.resize(line, size, interpolation=cv2.INTER_CUBIC)
        odds = _run(self._reader, scaled)[:, self._allowed]
        best, step = odds.argmax(axis=1), width / len(odds)
        steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
        text = "".join(self._alphabet[sign] for sign in best[steps])
        words = []
        for word in re.finditer(r"\S+", text):
            own = steps[word.start() : word.end()]
            start, end = left + (own[0] - 0.5) * step, left + (own[-1] + 1.5) * step
            words.append(Word(word[0], start, end, float(odds[own].max(axis=1).min())))
        return words


def _run(session: Any, picture: Picture) -> NDArray[np.float32]:
    given = picture.transpose(2, 0, 1)[np.newaxis].astype(np.float32) / 127.5 - 1
    output: NDArray[np.float32] = session.run(None, {session.get_inputs()[0].name: given})[0][0]
    return output


def _boxes(ink: NDArray[np.float32], scale: float) -> Iterator[Box]:
    marked = (ink > _INK).astype(np.uint8)
    for outline in cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        within = np.s_[top : top + height, left : left + width]
        (x, y), sides, angle = cv2.minAreaRect(outline)
        if min(sides) < 1.5 or ink[within][marked[within] > 0].mean() < _SURE_INK:
            continue
        long, short = max(sides) + 2, min(sides) + 2
        grown = long * short * _GROWTH / (long + short)
        angle = (angle + (90 if sides[0] >= sides[1] else 180)) % 180 - 90
        x, y, long, short = (px / scale for px in (x + 0.5, y + 0.5, long + grown, short + grown))
        yield Box(x, y, long, short, angle)
