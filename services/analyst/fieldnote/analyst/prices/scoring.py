"""The rules of the track record. They do no I/O."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from uuid import UUID, uuid5

from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall
from fieldnote.common.contracts.prices import ScoredCall, TrackRecord

HORIZON = timedelta(days=14)
MOST_SCORED = 1000

_LATER_ENDS = tuple(timedelta(days=days) for days in (35, 60, 90))
"""For markets that are quoted or reported less often than the horizon."""
_MOST_LISTED = 100
_RECORDS = UUID("4a8f03d6-7be1-4d52-b9c8-21e6f5a07c93")


def called_on(call: MarketCall) -> date:
    """A call on sources older than the horizon is a call about their time, not about today."""
    return call.as_of if call.as_of - call.held_on <= HORIZON else call.held_on


def calls_to_score(calls: Iterable[MarketCall], as_of: date) -> list[ScoredCall]:
    """Given oldest first, and returned newest first. A day's last call of a key stands for all."""
    days: dict[tuple[date, BeliefKey], list[MarketCall]] = defaultdict(list)
    for call in calls:
        if called_on(call) <= as_of:
            days[called_on(call), call.about].append(call)
    unscored = [
        ScoredCall(
            call_id=last.id,
            about=about,
            direction=last.direction,
            confidence=last.confidence,
            called_on=day,
            same_day_ids=tuple(call.id for call in earlier[-_MOST_LISTED:]),
        )
        for (day, about), (*earlier, last) in days.items()
    ]
    return sorted(unscored, key=lambda call: call.called_on)[::-1][:MOST_SCORED]


def window_ends(day: date, as_of: date) -> list[date]:
    """The days up to which a call is checked, until one tells. None lies after `as_of`."""
    ends = (day + min(span, as_of - day) for span in (HORIZON, *_LATER_ENDS))
    return sorted({end for end in ends if end > day})


def is_ripe(day: date, as_of: date) -> bool:
    return as_of - day >= HORIZON


def tally(calls: Sequence[ScoredCall], topic: str | None, as_of: date) -> TrackRecord:
    scored = [call for call in calls if call.outcome]
    record = TrackRecord(
        id=_RECORDS,
        topic=topic,
        as_of=as_of,
        horizon_days=HORIZON.days,
        scored=len(scored),
        right=sum(call.outcome == call.direction for call in scored),
        no_change_right=sum(call.outcome == "flat" for call in scored),
        pending=len(calls) - len(scored),
        calls=tuple(calls[:_MOST_LISTED]),
    )
    return record.model_copy(update={"id": uuid5(_RECORDS, record.model_dump_json())})
