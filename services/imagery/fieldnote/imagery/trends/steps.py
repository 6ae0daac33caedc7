"""Every break in the mean of an area. One series can afford more care than each of many pixels."""

import numpy as np

from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS, YEAR_DAYS
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.trends.breaks import Break, first_break, side_of, swing, usual
from fieldnote.imagery.trends.peers import Calendar, in_season

_NO_FLOOR = -1.0
_HALF_YEAR = 180
_STILL_SHOWS = 1 / 3
"""Of a break's size."""
_LOST_SHARE = 0.35
"""Of the swing before it."""
_LEAST_LATER = 2


def steps_in(means: Floats, calendar: Calendar, least: float) -> list[tuple[Break, int | None]]:
    """Each with the date by which it was made good. After one, only later years are the usual."""
    found, rest = [], means.copy()
    while (step := first_break(rest, calendar, least, _NO_FLOOR)).size:
        recovered = _recovery(rest, calendar, step)
        if recovered and _may_be_weather(rest, calendar, step):
            rest[step.by : calendar.times.searchsorted(calendar.times[step.by] + _HALF_YEAR)] = (
                np.nan
            )
        else:
            found.append((step, recovered))
            rest[: recovered or step.by] = np.nan
    if not any(step.confirmed for step, _ in found) and (
        lost := _lost_season(means, calendar, least)
    ):
        return [(lost, None)]
    return found


def _lost_season(means: Floats, calendar: Calendar, least: float) -> Break | None:
    """A season too short to make a run of dates, which failed once and never came back."""
    times = calendar.times
    for at in np.flatnonzero(times - times[0] >= YEAR_DAYS).tolist():
        later = np.flatnonzero(in_season(times - times[at])).tolist()
        side = side_of(means, calendar, at, at, least / 2)
        if abs(side) != 1 or len(later) < _LEAST_LATER:
            continue
        size, *gaps = (means[n] - usual(means, calendar, n, at) for n in (at, *later))
        before, peak_since = -side * means[:at], (-side * means[at:]).max()
        moves = abs(size), np.quantile(before, 0.9) - peak_since
        if min(moves) > max(least, _LOST_SHARE * swing(means[:at])) and _stayed(gaps, size):
            return Break(int(np.flatnonzero(before > peak_since)[-1]), at, size, True)
    return None


def _stayed(gaps: list[float], size: float) -> bool:
    """Else cloud may merely have hidden the height of each later season."""
    return bool(2 * np.sum(np.divide(gaps, size) > _STILL_SHOWS) > len(gaps))


def _may_be_weather(means: Floats, calendar: Calendar, step: Break) -> bool:
    """One earlier year does not show how years differ, so a step inside its swing proves little."""
    is_second_year = calendar.times[step.by] - calendar.times[0] < 2 * YEAR_DAYS
    return bool(is_second_year and abs(step.size) < swing(means[: step.by]))


def _recovery(means: Floats, calendar: Calendar, step: Break) -> int | None:
    """The date from which the season that showed the break has again been as it was."""
    recovered = None
    since = calendar.times - calendar.times[step.by] - SAME_SEASON_DAYS
    for at in np.flatnonzero(in_season(since))[::-1].tolist():
        if (means[at] - usual(means, calendar, at, step.by)) / step.size > _STILL_SHOWS:
            break
        recovered = at if np.isfinite(usual(means, calendar, at, step.by)) else recovered
    return recovered
