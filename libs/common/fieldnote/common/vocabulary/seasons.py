"""When two dates count as the same time of year."""

from datetime import date

YEAR_DAYS = 365.25
SAME_SEASON_DAYS = 45
SAME_LEAF_DAYS = 60
"""Further apart in the year, a tree may be in leaf on one date and bare on the other."""


def season_gap_days(one: date, other: date) -> float:
    days = abs(one - other).days % YEAR_DAYS
    return min(days, YEAR_DAYS - days)


def same_season(one: date, other: date) -> bool:
    return season_gap_days(one, other) <= SAME_SEASON_DAYS


def same_leaf(one: date, other: date) -> bool:
    return season_gap_days(one, other) <= SAME_LEAF_DAYS
