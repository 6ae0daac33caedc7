"""Decides what a run found, against the calls that stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

from fieldnote.analyst.beliefs.voices import Stories
from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall, Vote
from fieldnote.common.contracts.research import Challenge, Conclusion, Finding


@dataclass(frozen=True)
class _Outcome:
    finding: Finding
    before: MarketCall | None
    made: MarketCall | None = None

    @property
    def standing(self) -> MarketCall | None:
        return self.made or self.before


def conclude(
    drafts: Sequence[MarketCall],
    challenges: Sequence[Challenge],
    standing: Mapping[BeliefKey, MarketCall],
    stories: Stories,
) -> tuple[list[MarketCall], Conclusion]:
    """The calls to store, and the finding: that of the first measure of which there is news.

    That measure's belief comes before the price's only if the news is against it.
    """
    outcomes = [
        _judge(criticised(draft, challenges), standing.get(draft.about), stories)
        for draft in drafts
    ]
    if not outcomes:
        return [], Conclusion(finding="insufficient")
    main = min(outcomes, key=lambda outcome: (not outcome.standing, outcome.finding == "duplicate"))
    if main.finding in ("contradicted", "insufficient"):
        outcomes.sort(key=lambda outcome: outcome is not main)
    overturned = main.before if main.finding == "contradicted" else None
    return [outcome.made for outcome in outcomes if outcome.made], Conclusion(
        finding=main.finding,
        belief_ids=tuple(outcome.standing.id for outcome in outcomes if outcome.standing),
        overturned_id=overturned.id if overturned else None,
        changed=any(outcome.finding in ("new", "contradicted") for outcome in outcomes),
    )


def criticised(draft: MarketCall, challenges: Sequence[Challenge]) -> MarketCall:
    """Its confidence is nought if it was rejected."""
    factor = prod(each.factor for each in challenges if each.call_id == draft.id)
    confidence = max(round(draft.confidence * factor, 3), 0.001) if factor else 0
    return draft.model_copy(update={"confidence": confidence})


def _judge(call: MarketCall, before: MarketCall | None, stories: Stories) -> _Outcome:
    if not before:
        return _Outcome("new", None, call) if call.confidence else _Outcome("insufficient", None)
    news, turns = _only_in(call, before, stories), call.direction != before.direction
    # A slow run may end after one that began later, and that had later sources.
    overtaken = any(vote.published_on > call.held_on for vote in _only_in(before, call, stories))
    # Only the votes of a removed source are dropped, and not its signals' ids.
    lost_support = len(before.votes) < len(before.supporting) + len(before.opposing)
    if overtaken or not (news or (turns and lost_support)):
        return _Outcome("duplicate", before)
    if not call.confidence:
        return _Outcome("insufficient", before)
    # If its newest source has been removed, what stands is dated later than its successor.
    call = call.model_copy(update={"held_on": max(call.held_on, before.held_on)})
    if turns:
        return _Outcome("contradicted", before, call)
    if sum(map(call.signed, news)) > 0:
        return _Outcome("reinforced", before, call)
    weakened = call.model_copy(update={"confidence": min(call.confidence, before.confidence)})
    return _Outcome("insufficient", before, weakened)


def _only_in(call: MarketCall, other: MarketCall, stories: Stories) -> list[Vote]:
    """The votes of stories that the other call did not hear."""
    heard = {(stories.get(v.source_id, v.source_id), v.direction) for v in other.votes}
    return [
        v for v in call.votes if (stories.get(v.source_id, v.source_id), v.direction) not in heard
    ]
