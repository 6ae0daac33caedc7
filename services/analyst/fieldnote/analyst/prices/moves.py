"""What several markets' prices did between two days. It does no I/O."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from math import expm1, log
from statistics import median, median_low
from typing import NamedTuple

from fieldnote.common.contracts.prices import PriceMove, PriceRun
from fieldnote.common.contracts.sources import Movement

FLAT_PERCENT = 2

_LOOK_BACK = timedelta(days=35)
_FRESH = timedelta(days=5)
"""A price stands for this long, or for as long as its series usually goes without one."""
_SLIP = 5
"""A price this many times above or below its neighbours has a digit too many or too few."""


class _Price(NamedTuple):
    day: date
    price: float


@dataclass(frozen=True)
class _Change:
    first: date
    last: date
    growth: float
    """The logarithm of the ratio, in which a doubling and a halving cancel."""


def earliest_needed(first: date) -> date:
    """Far enough back to find the latest price of a monthly series."""
    return first - _LOOK_BACK


def measure_move(runs: Iterable[PriceRun], first: date, last: date) -> PriceMove | None:
    """Each series is compared with itself, so a dear market that starts to report is no rise.

    The median market speaks for all. None, if no series has a price near both days.
    """
    markets: dict[object, list[_Change]] = defaultdict(list)
    for run in runs:
        own = map(_Price, run.days, run.prices)
        seen = sorted(each for each in own if earliest_needed(first) <= each.day <= last)
        if change := _change(_without_slips(seen), first, last):
            markets[run.series.market, run.series.places].append(change)
    if not markets:
        return None
    growth = median(median(each.growth for each in changes) for changes in markets.values())
    percent = round(100 * expm1(growth), 1)
    changes = [change for each in markets.values() for change in each]
    return PriceMove(
        first=min(change.first for change in changes),
        last=max(change.last for change in changes),
        direction=_direction(percent),
        percent=percent,
        markets=len(markets),
    )


def _direction(percent: float) -> Movement:
    if abs(percent) < FLAT_PERCENT:
        return "flat"
    return "up" if percent > 0 else "down"


def _without_slips(seen: Sequence[_Price]) -> list[_Price]:
    def is_plausible(at: int) -> bool:
        near = [each.price for each in seen[max(at - 2, 0) : at + 3]]
        return len(near) < 3 or 1 / _SLIP < seen[at].price / median_low(near) < _SLIP

    return [each for at, each in enumerate(seen) if is_plausible(at)]


def _change(seen: Sequence[_Price], first: date, last: date) -> _Change | None:
    if len(seen) < 2:
        return None
    fresh = max(_FRESH, median_low(after.day - before.day for before, after in pairwise(seen)))
    halfway = first + (last - first) / 2
    start = [each for each in seen if first - fresh <= each.day <= first]
    if not start:  # The series begins, or resumes, a little later.
        start = [each for each in seen if first < each.day <= min(first + fresh, halfway)][:3]
    end = [each for each in seen if each.day > halfway and each.day >= last - fresh]
    if not (start and end):
        return None
    return _Change(start[-1].day, end[-1].day, log(_level(end) / _level(start)))


def _level(seen: Sequence[_Price]) -> float:
    """Of three days, one odd day is outvoted."""
    return median(each.price for each in seen[-3:]) if len(seen) >= 3 else seen[-1].price
