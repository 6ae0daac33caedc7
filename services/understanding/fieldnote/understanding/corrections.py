"""Asks an earlier request again with one part replaced. No words are read, so none are misread."""

from dataclasses import replace

from fieldnote.common.contracts.focus import Timing, Wish
from fieldnote.common.contracts.inquiries import TurnQuestioned, TurnUnderstood
from fieldnote.common.contracts.requests import Clarification, Correction, Origin, Period
from fieldnote.understanding.dialogue import Decision, Turn, history_of, visited
from fieldnote.understanding.origins import marked, with_origins
from fieldnote.understanding.settling import settle

_TOO_OLD = "That answer has been overtaken by later ones. Correct the latest, or ask anew."
_REMOVED = "That region has been removed. Which do you mean?"


def correct(turn: Turn, correction: Correction) -> Decision:
    around, focus, history = turn.around, turn.around.focus, history_of(turn)
    visit = next((each for each in history.visits if each.inquiry_id == correction.turn_id), None)
    if visit is None:
        return _decline(turn, Clarification(about="no_context", detail=_TOO_OLD))
    earlier = visit.request.region
    region_id = correction.region_id or (earlier.id if earlier else None)
    region = around.gazetteer.regions.get(region_id) if region_id else None
    if region_id and region is None:
        return _decline(turn, Clarification(about="no_region", detail=_REMOVED))

    wish = Wish(
        region=region,
        region_source="conversation" if region else None,
        timings=_timings(correction),
        target=correction.target,
        # A loss of vegetation says nothing of which way the water went.
        direction="both" if correction.target else None,
    )
    settled = settle(wish, replace(history, visits=[visit]), around, turn.inquiry.id)
    if settled is None:
        return _decline(turn, Clarification(about="target"))
    parts = {"place": correction.region_id, "dates": correction.dates, "target": correction.target}
    corrected: dict[str, Origin] = {part: "correction" for part in parts if parts[part]}
    request = marked(with_origins(settled.request, wish, wish, [visit]), **corrected)
    kept = {"selection": around.selection, "unit": focus.unit}
    moved = visited(focus, settled.visits[0]).model_copy(update=kept)
    return moved, TurnUnderstood(inquiry=turn.inquiry, request=request)


def _timings(correction: Correction) -> tuple[Timing, ...]:
    match [Period(first=day, last=day) for day in correction.dates]:
        case [during]:
            return (Timing(during=during),)
        case [start, end]:
            return (Timing(start=start, end=end),)
    return ()


def _decline(turn: Turn, clarification: Clarification) -> Decision:
    return turn.around.focus, TurnQuestioned(inquiry=turn.inquiry, clarification=clarification)
