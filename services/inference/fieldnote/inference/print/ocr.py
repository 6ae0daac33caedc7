"""From a photo, however it was held and lit, to the phrases of a straight page."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from scipy.stats import siegelslopes

from fieldnote.common.contracts.purchases import Trouble
from fieldnote.inference.print import scripts
from fieldnote.inference.print.networks import Box, Networks, Picture
from fieldnote.inference.print.page import Phrase, Word

_GLANCE_PIXELS, _LOOK_PIXELS = 500_000, 1_100_000
_MOST_BOXES = 400
_LONG = 3
"""Only a box that is this many times as long as it is high tells its direction."""
_VOTERS = 4
_DARK, _BLURRED = 50, 4
"""Of 255: the brightest part of a photo, and its sharpest edges."""


def read_page(photo: Picture, networks: Networks) -> list[Phrase]:
    photo = _brightened(photo)
    glimpsed = networks.find(photo, _GLANCE_PIXELS)
    if not glimpsed:
        return []
    page = _straightened(photo, glimpsed, _direction(photo, glimpsed, networks))
    found = sorted(networks.find(page, _LOOK_PIXELS), key=lambda box: -box.length)[:_MOST_BOXES]
    boxes = _levelled(found)
    lines = [_brightened(_cut(page, box)) for box in boxes]
    lefts = [box.x - box.length / 2 for box in boxes]
    read = scripts.reread(lines, lefts, list(map(networks.read, lines, lefts)))
    phrases = []
    for box, words in zip(boxes, read, strict=True):
        middle = box.y - np.tan(np.radians(box.angle)) * (box.x - page.shape[1] / 2)
        phrases += [Phrase(run, middle, box.height) for run in _runs(words, gap=box.height)]
    return phrases


def trouble_with(photo: Picture) -> Trouble | None:
    """What a second photo could do better."""
    scale = 1000 / max(photo.shape)
    size = max(round(photo.shape[1] * scale), 1), max(round(photo.shape[0] * scale), 1)
    grey = cv2.resize(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    if np.percentile(grey, 99) < _DARK:
        return "dark"
    edges = np.abs(cv2.Laplacian(cv2.GaussianBlur(grey, (0, 0), 1), cv2.CV_32F))
    return "blurred" if np.percentile(edges, 99.5) < _BLURRED and grey.std() > _BLURRED else None


def _brightened(picture: Picture) -> Picture:
    """Stretched to the full range. Done again for each line, it also lifts shadows."""
    darkest, brightest = np.percentile(picture[::2, ::2], (0.5, 99.5))
    gain = 255 / max(brightest - darkest, 24)
    return cv2.addWeighted(picture, gain, picture, 0, 255 - gain * brightest)


def _direction(photo: Picture, boxes: Sequence[Box], networks: Networks) -> float:
    """In which most of the print runs. Its boxes give the axis, and reading them gives the way."""
    weights = [box.length - box.height for box in boxes]
    doubled = np.dot(weights, np.exp(2j * np.radians([box.angle for box in boxes])))
    axis = float(np.degrees(np.angle(doubled)) / 2)

    def off(box: Box) -> float:
        return (box.angle - axis + 90) % 180 - 90

    along = [box for box in boxes if abs(off(box)) < 20 and box.length > _LONG * box.height]
    axis += float(np.median([off(box) for box in along] or [0]))
    voters = sorted(along or boxes, key=lambda box: abs(box.length / box.height - 8))[:_VOTERS]

    def legibility(turn: float) -> float:
        lines = (_cut(photo, box._replace(angle=axis + off(box) + turn)) for box in voters)
        words = (word for line in lines for word in networks.read(_brightened(line)))
        return sum(len(word.text) * word.confidence**2 for word in words)

    return axis + max((0, 180), key=legibility)


def _straightened(photo: Picture, boxes: Sequence[Box], direction: float) -> Picture:
    """Turned upright, and cut down to its print."""
    turn = cv2.getRotationMatrix2D((0, 0), direction, 1)
    corners = [cv2.boxPoints(((b.x, b.y), (b.length, b.height), b.angle)) for b in boxes]
    turned = np.concatenate(corners) @ turn[:, :2].T
    margin = 3 * np.median([box.height for box in boxes])
    first, last = turned.min(axis=0) - margin, turned.max(axis=0) + margin
    turn[:, 2] -= first
    return _warped(photo, turn, *(last - first))


def _levelled(boxes: Sequence[Box]) -> list[Box]:
    """Seen from one side, lines fan out. Each box takes the slope of the long ones at its level."""
    long = [box for box in boxes if box.length > _LONG * box.height and abs(box.angle) < 15]
    fan = tilt = 0.0
    if len({box.y for box in long}) > 4:
        fan, tilt = siegelslopes([box.angle for box in long], [box.y for box in long])
    levelled = []
    for box in boxes:
        if abs(box.angle) > 45:  # A lone digit is taller than it is wide.
            box = box._replace(length=box.height, height=box.length)
        levelled.append(box._replace(angle=tilt + fan * box.y))
    return levelled


def _cut(picture: Picture, box: Box) -> Picture:
    turn = cv2.getRotationMatrix2D((box.x, box.y), box.angle, 1)
    turn[:, 2] -= np.array([box.x - box.length / 2, box.y - box.height / 2])
    return _warped(picture, turn, box.length, box.height)


def _warped(picture: Picture, turn: Picture, width: float, height: float) -> Picture:
    size = max(round(width), 1), max(round(height), 1)
    return cv2.warpAffine(
        picture, turn, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def _runs(words: Sequence[Word], gap: float) -> list[tuple[Word, ...]]:
    """The finder sometimes joins neighbouring cells."""
    cuts = [at for at in range(1, len(words)) if words[at].left - words[at - 1].right > gap]
    return [tuple(words[a:b]) for a, b in pairwise([0, *cuts, len(words)]) if a < b]
