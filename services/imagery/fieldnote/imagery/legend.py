"""The class of every pixel in a result, and its colour."""

from typing import Final

from fieldnote.common.contracts.evidence import Direction

OUTSIDE: Final = 0
UNSEEN: Final = 1
BACKGROUND: Final = 2
"""Seen, and unchanged or under the threshold."""
# These form patches.
DECREASE: Final = 3
INCREASE: Final = 4
PRESENT: Final = 5
CLASSES: Final = 6

DIRECTIONS: dict[int, Direction | None] = {
    DECREASE: "decrease",
    INCREASE: "increase",
    PRESENT: None,
}

# Vermilion and blue stay apart for colour-blind readers, and both stand out against vegetation.
COLOURS = {
    OUTSIDE: (0, 0, 0, 0),
    UNSEEN: (110, 95, 150, 170),
    BACKGROUND: (244, 241, 232, 0),
    DECREASE: (227, 66, 20, 235),
    INCREASE: (20, 125, 220, 235),
    PRESENT: (0, 158, 96, 200),
}


def patch_classes(dates: int) -> tuple[int, ...]:
    return (PRESENT,) if dates == 1 else (DECREASE, INCREASE)
