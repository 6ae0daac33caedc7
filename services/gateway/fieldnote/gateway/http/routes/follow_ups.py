"""Open questions about sprays and advice, and what people have been told unasked."""

from datetime import date, datetime
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.notices import FollowUp, FollowUpKind, Stage, VillageAlert
from fieldnote.common.contracts.plot_views import follow_ups, notices, plots
from fieldnote.common.contracts.schedules import MarketNews
from fieldnote.common.contracts.watches import WatchNews
from fieldnote.common.vocabulary.phrases import notice_text
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import catalogue, listable
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(tags=["follow-ups"])


class PublicFollowUp(BaseModel):
    id: UUID
    kind: FollowUpKind
    plot_id: UUID
    treatment_id: UUID | None
    check_id: UUID | None
    product: str | None
    target: str
    day: date
    due_on: date


class PublicNotice(BaseModel):
    id: UUID
    raised_at: datetime
    text: str
    stage: Stage | None
    follow_up: PublicFollowUp | None
    alert: VillageAlert | None
    market: MarketNews | None
    watch: WatchNews | None
    evidence_ids: tuple[UUID, ...]


def _publish(follow_up: FollowUp) -> PublicFollowUp:
    of_spray = follow_up.kind == "outcome"
    derived = {
        "treatment_id": follow_up.id if of_spray else None,
        "check_id": None if of_spray else follow_up.id,
        "product": follow_up.product and follow_up.product.said,
        "target": follow_up.target.said,
    }
    return PublicFollowUp.model_validate(dict(follow_up) | derived)


@router.get("/followups")
async def list_follow_ups(
    caller: Caller,
    pager: Pager,
    plot_id: UUID | None = None,
    due: bool = False,
    kind: FollowUpKind = "outcome",
) -> Page[PublicFollowUp]:
    """The open ones. `due` leaves out those whose day has not come."""
    listed = await listable(follow_ups, caller, plot_id=plot_id)
    query = select(follow_ups).filter_by(kind=kind).where(listed)
    if due:
        query = query.where(follow_ups.c.due_on <= caller.platform.settings.today())
    rows, cursor = await pager.read(query, follow_ups.c.opened_at)
    return Page(items=[_publish(FollowUp(**row._asdict())) for row in rows], next=cursor)


@router.get("/notices")
async def list_notices(
    caller: Caller, pager: Pager, language: Language = "en"
) -> Page[PublicNotice]:
    """The caller's own."""
    own = (
        select(notices, plots.c.plot)
        .filter_by(user_id=caller.user.id)
        .outerjoin(plots, plots.c.id == notices.c.subject_id)
    )
    rows, cursor = await pager.read(own, notices.c.raised_at)
    known = catalogue(caller)
    items = [
        PublicNotice(
            id=row.id,
            raised_at=row.raised_at,
            text=notice_text(row.notice, row.plot.name if row.plot else "", language, known),
            stage=row.notice.stage,
            follow_up=row.notice.follow_up and _publish(row.notice.follow_up),
            alert=row.notice.alert,
            market=row.notice.market,
            watch=row.notice.watch,
            evidence_ids=row.notice.watch.evidence_ids if row.notice.watch else (),
        )
        for row in rows
    ]
    return Page(items=items, next=cursor)
