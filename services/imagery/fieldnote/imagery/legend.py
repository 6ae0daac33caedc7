"""The class of every pixel in a result, and its colour."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from fieldnote.common.contracts.evidence import MapClass

OUTSIDE: Final = 0
UNSEEN: Final = 1
BACKGROUND: Final = 2
"""Seen, and unchanged or under the threshold."""
FIRST_CLASS: Final = 3
"""Codes from this one on form patches, and a result's legend says what they mean."""
DECREASE: Final = 3
INCREASE: Final = 4
PRESENT: Final = 5
GRADE: Final = 2
"""Added to DECREASE or INCREASE for each grade after the first."""
CODES: Final = 255

Legend = Sequence[MapClass]

UNSEEN_COLOUR = (110, 95, 150, 170)
# Vermilion and blue stay apart for colour-blind readers, and both stand out against vegetation.
VERMILION, BLUE, GREEN = (227, 66, 20, 235), (20, 125, 220, 235), (0, 158, 96, 200)
CYAN = (0, 229, 255, 235)
"""For objects: few roofs, crowns or roads have it."""


def two_ways(decrease: str = "decrease", increase: str = "increase") -> Legend:
    return (
        MapClass(code=DECREASE, name=decrease, colour=VERMILION, direction="decrease"),
        MapClass(code=INCREASE, name=increase, colour=BLUE, direction="increase"),
    )


def palette(legend: Legend) -> NDArray[np.uint8]:
    """Red, green, blue and opacity, for each code."""
    colours = np.zeros((CODES, 4), np.uint8)
    colours[UNSEEN], colours[BACKGROUND] = UNSEEN_COLOUR, (244, 241, 232, 0)
    for kind in legend:
        colours[kind.code] = kind.colour
    return colours
