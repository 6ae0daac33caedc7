"""What the mean of an area did: broke, drifted, followed the season, or held."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from fieldnote.common.contracts.trends import TrendBreak, TrendVerdict
from fieldnote.common.vocabulary.seasons import YEAR_DAYS
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats
from fieldnote.imagery.patches import DECIMALS
from fieldnote.imagery.trends.breaks import Break, side_of, swing, usual
from fieldnote.imagery.trends.peers import calendar_of, in_season
from fieldnote.imagery.trends.steps import steps_in

LEAST_COMPARED = 2
"""Dates with a peer in an earlier year. One alone may be that day's weather."""
_DRIFT_YEARS = 2.5
_ONE_WAY = 0.8
_REPEATS = 1 / 3
"""A season repeats if its years differ by less than this share of its swing."""


@dataclass(frozen=True)
class Judgement:
    verdict: TrendVerdict
    usual: Floats
    """For each date, or NaN."""
    swing: float
    slope: float | None = None
    """A year: the median over pairs of dates in one season."""
    breaks: tuple[TrendBreak, ...] = ()
    unusual: tuple[date, ...] = ()


def judge(days: Sequence[date], means: Floats, least: float) -> Judgement:
    """`least` is the smallest move of the mean that counts."""
    calendar = calendar_of(days)
    normal = np.array([usual(means, calendar, at, at) for at in range(len(days))])
    plain = Judgement("unknown", normal, swing(means))
    if np.isfinite(normal).sum() < LEAST_COMPARED:
        return plain

    later, earlier = np.nonzero(in_season(calendar.times[:, None] - calendar.times))
    moves = means[later] - means[earlier]
    years = (calendar.times[later] - calendar.times[earlier]) / YEAR_DAYS
    slope = float(np.median(moves / years))
    plain = replace(plain, slope=slope)
    found = steps_in(means, calendar, least)
    if _drifts(moves, years, slope, least):
        steps = (step for step, _ in found)
        across = [(earlier < step.by) & (later >= step.by) for step in steps]
        if not any(_is_step(moves, years * slope, pairs) for pairs in across):
            return replace(plain, verdict="drift")
    if found:
        by = found[0][0].by
        return replace(
            plain,
            verdict="break" if found[0][0].confirmed else "possible_break",
            usual=np.array([usual(means, calendar, at, by) for at in range(len(days))]),
            breaks=tuple(_dated(step, recovered, days) for step, recovered in found),
        )
    odd = [
        day
        for at, day in enumerate(days)
        if abs(side_of(means, calendar, at, at, max(least, _REPEATS * plain.swing))) == 1
    ]
    return replace(plain, verdict=_unbroken(moves, plain.swing, least), unusual=tuple(odd))


def _drifts(moves: Floats, years: Floats, slope: float, least: float) -> bool:
    """Over the longer spans nearly every pair must move the one way."""
    span = years.max()
    one_way = np.mean(moves[years > span / 2] * slope > 0)
    return bool(span >= _DRIFT_YEARS and abs(slope) * span >= least and one_way >= _ONE_WAY)


def _is_step(moves: Floats, drifted: Floats, across: Mask) -> bool:
    """Whether one step between the pairs' dates explains their moves better than a drift does."""
    stepped = across * np.median(moves[across])
    return bool(np.abs(moves - stepped).sum() < np.abs(moves - drifted).sum())


def _unbroken(moves: Floats, range_: float, least: float) -> TrendVerdict:
    if range_ < least:
        return "steady"
    return "season" if np.median(np.abs(moves)) < _REPEATS * range_ else "irregular"


def _dated(step: Break, recovered: int | None, days: Sequence[date]) -> TrendBreak:
    return TrendBreak(
        after=days[step.after],
        by=days[step.by],
        size=round(step.size, DECIMALS),
        confirmed=step.confirmed,
        recovered_by=None if recovered is None else days[recovered],
    )
