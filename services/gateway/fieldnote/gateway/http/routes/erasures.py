"""Erasing a person, and seeing how far that has got."""

import asyncio
from datetime import datetime
from time import monotonic
from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from sqlalchemy import Row, func, literal, select, union

from fieldnote.common.contracts.erasure import EraseUser
from fieldnote.common.contracts.plot_views import farmers, plots
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.runtime.tables import erasure_rounds as rounds
from fieldnote.gateway.http.caller import Admin, Caller
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.waiting import Wait
from fieldnote.gateway.queries import NOT_ERASED
from fieldnote.gateway.tables import erasures, users

router = APIRouter(tags=["users"])

_RECHECK_SECONDS = 0.25
_MOST_NAMED = 10
_ERASURES = select(erasures, rounds.c.owed).outerjoin(rounds, rounds.c.user_id == erasures.c.id)
_PEOPLE = union(*(select(each.c.id) for each in (users, farmers, erasures))).subquery()


class Erasure(BaseModel):
    id: UUID = Field(description="That of the user.")
    status: Literal["pending", "erased"]
    requested_at: datetime
    finished_at: datetime | None
    waiting_for: list[str] = Field(description="The services that have yet to do their share.")


@router.delete("/users/{user_id}", status_code=204, responses={202: {"model": Erasure}})
async def erase_user(
    user_id: UUID,
    caller: Caller,
    wait: Wait,
    with_plots: Annotated[
        bool, Query(description="Erase the plots of an officer or admin too. A farmer's always go.")
    ] = False,
) -> Response:
    """A user or an enrolled farmer. 204 if it is done in time, or else 202, and it goes on."""
    allowed = caller.user.role == "admin" or user_id == caller.user.id
    person = select(_PEOPLE).filter_by(id=user_id).where(literal(allowed))
    await caller.find(person, f"user {user_id}")
    if not with_plots:
        await _check_no_officers_plots(user_id, caller)
    await caller.send(EraseUser(user_id=user_id))
    deadline, erasure = monotonic() + wait, await _read(user_id, caller)
    while erasure.status == "pending" and monotonic() < deadline:
        await asyncio.sleep(_RECHECK_SECONDS)
        with unless_unavailable():
            erasure = await _read(user_id, caller)
    if erasure.status == "erased":
        return Response(status_code=204)
    location = {"Location": f"/v1/erasures/{user_id}"}
    return JSONResponse(erasure.model_dump(mode="json"), 202, location)


@router.get("/erasures")
async def list_erasures(caller: Admin, pager: Pager) -> Page[Erasure]:
    rows, cursor = await pager.read(_ERASURES, erasures.c.requested_at)
    return Page(items=list(map(_publish, rows)), next=cursor)


@router.get("/erasures/{user_id}")
async def get_erasure(user_id: UUID, caller: Admin) -> Erasure:
    return await _read(user_id, caller)


async def _check_no_officers_plots(user_id: UUID, caller: Caller) -> None:
    """An officer owns each plot that they added without a farmer, so it may be anyone's record."""
    officer = select(users.c.id).filter_by(id=user_id).where(users.c.role != "farmer", NOT_ERASED)
    owned = select(plots.c.plot, func.count().over().label("total")).where(
        plots.c.owner_id.in_(officer)
    )
    async with caller.platform.database.connect() as db:
        rows = (await db.execute(owned.order_by(plots.c.added_at).limit(_MOST_NAMED))).all()
    if rows:
        named = ", ".join(row.plot.name for row in rows)
        if others := rows[0].total - len(rows):
            named += f" and {others:,} more"
        raise Refusal(
            f"This officer owns plots that may be farmers' records: {named}. Give them another"
            " owner first, or erase them too, by `with_plots=true` or `--with-plots`.",
            "conflict",
        )


async def _read(user_id: UUID, caller: Caller) -> Erasure:
    one = _ERASURES.where(erasures.c.id == user_id)
    return _publish(await caller.find(one, f"erasure of {user_id}"))


def _publish(row: Row[*tuple[Any, ...]]) -> Erasure:
    if row.finished_at:
        return Erasure(**row._asdict(), status="erased", waiting_for=[])
    return Erasure(**row._asdict(), status="pending", waiting_for=row.owed or ["gateway"])
