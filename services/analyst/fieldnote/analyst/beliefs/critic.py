"""The critic's rules. None quotes a source, so what they say outlives a source's removal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from fieldnote.analyst.beliefs.markets import pressure
from fieldnote.analyst.beliefs.voices import publisher_of
from fieldnote.analyst.beliefs.wording import counted
from fieldnote.analyst.naming.places import lies_in
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.prices import PriceMove
from fieldnote.common.contracts.research import Challenge, ProviderReport
from fieldnote.common.contracts.sources import Citation
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.markets import measure_of, moving, named

PRICES_COMPARED = timedelta(days=7)
LATEST_PRICES = "latest_prices"
"""The rule whose challenge takes the place of the advice."""

_RECENT = timedelta(days=30)
_FRESH = timedelta(days=14)
_STALE = timedelta(days=120)
_CLEAR_MOVE_PERCENT, _SHARP_MOVE_PERCENT = 5, 10
_REJECTED, _GRAVE, _SERIOUS, _MILD, _SLIGHT, _NOTED = 0, 0.6, 0.8, 0.9, 0.95, 1


@dataclass(frozen=True)
class Case:
    """A draft, and all that Postgres holds against which to try it."""

    call: MarketCall
    support: Sequence[Citation]
    providers: Sequence[ProviderReport] = ()
    before: MarketCall | None = None
    """What stands for its key."""
    related: Sequence[MarketCall] = ()
    """The latest calls on its market's other measures."""
    suspects: Sequence[MarketCall] = ()
    """Earlier calls that reflection raised."""
    prices: PriceMove | None = None
    """In the week up to its newest source."""
    latest_prices: PriceMove | None = None
    """In the week up to the day of its run."""

    def objects(
        self,
        rule: str,
        factor: float,
        text: str,
        signal_ids: Iterable[UUID] = (),
        earlier: Iterable[MarketCall] = (),
    ) -> Challenge:
        return Challenge(
            call_id=self.call.id,
            rule=rule,
            text=text,
            factor=factor,
            signal_ids=tuple(signal_ids),
            earlier_call_ids=tuple(call.id for call in earlier),
        )


def thin_sourcing(case: Case) -> Challenge | None:
    if len(case.support) > 1:
        return None
    return case.objects("thin", _MILD, "The sourcing is thin: a single independent source.")


def one_sided(case: Case) -> Challenge | None:
    if len(case.support) < 2 or len({publisher_of(each.source) for each in case.support}) > 1:
        return None
    return case.objects("one_sided", _MILD, "The sourcing is one-sided: all from one publisher.")


def forecasts_only(case: Case) -> Challenge | None:
    if case.call.about.period or not all(each.signal.forecast for each in case.support):
        return None
    return case.objects("forecasts", _MILD, "It rests on forecasts: no source reports it yet.")


def dissent(case: Case) -> Challenge | None:
    """The weighing has already lowered the confidence for it."""
    if not (opposing := case.call.opposing):
        return None
    text = f"It is disputed by {counted(len(opposing), 'recent source')}."
    return case.objects("dissent", _NOTED, text, opposing)


def recency_bias(case: Case) -> Challenge | None:
    """The latest few are not always the start of something."""
    call = case.call
    against = {
        vote.source_id
        for vote in (*call.votes, *(case.before.votes if case.before else ()))
        if vote.direction != call.direction and call.held_on - vote.published_on <= _RECENT
    }
    if len(against) <= len(case.support):
        return None
    text = (
        f"There may be recency bias: the latest {counted(len(case.support), 'source')}"
        f" outweighed {len(against)} of the past month that said otherwise."
    )
    return case.objects("recency", _MILD, text)


def stale_data(case: Case) -> Challenge | None:
    age = case.call.as_of - case.call.held_on
    if age <= _FRESH:
        return None
    factor = _SLIGHT - (_SLIGHT - _GRAVE) * min((age - _FRESH) / (_STALE - _FRESH), 1)
    text = f"The data is stale: the newest source is {age.days:,} days old."
    return case.objects("stale", round(factor, 2), text)


