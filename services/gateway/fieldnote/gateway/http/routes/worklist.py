"""What needs an officer, and the outcomes that they bring back from the field."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated, Any, Literal, get_args
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Row, Select, exists, false, func, or_, select, true, union_all

from fieldnote.common.contracts.notices import OVERDUE_DAYS
from fieldnote.common.contracts.plot_views import (
    farmers,
    follow_ups,
    plots,
    treatments,
    villages,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.bodies import Body
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.farming import listable
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.routes.treatments import OutcomeReport, PublicTreatment, report_outcome
from fieldnote.gateway.tables import users

router = APIRouter(tags=["worklist"])

Need = Literal["overdue", "failed", "unknown_product"]
_NEEDS: tuple[Need, ...] = get_args(Need)
_FAILURES_KEPT = timedelta(days=45)
_SPRAYS_KEPT = timedelta(days=365)
"""For as long as a failure could block another spray."""
MAX_OUTCOMES = 300


class WorklistTask(BaseModel):
    id: UUID
    needs: list[Need]
    treatment_id: UUID | None
    check_id: UUID | None
    product: str | None
    target: str
    day: date
    due_on: date | None
    plot_id: UUID
    plot: str
    village: str
    owner_id: UUID
    owner: str | None
    phone: str | None


class Visit(OutcomeReport):
    treatment_id: UUID


class Visits(Body):
    items: Annotated[list[Visit], Field(min_length=1, max_length=MAX_OUTCOMES)]


class Rejection(BaseModel):
    treatment_id: UUID
    detail: str


class Reported(BaseModel):
    saved: list[PublicTreatment]
    rejected: list[Rejection]


@router.get("/worklist")
async def list_tasks(
    caller: Staff, pager: Pager, need: Need | None = None, village_id: UUID | None = None
) -> Page[WorklistTask]:
    """Overdue follow-ups, recent failures and unknown products, in the caller's villages."""
    kinds = []
    for view, tasks in ((treatments, _sprays(caller)), (follow_ups, _advice(caller))):
        own = tasks.where(await listable(view, caller, village_id=village_id)).subquery()
        needed = or_(*(own.c[each] for each in _NEEDS if need in (None, each)))
        # Each kind is cut to a page first, since Postgres would sort the whole of a union.
        kinds.append(pager.narrow(select(own).where(needed), own.c.opened_at))
    found = union_all(*kinds).subquery()
    query = (
        select(found, plots.c.plot, villages.c.village, farmers.c.farmer, users.c.name)
        .join_from(found, plots, plots.c.id == found.c.plot_id)
        .join(villages, villages.c.id == plots.c.village_id)
        .outerjoin(farmers, farmers.c.id == plots.c.owner_id)
        .outerjoin(users, users.c.id == plots.c.owner_id)
    )
    rows, cursor = await pager.read(query, found.c.opened_at)
    return Page(items=[_task(row) for row in rows], next=cursor)


@router.put("/outcomes")
async def report_outcomes(body: Visits, caller: Caller) -> Reported:
    """Each is saved or rejected on its own. Sending them again does no harm."""
    reported = Reported(saved=[], rejected=[])
    each_time = replace(caller, command_id=None)
    for visit in body.items:
        report = OutcomeReport(outcome=visit.outcome, cause=visit.cause)
        try:
            reported.saved.append(await report_outcome(visit.treatment_id, report, each_time))
        except Refusal as refusal:
            if refusal.kind == "unavailable":
                raise
            reported.rejected.append(
                Rejection(treatment_id=visit.treatment_id, detail=refusal.detail)
            )
    return reported


def _sprays(caller: Caller) -> Select[*tuple[Any, ...]]:
    """With a flag for each `Need`."""
    today, spray = caller.platform.settings.today(), treatments.c
    first_day = today - _SPRAYS_KEPT
    recently_failed = (spray.outcome == "failed") & (spray.applied_on >= today - _FAILURES_KEPT)
    # A trap has no active either, but is known.
    unknown_parts = func.jsonb_array_length(spray.treatment["product", "contents", "unknown"])
    return (
        select(
            spray.id,
            spray.plot_id,
            spray.recorded_at.label("opened_at"),
            spray.applied_on.label("day"),
            spray.ask_on.label("due_on"),
            spray.treatment["product", "said"].astext.label("product"),
            spray.treatment["target", "said"].astext.label("target"),
            false().label("is_advice"),
            _overdue(spray.ask_on, caller).label("overdue"),
            recently_failed.label("failed"),
            (spray.unknown_product & (unknown_parts > 0)).label("unknown_product"),
        )
        .join_from(treatments, plots, plots.c.id == spray.plot_id)
        .where(spray.applied_on >= first_day)
        # Nothing is recorded before its day, so a scan in the order of entry can start here.
        .where(spray.recorded_at >= first_day - timedelta(days=1))
    )


def _advice(caller: Caller) -> Select[*tuple[Any, ...]]:
    """With the same columns as `_sprays`."""
    advice = follow_ups.c
    return (
        select(
            *advice["id", "plot_id", "opened_at", "day", "due_on"],
            advice.product["said"].astext.label("product"),
            advice.target["said"].astext.label("target"),
            true().label("is_advice"),
            _overdue(advice.due_on, caller).label("overdue"),
            false().label("failed"),
            false().label("unknown_product"),
        )
        .join_from(follow_ups, plots, plots.c.id == advice.plot_id)
        .where(advice.kind == "advice")
    )


def _overdue(due_on: ColumnElement[date], caller: Caller) -> ColumnElement[bool]:
    """After the reminder has had its time, or at once if nothing can reach the farmer."""
    settings, owner_id = caller.platform.settings, plots.c.owner_id
    reachable: ColumnElement[bool] = exists().where(users.c.id == owner_id)
    if settings.webhook_url:
        reachable |= exists().where(
            farmers.c.id == owner_id, farmers.c.farmer["phone"].astext != ""
        )
    unanswered = due_on <= settings.today() - timedelta(days=OVERDUE_DAYS)
    return (due_on <= settings.today()) & (unanswered | ~reachable)


def _task(row: Row[*tuple[Any, ...]]) -> WorklistTask:
    derived = {
        "needs": [need for need in _NEEDS if row._mapping[need]],
        "treatment_id": None if row.is_advice else row.id,
        "check_id": row.id if row.is_advice else None,
        "plot": row.plot.name,
        "village": row.village.name,
        "owner_id": row.plot.owner_id,
        "owner": row.farmer.name if row.farmer else row.name,
        "phone": row.farmer.phone or None if row.farmer else None,
    }
    return WorklistTask.model_validate(row._asdict() | derived)
