"""What the critic made of a run, in sentences."""

from collections.abc import Sequence

from fieldnote.analyst.beliefs.critic import LATEST_PRICES
from fieldnote.analyst.beliefs.findings import criticised
from fieldnote.analyst.beliefs.wording import counted
from fieldnote.common.contracts.beliefs import Belief, MarketCall
from fieldnote.common.contracts.research import Challenge, ResearchRun
from fieldnote.common.vocabulary.markets import moving, named


def criticism(run: ResearchRun, beliefs: Sequence[Belief]) -> str:
    """Of the call that gave the finding. The challenges to the others are in the run's critique."""
    drafts = run.insight.calls if run.insight else ()
    if not drafts:
        problems = (f"{p.name}: {p.problem}" for p in run.gathering.providers if p.problem)
        return " ".join([_why_no_call(run), *problems])
    made = [belief for belief in beliefs if belief.run_id == run.id]
    main = next(iter(made or beliefs), None)
    draft = next((call for call in drafts if main and call.about == main.about), drafts[0])
    challenges = (
        [c for c in run.critique.challenges if c.call_id == draft.id] if run.critique else []
    )
    return " ".join([_verdict(run, draft, challenges, main), *(each.text for each in challenges)])


def caution(run: ResearchRun, belief: Belief) -> str | None:
    """What the critic said, if the latest prices go against this belief."""
    if not run.insight or not run.critique:
        return None
    held = belief.about, belief.direction
    drafts = {call.id for call in run.insight.calls if (call.about, call.direction) == held}
    raised = (each for each in run.critique.challenges if each.call_id in drafts)
    return next((each.text for each in raised if each.rule == LATEST_PRICES), None)


def _why_no_call(run: ResearchRun) -> str:
    if run.citations:
        return "There is too little to say: the sources are evenly split, or speak of other times."
    if found := len(run.gathering.source_ids):
        return f"There is too little to say: {counted(found, 'source')} gave no sign of a move."
    return "There is too little to say: no source on this topic was found."


def _verdict(
    run: ResearchRun, draft: MarketCall, challenges: Sequence[Challenge], main: Belief | None
) -> str:
    finding = run.conclusion.finding if run.conclusion else None
    confidence = criticised(draft, challenges).confidence
    if finding == "duplicate":
        return "No new independent source counts, so the belief and its confidence are unchanged."
    if not confidence:
        return f"The critic rejected a call of {moving(draft.direction)} {named(draft.about)}."
    if not main:
        return "The call was withdrawn, because sources that it rested on have been removed."
    if finding == "insufficient":
        return "New sources disagree, but are too few to turn the belief. It stands, weakened."
    if confidence == draft.confidence:
        return f"The critic passed the call on {named(draft.about)}."
    return (
        f"The critic passed the call on {named(draft.about)},"
        f" and lowered its confidence from {draft.confidence:.0%} to {confidence:.0%}."
    )
