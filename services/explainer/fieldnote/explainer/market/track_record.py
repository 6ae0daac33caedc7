"""How one call has fared, and how calls like it have."""

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.prices import ScoredCall, TrackRecord
from fieldnote.explainer import figures
from fieldnote.explainer.market import beliefs, wording
from fieldnote.explainer.reply import paragraph, paragraphs

_FEW = 20
"""Scored calls. With fewer, a hit rate says little."""


def describe(record: TrackRecord, call: Belief | None, successor: Belief | None) -> str:
    fate = _fate(record, call) if call else ""
    return paragraphs(fate, beliefs.reversal(successor) if successor else "", _tally(record))


def _fate(record: TrackRecord, call: Belief) -> str:
    made = (
        f"The call of {wording.day(call.confirmed_on)} was that {wording.claim(call, past=True)}."
    )
    stands = "We still hold it." if call.held_until is None and call.source_ids else ""
    scored = next((one for one in record.calls if one.call_id == call.id), None)
    if scored is None:
        return paragraph(made, "It is not among the calls that the record lists.", stands)
    if scored.outcome is None:
        waiting = "There are no later prices or reports to score it by."
        return paragraph("It is too early to say.", made, waiting, stands)
    verdict = "Yes." if scored.outcome == scored.direction else "No."
    return paragraph(verdict, made, _afterwards(scored), stands)


def _afterwards(scored: ScoredCall) -> str:
    if move := scored.move:
        verb = "rose" if move.percent > 0 else "fell"
        change = f"{verb} {figures.percent(round(abs(move.percent), 1))}"
        span = f"From {wording.day(move.first)} to {wording.day(move.last)}"
        level = ", which counts as steady" if move.direction == "flat" else ""
        markets = figures.count(move.markets, "markets")
        return f"{span}, prices {change if move.percent else 'did not move'} in {markets}{level}."
    moving = wording.MOVING[scored.outcome or "flat"]
    return f"Later reports said {moving}; there is no price series to check them by."


def _tally(record: TrackRecord) -> str:
    about = f" on {record.topic}" if record.topic else ""
    pending = f"Not yet scored: {figures.count(record.pending, 'calls')}." if record.pending else ""
    if not record.scored:
        advice = "Add later prices with `fieldnote prices add`." if pending else ""
        return paragraph(f"No call{about} has been scored yet.", pending, advice)
    return paragraph(
        f"Track record{about}: {record.right} of {figures.count(record.scored, 'scored calls')}",
        f"came true within {record.horizon_days} days.",
        f"Always saying “no change” would have got {record.no_change_right}.",
        pending,
        "That is too small a sample to lean on." if record.scored < _FEW else "",
    )
