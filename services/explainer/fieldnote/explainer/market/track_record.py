"""How one call has fared, and how calls like it have."""

from datetime import date

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.market_talk import MarketRequest
from fieldnote.common.contracts.prices import ScoredCall, TrackRecord
from fieldnote.common.contracts.sources import Movement
from fieldnote.common.vocabulary.days import dated
from fieldnote.common.vocabulary.markets import moving, named
from fieldnote.explainer import figures
from fieldnote.explainer.market import beliefs, wording
from fieldnote.explainer.reply import listed, paragraph, paragraphs

_MOST_LISTED = 3
_FEW = 20
"""Scored calls. With fewer, a hit rate says little."""


def describe(record: TrackRecord, call: Belief | None, successor: Belief | None) -> str:
    fate = _fate(record, call) if call else ""
    others = [one for one in record.calls if one.outcome and not (call and _scores(one, call))]
    heading = "The latest others:" if call else "The latest:"
    latest = listed(heading, map(_line, others[:_MOST_LISTED])) if others else ""
    return paragraphs(
        fate, beliefs.reversal(successor) if successor else "", _tally(record), latest
    )


def _scores(scored: ScoredCall, call: Belief) -> bool:
    return call.id in (scored.call_id, *scored.same_day_ids)


def _line(scored: ScoredCall) -> str:
    verdict = "right" if scored.outcome == scored.direction else "wrong"
    called = f"{dated(scored.called_on)}, {named(scored.about)} {moving(scored.direction)}"
    return f"{called}: {verdict}, by later {'prices' if scored.move else 'reports'}."


def noted(request: MarketRequest, call: Belief | None) -> str:
    if call is None:
        return f"There is no call on {request.topic} to note that against, so it is not saved."
    against = _named(call, call.confirmed_on)
    return f"Noted against {against}. Other staff can read the note in that run's report."


def _fate(record: TrackRecord, call: Belief) -> str:
    if not call.source_ids:
        return beliefs.withdrawn(call)
    scored = next((one for one in record.calls if _scores(one, call)), None)
    made = f"That was {_named(call, scored.called_on if scored else call.confirmed_on)}."
    stands = "We still hold it." if call.held_until is None else ""
    if scored is None:
        return paragraph(made, "It is not among the calls that the record lists.", stands)
    outcome = scored.outcome or scored.so_far
    if outcome is None:
        waiting = "There are no later prices or reports to score it by."
        return paragraph("I cannot tell yet.", made, waiting, stands)
    verdict = "yes" if outcome == scored.direction else "no"
    verdict = wording.sentence(verdict if scored.outcome else f"so far, {verdict}")
    return paragraph(verdict, made, _afterwards(scored, outcome), stands)


def _named(call: Belief, day: date) -> str:
    return f"the call of {dated(day)}, that {wording.claim(call, past=True)}"


def _afterwards(scored: ScoredCall, outcome: Movement) -> str:
    if move := scored.move:
        verb = "rose" if move.percent > 0 else "fell"
        change = f"{verb} {figures.percent(round(abs(move.percent), 1))}"
        span = f"From {dated(move.first)} to {dated(move.last)}"
        level = ", which counts as steady" if move.direction == "flat" else ""
        markets = figures.count(move.markets, "markets")
        return f"{span}, prices {change if move.percent else 'did not move'} in {markets}{level}."
    return f"Later reports said {moving(outcome)}; no price series covers it."


def _tally(record: TrackRecord) -> str:
    about = f" on {record.topic}" if record.topic else ""
    pending = f"Not yet scored: {figures.count(record.pending, 'calls')}." if record.pending else ""
    if not record.scored:
        advice = "Add later prices with `fieldnote prices add`." if pending else ""
        return paragraph(f"No call{about} has been scored yet.", pending, advice)
    return paragraph(
        f"Track record{about}: {record.right} of {figures.count(record.scored, 'scored calls')}",
        f"proved right, by the next {record.horizon_days} days or, failing that, by later news.",
        f"Always saying “no change” would have got {record.no_change_right}.",
        pending,
        "That is too small a sample to lean on." if record.scored < _FEW else "",
    )
