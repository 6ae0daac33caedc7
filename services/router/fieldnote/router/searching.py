"""Which searches each kind of request needs. None is made for a time that stored scenes show."""

from collections.abc import Sequence
from datetime import date, timedelta

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.requests import Period
from fieldnote.common.vocabulary.analyses import is_flood
from fieldnote.common.vocabulary.seasons import SAME_LEAF_DAYS, same_season
from fieldnote.router import choice, timing
from fieldnote.router.costs import throughout
from fieldnote.router.series import span_of
from fieldnote.router.supply import Supply, is_enough
from fieldnote.router.timing import Aim, within

_DAY, _YEAR = timedelta(days=1), timedelta(days=365)
_LATELY = timedelta(days=10)
_USUAL_SERIES, _LONGEST_SERIES = 3 * _YEAR, 12 * _YEAR
_SERIES_DATES, _FLOOD_DATES = 36, 6
_GAP_SHARE = {"upload": 1 / 2, "catalogue": 1 / 5}
"""Of a trend's span, that may pass with no scene."""


async def top_up(supply: Supply, earlier: Sequence[Scene]) -> None:
    """`earlier` are another turn's scenes, which lack a band or a part of the region."""
    analysis = supply.needs.analysis
    if analysis.analysis == "trend":
        await _series(supply)
    elif _uploads_answer(supply) or await _same_days(supply, earlier):
        return
    elif analysis.dates == 1:
        await _end(supply)
    elif is_flood(supply.request):
        await _flood(supply)
    elif throughout(supply.request):
        await _both_ends(supply)
    else:
        await _pair(supply)


def _uploads_answer(supply: Supply) -> bool:
    own = {c.scene.id: c for c in supply.candidates if c.scene.origin == "upload"}
    chosen = choice.choose(supply.request, supply.needs, list(own.values()))
    return bool(chosen) and all(is_enough(own[scene.id]) for scene in chosen)


async def _same_days(supply: Supply, earlier: Sequence[Scene]) -> bool:
    if len(earlier) < supply.needs.analysis.dates or any(s.origin == "upload" for s in earlier):
        return False
    days = [Period(first=scene.acquired, last=scene.acquired) for scene in earlier]
    for day in days:
        await supply.day_among([Aim(day, day.first)], needed=False)
    return all(map(supply.clear_in, days))


async def _end(supply: Supply) -> date | None:
    """The day of a state, or the later day of a change."""
    request, today = supply.request, _today(supply)
    first = request.start.first + _DAY if request.start else date.min
    if not (period := within(request.end, today)) or first > period.last:
        return None
    period = within(period, today, first) or period
    if request.oldest and supply.needs.analysis.dates == 1:
        return await _outermost(supply, Aim(period, period.first))
    if request.end is None:
        return await _outermost(supply, Aim(period, today))
    _, south, _, north = supply.region.bounds
    return await supply.day_among([Aim(period, timing.typical_day(period, (south + north) / 2))])


async def _outermost(supply: Supply, aim: Aim) -> date | None:
    """The latest or the oldest. What was fetched for some other question is seldom that."""
    clear = supply.clear_in(aim.period)
    if not any(c.scene.origin == "upload" or abs(c.day - aim.near) <= _LATELY for c in clear):
        found, shortfall = await supply.find(aim.period, near=aim.near, with_fillers=True)
        clear = supply.clear_in(aim.period) or found
        supply.note(None if clear else shortfall)
    return min((c.day for c in clear), key=lambda day: abs(day - aim.near), default=None)


async def _pair(supply: Supply) -> None:
    request = supply.request
    if not (end := await _end(supply)) or not (before := within(request.start, end - _DAY)):
        return
    if request.oldest:
        start = await _outermost(supply, Aim(before, before.first))
    else:
        otherwise = Aim(before, timing.nearest(before, end - _YEAR))
        start = await supply.day_among([*timing.same_seasons(end, before), otherwise])
    if start and not same_season(start, end) and (after := within(request.end, _today(supply))):
        # The end may have a clear day in the start's season.
        near_end = within(after, end + _YEAR, max(end - _YEAR, start + _DAY))
        aims = timing.same_seasons(start, near_end)[-1:] if near_end else []
        end = await supply.day_among(aims, needed=False) or end
    if start and supply.needs.analysis.further_dates:
        await _confirming(supply, end)


async def _confirming(supply: Supply, end: date) -> None:
    """A later day in the same leaf, beyond the period from which the end is chosen."""
    first = (supply.request.end.last if supply.request.end else end) + _DAY
    if later := within(None, min(end + _YEAR + timedelta(SAME_LEAF_DAYS), _today(supply)), first):
        soon = within(later, end + timedelta(SAME_LEAF_DAYS))
        aims = [Aim(soon, soon.first)] if soon else []
        await supply.day_among([*aims, *timing.same_seasons(end, later)], needed=False)


async def _both_ends(supply: Supply) -> None:
    if period := within(supply.request.end, _today(supply)):
        half = timing.middle(period)
        await supply.day_among([Aim(Period(first=period.first, last=half), period.first)])
        if later := within(period, period.last, half + _DAY):
            await supply.day_among([Aim(later, period.last)])


async def _flood(supply: Supply) -> None:
    """Several days, of which the wettest is chosen later, and a clear one shortly before."""
    request = supply.request
    end: date | None
    if request.end and (period := within(request.end, _today(supply))):
        await _spread(supply, period, _FLOOD_DATES)
        end = min((c.day for c in supply.clear_in(period)), default=period.last)
    else:
        end = await _end(supply)
    if end and not throughout(request) and (before := within(request.start, end - _DAY)):
        recent = within(before, before.last, before.last - _YEAR / 4) or before
        await supply.day_among([Aim(recent, before.last), Aim(before, before.last)])


async def _series(supply: Supply) -> None:
    request = supply.request
    if not (span := within(span_of(request), _today(supply))):
        return
    uploads = [c for c in supply.candidates if c.scene.origin == "upload" and c.sight.clear]
    suffice = bool(choice.choose(request, supply.needs, uploads))
    if suffice and not (request.start and request.end and _is_patchy(supply, span, "upload")):
        return
    if not request.start:
        last = span.last if request.end else await _outermost(supply, Aim(span, span.last))
        if last is None:
            return
        span = within(span, last, last - _USUAL_SERIES) or span
    span = within(span, span.last, span.last - _LONGEST_SERIES) or span
    if _is_patchy(supply, span, "catalogue"):
        await _spread(supply, span, _SERIES_DATES)


def _is_patchy(supply: Supply, span: Period, origin: str) -> bool:
    days = [candidate.day for candidate in supply.clear_in(span)]
    return timing.longest_gap(days, span) > _GAP_SHARE[origin] * timing.length(span)


async def _spread(supply: Supply, period: Period, most: int) -> None:
    held = tuple(sorted({candidate.day for candidate in supply.clear_in(period)}))
    _, shortfall = await supply.find(period, most=most, held=held)
    supply.note(shortfall)


def _today(supply: Supply) -> date:
    return supply.platform.settings.today()
