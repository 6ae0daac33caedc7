"""Which year a month without one means: the latest in which the record has something."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import date

from fieldnote.common.contracts.market_talk import Times
from fieldnote.common.contracts.requests import Period


def settle_year(times: Times, record: Sequence[Period], foremost: Sequence[Period] = ()) -> Times:
    """The times come in the latest year that they could mean, and only ever move back.

    Months that meet the `foremost` market's part of the record are preferred. If none meet the
    record, those that come nearest are taken.
    """
    record = [*record, *foremost]
    periods = [period for period in (times.start, times.end) if period]
    if not (times.yearless and periods and record):
        return times

    def distance(years: int) -> tuple[bool, int]:
        moved = [_back(period, years) for period in periods]
        misses = all(_gap(one, span) for one in moved for span in foremost)
        return misses, sum(min(_gap(one, span) for span in record) for one in moved)

    reach = max(periods[0].first.year - min(span.first.year for span in record) + 1, 0)
    years = min(range(reach + 1), key=distance)
    start, end = (period and _back(period, years) for period in (times.start, times.end))
    return times.model_copy(update={"start": start, "end": end})


def _gap(one: Period, other: Period) -> int:
    return max((one.first - other.last).days, (other.first - one.last).days, 0)


def _back(period: Period, years: int) -> Period:
    first = _years_before(period.first, years)
    return Period(first=first, last=max(first, _years_before(period.last, years)))


def _years_before(day: date, years: int) -> date:
    """The end of February stays the end of February."""
    year = max(day.year - years, 1)
    last_day = monthrange(year, day.month)[1]
    at_end = day.day == monthrange(day.year, day.month)[1]
    return date(year, day.month, last_day if at_end else min(day.day, last_day))
