"""Which days to search, to look at and to keep."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import chain, count, pairwise

from fieldnote.common.contracts.finding import COMPOSITE_DAYS, MOST_FILLERS
from fieldnote.common.contracts.requests import Period
from fieldnote.common.vocabulary.seasons import SAME_SEASON_DAYS
from fieldnote.imagery.finding.glances import Glance, Overpass

_WIDEST_STEP_DAYS = 1461
_YEAR = timedelta(days=365)
_DAY = timedelta(days=1)
_MONTH_DAYS = 30
_LEAST_GAIN = 0.03


def rings(period: Period, near: date) -> Iterator[list[Period]]:
    """The period in parts ever further from a day in it, so that a search can stop early."""
    reaches = chain((SAME_SEASON_DAYS, 183, 365), count(730, _WIDEST_STEP_DAYS))
    first, last = near + _DAY, near
    for reach in map(timedelta, reaches):
        start, end = max(period.first, near - reach), min(period.last, near + reach)
        sides = [(start, end)] if first > last else [(start, first - _DAY), (last + _DAY, end)]
        yield [Period(first=one, last=other) for one, other in sides if one <= other]
        first, last = start, end
        if (first, last) == (period.first, period.last):
            return


def years(period: Period) -> list[Period]:
    starts = (period.first + n * _YEAR for n in range((period.last - period.first) // _YEAR + 1))
    return [Period(first=day, last=min(day + _YEAR - _DAY, period.last)) for day in starts]


def by_promise(overpasses: Sequence[Overpass], near: date) -> list[Overpass]:
    """A tile that is half cloud is as well worth a look as a clear one a month further off."""
    return sorted(overpasses, key=lambda each: _months(each.day, near) + 2 * (1 - each.promise))


def by_merit(glances: Sequence[Glance], near: date) -> list[Glance]:
    """A tenth of the region hidden costs as much as lying a month further off."""
    return sorted(glances, key=lambda each: _months(each.day, near) + 10 * (1 - each.hope))


def runs(overpasses: Sequence[Overpass], most: int) -> list[Sequence[Overpass]]:
    """At most that many groups of neighbours in time, each of which is to give one scene."""
    days = sorted({overpass.day for overpass in overpasses})
    groups = min(most, len(days))
    cuts = pairwise([*(days[len(days) * n // groups] for n in range(groups)), date.max])
    return [[each for each in overpasses if start <= each.day < end] for start, end in cuts]


def are_near(one: date, other: date) -> bool:
    return 0 < abs((one - other).days) <= COMPOSITE_DAYS


def fill(lead: Glance, others: Sequence[Glance]) -> tuple[list[Glance], float]:
    """It and the few nearby days that show most of its gaps, and the share that they show."""
    alike = [each for each in others if are_near(each.day, lead.day) and _alike(each, lead)]
    chosen, clear = [lead], lead.clear
    while alike and len(chosen) <= MOST_FILLERS:
        gains = {each: float((each.clear & ~clear).mean()) for each in alike}
        best = max(gains, key=gains.__getitem__)
        if gains[best] < _LEAST_GAIN:
            break
        chosen.append(best)
        clear = clear | best.clear
    return chosen, float(clear.mean())


def _alike(one: Glance, other: Glance) -> bool:
    return len({(item.collection, item.product.sensor) for item in (*one.items, *other.items)}) == 1


def _months(one: date, other: date) -> float:
    return abs((one - other).days) / _MONTH_DAYS
