"""Puts an answer together from the evidence that the router chose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.inquiries import Answer, Status
from fieldnote.common.contracts.market_talk import (
    MarketRequest,
    MarketResult,
    MarketTurnQuestioned,
)
from fieldnote.common.contracts.prices import TrackRecord
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.contracts.research import ResearchRun
from fieldnote.common.vocabulary.markets import named
from fieldnote.explainer.market import beliefs, runs, track_record, watches, wording
from fieldnote.explainer.reply import Reply, paragraphs

ABILITIES = (
    "For any market, I can research the outlook, say what we believed and why that changed, "
    "score past calls, and keep watch. Try “Cotton outlook?”"
)
_EXAMPLES = ("onion prices", "cotton prices", "copper supply")
_MOST_OPTIONS = 5


@dataclass(frozen=True)
class Cited:
    """What a result's ids stand for."""

    beliefs: Mapping[UUID, Belief]
    run: ResearchRun | None = None
    """The result's own, or else that of its main belief."""
    record: TrackRecord | None = None
    subjects: Sequence[str] = ()
    """Those with calls, if the run found no source: its own may be one of them, mistyped."""


def belief_ids(result: MarketResult) -> tuple[UUID, ...]:
    """The main one first: the call that was asked about, or else the latest to turn a belief."""
    turned = [id_ for one in result.reversals[::-1] for id_ in (one.after_id, one.before_id)]
    ids = [*result.belief_ids, *turned] if result.record_id else [*turned, *result.belief_ids]
    return tuple(dict.fromkeys(ids))


def answer(request: MarketRequest, result: MarketResult, cited: Cited) -> Answer:
    if result.refusal:
        return _answer("failed", Reply(result.refusal), request)
    if result.run_id and cited.run:
        reply = runs.describe(cited.run, cited.subjects)
        ids = [belief.id for belief in runs.cited(cited.run)]
    else:
        reply = _reply(request, result, cited)
        ids = [*filter(None, [result.record_id]), *belief_ids(result)]
    reply = reply._replace(text=paragraphs(reply.text, wording.assumed(request)))
    return _answer("needs_clarification" if reply.asks else "answered", reply, request, ids)


def _reply(request: MarketRequest, result: MarketResult, cited: Cited) -> Reply:
    held = [cited.beliefs[id_] for id_ in result.belief_ids]
    turned = [(cited.beliefs[r.before_id], cited.beliefs[r.after_id]) for r in result.reversals]
    if cited.record:
        successor = turned[0][1] if turned else None
        return Reply(track_record.describe(cited.record, held[0] if held else None, successor))
    match request.task:
        case "watch" | "unwatch" | "watches":
            return watches.describe(request, result)
        case "decision":
            return Reply(track_record.noted(request, held[0] if held else None))
        case _ if not (held or turned):
            return beliefs.none_held(request)
        case "changes":
            return Reply(beliefs.changes(request, turned, held, result.unlisted))
        case _ if not held[0].source_ids:
            return Reply(beliefs.withdrawn(held[0]))
        case "why" if cited.run:
            return Reply(beliefs.reasons(held[0], cited.run))
        case "certainty" if cited.run:
            return Reply(beliefs.certainty(held[0], cited.run))
        case "sources":
            return Reply(beliefs.sources(held[0]))
    return Reply(beliefs.held(request, held, result.unlisted))


def question(event: MarketTurnQuestioned, standing: Sequence[Belief]) -> Answer:
    topic = event.request.topic
    match event.about:
        case "topic" if event.choices:
            reply = Reply("I take one market at a time. Which first?", event.choices)
        case "topic":
            mains = {belief.about.subject: belief for belief in standing[::-1]}.values()
            latest = sorted(mains, key=lambda belief: belief.learned_at, reverse=True)
            known = tuple(named(belief.about) for belief in latest)
            text = "Which market do you mean? You can name any."
            reply = Reply(text, known[:_MOST_OPTIONS] or _EXAMPLES)
        case "dates":
            text = f"I cannot read “{event.mention}” as a date that has passed. Which do you mean?"
            reply = Reply(text, ("today", "last week", "last month"))
        case "intent":
            options = (f"Research {topic}", f"What do we know about {topic}?") if topic else ()
            reply = Reply(f"I am not sure what you are asking. {ABILITIES}", options)
    return _answer("needs_clarification", reply, event.request)


def _answer(
    status: Status, reply: Reply, request: MarketRequest, evidence_ids: Sequence[UUID] = ()
) -> Answer:
    start, end = request.times.start, request.times.end
    reading = Interpretation(
        assistant="markets",
        task=request.task,
        topic=request.topic or None,
        dates=tuple(filter(None, (start and start.first, end and end.last))),
    )
    return Answer(
        status=status,
        text=reply.text,
        options=reply.options,
        interpretation=reading,
        evidence_ids=tuple(evidence_ids),
    )