def undated_sources(case: Case) -> Challenge | None:
    if any(each.source.dated for each in case.support):
        return None
    return case.objects("undated", _SERIOUS, "No source bears a date, so the news may be old.")


def missing_providers(case: Case) -> Challenge | None:
    if not (missing := [f"“{each.name}”" for each in case.providers if each.problem]):
        return None
    return case.objects(
        "gap",
        _SLIGHT,
        f"There is a gap in the sources, as {', '.join(missing)} could not be reached or read.",
    )


def against_prices(case: Case) -> Challenge | None:
    call, move = case.call, case.prices
    if call.about.measure != "price":
        return None
    if not move:
        return case.objects("no_prices", _NOTED, "No price series is stored to check it against.")
    if move.direction == call.direction:
        return None
    opposed = "flat" not in (move.direction, call.direction)
    refuted = opposed and abs(move.percent) >= _SHARP_MOVE_PERCENT and len(case.support) == 1
    text = (
        f"It conflicts with prices, which moved {move.percent:+.0f}%"
        f" from {dated(move.first)} to {dated(move.last)}."
    )
    return case.objects("prices", _REJECTED if refuted else _GRAVE if opposed else _MILD, text)


def against_latest_prices(case: Case) -> Challenge | None:
    """Prices turn before the papers say so. The call is dated earlier, so it is not lowered."""
    move = case.latest_prices
    if not move or move.direction == case.call.direction or abs(move.percent) < _CLEAR_MOVE_PERCENT:
        return None
    text = (
        f"Do not act on this call for now: prices moved {move.percent:+.0f}%"
        f" in the week to {dated(move.last)}."
    )
    return case.objects(LATEST_PRICES, _NOTED, text)


def against_earlier_call(case: Case) -> Challenge | None:
    """Markets do turn, but a quick turn is more often noise."""
    call, before = case.call, case.before
    if not before or before.direction == call.direction:
        return None
    factor = _MILD if call.held_on - before.held_on <= _RECENT else _NOTED
    text = (
        f"It contradicts the earlier call of {dated(before.held_on)},"
        f" which was {moving(before.direction)}."
    )
    return case.objects("reversal", factor, text, earlier=[before])


def against_related_measures(case: Case) -> Challenge | None:
    call = case.call
    own = pressure(call.about.measure, call.direction)
    opposed = [
        other
        for other in case.related
        if own * pressure(other.about.measure, other.direction) < 0
        and abs(call.held_on - other.held_on) <= _FRESH
    ]
    if not opposed:
        return None
    listed = ", ".join(f"{moving(other.direction)} {measure_of(other.about)}" for other in opposed)
    return case.objects("related", _SLIGHT, f"It sits badly with {listed}.")


def confirmed_by_reflection(case: Case) -> Challenge | None:
    """Memory only raises suspects. Their keys, directions and dates are Postgres's."""
    call = case.call
    confirmed = [
        other
        for other in case.suspects
        if _overlap(call.about, other.about)
        and other.direction != call.direction
        and timedelta() <= call.held_on - other.held_on <= _RECENT
    ]
    if not confirmed:
        return None
    latest = max(confirmed, key=lambda other: other.held_on)
    text = (
        f"Reflection found a conflict with {counted(len(confirmed), 'call')} of the past month:"
        f" {moving(latest.direction)} {named(latest.about)}, on {dated(latest.held_on)}."
    )
    return case.objects("reflection", _SLIGHT, text, earlier=confirmed)


def _overlap(one: BeliefKey, other: BeliefKey) -> bool:
    if (one.subject, one.measure, one.period) != (other.subject, other.measure, other.period):
        return False
    here, there = one.place, other.place
    return not here or not there or lies_in(here, there) or lies_in(there, here)


RULES = (
    against_prices,
    against_latest_prices,
    against_earlier_call,
    confirmed_by_reflection,
    thin_sourcing,
    one_sided,
    forecasts_only,
    dissent,
    recency_bias,
    stale_data,
    undated_sources,
    against_related_measures,
    missing_providers,
)


def challenge(case: Case) -> list[Challenge]:
    """The gravest first."""
    return sorted(filter(None, (rule(case) for rule in RULES)), key=lambda each: each.factor)
