"""Research runs. All staff see all of them, however they were asked for."""

from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Depends, Response
from pydantic import Field
from sqlalchemy import exists, select

from fieldnote.common.contracts.belief_views import runs
from fieldnote.common.contracts.beliefs import DescribeBeliefs
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.price_views import decisions
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import (
    Budget,
    DescribeRun,
    RequestResearch,
    ResearchRequest,
    Side,
)
from fieldnote.gateway.http.backlog import check_room_for_job
from fieldnote.gateway.http.bodies import Body, Day, Name, Sentence
from fieldnote.gateway.http.caller import Caller, Staff, staff_only
from fieldnote.gateway.http.markets.beliefs import publish_belief
from fieldnote.gateway.http.markets.report import write_report
from fieldnote.gateway.http.markets.runs import ListedResearch, Research, list_run, publish_results
from fieldnote.gateway.http.paging import MOST_ASKED, Page, Pager
from fieldnote.gateway.http.waiting import PENDING, Inquiries, InquiryRow, Wait
from fieldnote.gateway.tables import inquiries


class NewResearch(Body):
    topic: Name
    as_of: Day = Field(None, description="Use only sources published by then.")
    budget: Budget | None = Field(None, description="Default: low.")
    side: Side | None = Field(None, description="Whom to advise. Default: both.")
    urls: Annotated[tuple[Sentence, ...], Field(max_length=20)] = ()
    stored_only: bool = Field(False, description="Ask no search engine, feed or price service.")


async def _present(caller: Caller, row: InquiryRow) -> Research:
    async with caller.platform.database.connect() as db:
        has_gathered = await db.scalar(select(runs.c.id).filter_by(id=row.id))
    run = await caller.platform.bus.ask(DescribeRun(run_id=row.id)) if has_gathered else None
    answer: Answer = row.answer or PENDING
    is_private = row.conversation_id is not None and row.user_id != caller.user.id
    # An answer that cites a belief quotes its sources, which may have been removed since.
    is_retold = is_private or bool(answer.evidence_ids)
    retold = "\n\n".join(filter(None, (run.recommendation, run.criticism))) if run else ""
    return Research(
        **dict(list_run(row, run)),
        **(publish_results(run) if run else {}),
        text=retold if is_retold else answer.text,
        interpretation=None if is_private else answer.interpretation,
    )


_IS_RUN = inquiries.c.research.is_not(None) | exists().where(runs.c.id == inquiries.c.id)
research = Inquiries("run", "research", _IS_RUN, Research, _present, shared=True)
router = APIRouter(tags=["research"], dependencies=[Depends(staff_only)])
router.include_router(research.router)


@router.post(
    "/research", status_code=201, response_model=Research, responses={202: {"model": Research}}
)
async def run_research(body: NewResearch, caller: Staff, wait: Wait, response: Response) -> Any:
    request = ResearchRequest(**body.model_dump(exclude_none=True))
    await check_room_for_job(caller)
    asked = await caller.send(RequestResearch(inquiry=caller.inquiry(), request=request), body)
    return await research.created(caller, asked.inquiry.id, wait, response)


@router.get("/research")
async def list_research(pager: Pager) -> Page[ListedResearch]:
    every = (
        select(inquiries, runs.c.brief, runs.c.conclusion)
        .outerjoin(runs, runs.c.id == inquiries.c.id)
        .where(inquiries.c.research.is_not(None) | runs.c.id.is_not(None))
    )
    rows, cursor = await pager.read(every, inquiries.c.asked_at)
    return Page(items=[list_run(row, row) for row in rows], next=cursor)


class MarkdownResponse(Response):
    media_type = "text/markdown"


@router.get("/research/{run_id}/report.md", response_class=MarkdownResponse)
async def get_report(run_id: UUID, caller: Staff) -> str:
    """The run and its audit trail, to forward."""
    run: Research = await research.read(caller, run_id)
    if run.finding is None:
        state = "is still running" if run.status == "pending" else "failed"
        raise Refusal(f"Run {run_id} {state}, so it has no report.", "conflict")
    recalled_ids = run.steps.insight.recalled[:MOST_ASKED] if run.steps.insight else ()
    recalled = await caller.platform.bus.ask(DescribeBeliefs(ids=recalled_ids))
    noted = select(decisions.c.decision).order_by(decisions.c.noted_at)
    noted = noted.where(decisions.c.belief_id.in_([belief.id for belief in run.beliefs]))
    async with caller.platform.database.connect() as db:
        notes = list(await db.scalars(noted))
    return write_report(run, [publish_belief(belief) for belief in recalled.items], notes)
