"""Which dates of earlier years each date of a series is set against."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS, YEAR_DAYS
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.patches import Integers

_YEARS_REMEMBERED = 3


class Calendar(NamedTuple):
    times: Integers
    """In days."""
    peers: Integers
    """For each date, those of earlier years in its season, newest first and padded with -1."""


def in_season(days_apart: Integers) -> Mask:
    """Whether that is about one or more whole years."""
    years = np.rint(days_apart / YEAR_DAYS)
    return np.asarray((years >= 1) & (abs(days_apart - years * YEAR_DAYS) <= SAME_SEASON_DAYS))


def times_of(days: Sequence[date]) -> Integers:
    return np.array([day.toordinal() for day in days], np.int32)


def calendar_of(days: Sequence[date]) -> Calendar:
    times, lists = times_of(days), []
    apart = times[:, None] - times
    for alike, years in zip(in_season(apart), np.rint(apart / YEAR_DAYS), strict=True):
        peers = alike.nonzero()[0][::-1]
        oldest = max(sorted(set(years[peers].tolist()))[:_YEARS_REMEMBERED], default=0)
        lists.append(peers[years[peers] <= oldest])
    table = np.full((len(times), max(map(len, lists)) + 1), -1, np.int64)
    for row, peers in zip(table, lists, strict=True):
        row[: len(peers)] = peers
    return Calendar(times, table)
