"""Measurements asked for directly, with no words to understand."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select

from fieldnote.common.contracts.inquiries import Answer, RequestAnalysis
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.gateway.http.analysis_bodies import NewAnalysis
from fieldnote.gateway.http.analysis_requests import request_of
from fieldnote.gateway.http.backlog import check_room_for_job
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.cited import Citing, PublicEvidence
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes import rows
from fieldnote.gateway.http.waiting import Inquiries, InquiryRow, Outcome, Wait
from fieldnote.gateway.tables import inquiries


class Analysis(Outcome):
    evidence: PublicEvidence | None


def _analysis(row: InquiryRow, answer: Answer, evidence: list[PublicEvidence]) -> Analysis:
    return Analysis(**dict(answer), id=row.id, evidence=evidence[0] if evidence else None)


_citing = Citing(_analysis)
_IS_ANALYSIS = inquiries.c.conversation_id.is_(None) & inquiries.c.research.is_(None)
analyses = Inquiries("analysis", "analyses", _IS_ANALYSIS, Analysis, _citing.one)
router = APIRouter(tags=["analyses"])
router.include_router(analyses.router)
router.include_router(rows.router)


@router.post(
    "/analyses", status_code=201, response_model=Analysis, responses={202: {"model": Analysis}}
)
async def analyse(body: NewAnalysis, caller: Staff, wait: Wait, response: Response) -> Any:
    # A repeat is answered with its first result, whatever it now asks.
    is_repeat = await caller.is_repeating()
    request = (
        ImageryRequest(analysis=body.analysis) if is_repeat else await request_of(body, caller)
    )
    await check_room_for_job(caller)
    asked = await caller.send(RequestAnalysis(inquiry=caller.inquiry(), request=request), body)
    return await analyses.created(caller, asked.inquiry.id, wait, response)


@router.get("/analyses")
async def list_analyses(caller: Staff, pager: Pager) -> Page[Analysis]:
    own = select(inquiries).filter_by(user_id=caller.user.id).where(analyses.of_kind)
    found, cursor = await pager.read(own, inquiries.c.asked_at)
    return Page(items=await _citing.many(caller, found), next=cursor)
