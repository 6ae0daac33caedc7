"""The classes into which a change divides each direction. Its patches span them."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.layers import look_up
from fieldnote.imagery.legend import (
    BACKGROUND,
    BLUE,
    CODES,
    DECREASE,
    GRADE,
    GREEN,
    INCREASE,
    VERMILION,
    Legend,
    two_ways,
)
from fieldnote.imagery.patches import Strip, sieve

Colour = tuple[int, int, int, int]

_YELLOW, _ORANGE, _MAROON = (250, 215, 60, 235), (245, 150, 30, 235), (115, 10, 20, 235)
_PALE_BLUE = (140, 200, 245, 235)

SEVERITY_FALLS = 0.27, 0.44, 0.66
"""Of NBR: where the USGS's moderate-low, moderate-high and high classes begin."""


def _graded(decreases: dict[str, Colour], increases: dict[str, Colour]) -> Legend:
    return [
        way.model_copy(update={"code": way.code + GRADE * grade, "name": name, "colour": colour})
        for way, grades in zip(two_ways(), (decreases, increases), strict=True)
        for grade, (name, colour) in enumerate(grades.items())
    ]


WATER = _graded({"dried": VERMILION, "drier": _YELLOW}, {"flooded": BLUE, "wetter": _PALE_BLUE})
BURN = _graded(
    {
        "low_severity": _YELLOW,
        "moderate_low_severity": _ORANGE,
        "moderate_high_severity": VERMILION,
        "high_severity": _MAROON,
    },
    {"regrowth": GREEN},
)
FOREST_LOSS = _graded({"provisional": _ORANGE, "confirmed": VERMILION}, {})


def grades_in(legend: Legend) -> Legend:
    """All its classes if it has grades, and else none."""
    return legend if any(kind.direction and kind.code > INCREASE for kind in legend) else ()


def patch_kinds(legend: Legend) -> Legend:
    """The classes that form patches: of a legend with grades, one for each direction."""
    ways = {kind.direction for kind in grades_in(legend)}
    return [way for way in two_ways() if way.direction in ways] or legend


def ungraded(strips: Iterable[Strip]) -> Iterator[Strip]:
    """Copies in which every grade is DECREASE or INCREASE."""
    table = np.arange(CODES, dtype=np.uint8)
    table[DECREASE::GRADE], table[INCREASE::GRADE] = DECREASE, INCREASE
    return (Strip(top, look_up(classes, table)) for top, classes in strips)


def sieve_graded(
    read: Callable[[], Iterable[Strip]], grid: PixelGrid, min_ha: float
) -> Iterator[Strip]:
    """A speck of one grade stays if it is part of a large enough patch of its direction."""
    for strip, kept in zip(read(), sieve(lambda: ungraded(read()), grid, min_ha), strict=True):
        strip.classes[kept.classes == BACKGROUND] = BACKGROUND
        yield strip
