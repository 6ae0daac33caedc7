"""A run, as it is read."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.beliefs.fitting import as_many_as_fit
from fieldnote.analyst.beliefs.listing import describe_beliefs
from fieldnote.analyst.beliefs.tables import runs
from fieldnote.analyst.beliefs.verdicts import caution, criticism
from fieldnote.analyst.beliefs.wording import recommendation
from fieldnote.analyst.sources.store import load_cards, load_citations
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import ResearchRun

_BYTES_OF_CITATIONS = 400_000
_BYTES_OF_SOURCES = 200_000


async def describe_run(db: AsyncConnection, run_id: UUID) -> ResearchRun:
    """The sources and signals that had a say come first."""
    row = (await db.execute(select(runs).filter_by(id=run_id))).first()
    if not row:
        raise Refusal("There is no such run.", "not_found")
    run = ResearchRun.model_validate(row._mapping)
    votes = [vote for call in run.insight.calls for vote in call.votes] if run.insight else []
    extracted = run.extraction.signal_ids if run.extraction else ()
    signal_ids = list(dict.fromkeys([*(vote.signal_id for vote in votes), *extracted]))
    source_ids = list(dict.fromkeys([*(v.source_id for v in votes), *run.gathering.source_ids]))
    citations, sources = await load_citations(db, signal_ids), await load_cards(db, source_ids)
    if removed := set(source_ids) - {source.id for source in sources}:
        run = _less_removed(run, removed, {each.id for each in citations})
    shown = {
        "sources": as_many_as_fit(sources, _BYTES_OF_SOURCES),
        "citations": as_many_as_fit(citations, _BYTES_OF_CITATIONS),
    }
    return await _concluded(db, run.model_copy(update=shown))


async def _concluded(db: AsyncConnection, run: ResearchRun) -> ResearchRun:
    conclusion, insight = run.conclusion, run.insight
    if not conclusion or not insight:
        return run
    ids = [*conclusion.belief_ids, *filter(None, [conclusion.overturned_id])]
    described = {each.id: each for each in await describe_beliefs(db, ids) if each.source_ids}
    beliefs = [described[each] for each in conclusion.belief_ids if each in described]
    # The model wrote of the drafts, which the critic may have rejected.
    drafted = {(call.about, call.direction) for call in insight.calls}
    remark = insight.remark if {(b.about, b.direction) for b in beliefs} == drafted else None
    side = run.brief.request.side
    return run.model_copy(
        update={
            "beliefs": tuple(beliefs),
            "overturned": conclusion.overturned_id and described.get(conclusion.overturned_id),
            "recommendation": recommendation(beliefs, side, remark, caution(run, beliefs[0]))
            if beliefs
            else None,
            "criticism": criticism(run, beliefs),
        }
    )


def _less_removed(run: ResearchRun, removed: set[UUID], signals: set[UUID]) -> ResearchRun:
    """A model may have repeated anything that it was shown, so all of its words go."""

    def kept(signal_ids: Sequence[UUID]) -> tuple[UUID, ...]:
        return tuple(each for each in signal_ids if each in signals)

    source_ids = tuple(each for each in run.gathering.source_ids if each not in removed)
    parts: dict[str, object] = {
        "gathering": run.gathering.model_copy(update={"source_ids": source_ids})
    }
    if extraction := run.extraction:
        parts["extraction"] = extraction.model_copy(
            update={"signal_ids": kept(extraction.signal_ids)}
        )
    if insight := run.insight:
        calls = tuple(
            call.model_copy(
                update={
                    "votes": tuple(vote for vote in call.votes if vote.source_id not in removed),
                    "supporting": kept(call.supporting),
                    "opposing": kept(call.opposing),
                }
            )
            for call in insight.calls
        )
        parts["insight"] = insight.model_copy(update={"calls": calls, "remark": None})
    if critique := run.critique:
        challenges = tuple(
            each.model_copy(update={"signal_ids": kept(each.signal_ids)})
            for each in critique.challenges
            if each.rule != "model"
        )
        parts["critique"] = critique.model_copy(update={"challenges": challenges})
    return run.model_copy(update=parts)
