"""What every kind of inquiry shares: waiting for the result, polling, progress and cancelling."""

import asyncio
import math
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Depends, Header, HTTPException, Response
from fastapi.responses import JSONResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Row, select

from fieldnote.common.contracts.inquiries import (
    Answer,
    FailInquiry,
    Inquiry,
    InquiryEnded,
    Progress,
    Status,
    StepPlanned,
)
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.tables import inquiries

_DEFAULT_WAIT_SECONDS = 30
_MAX_WAIT_SECONDS = 3600
_RECHECK_SECONDS = 1
_WAIT = re.compile(r'(?:^|,)\s*wait\s*=\s*"?(\d+(?:\.\d+)?)', re.IGNORECASE | re.ASCII)
PENDING = Answer(status="pending", text="")

InquiryRow = Row[*tuple[Any, ...]]


class Outcome(BaseModel):
    id: UUID
    status: Status
    text: str
    interpretation: Interpretation | None


Present = Callable[[Caller, InquiryRow], Awaitable[Outcome]]


async def _wait_seconds(prefer: Annotated[str, Header(examples=["wait=30"])] = "") -> float:
    """RFC 7240 has a preference that is not understood ignored."""
    wait = _WAIT.search(prefer)
    return min(float(wait[1]), _MAX_WAIT_SECONDS) if wait else _DEFAULT_WAIT_SECONDS


Wait = Annotated[float, Depends(_wait_seconds)]


class Inquiries:
    """One kind of inquiry, with its routes under `/v1/{plural}/{id}`.

    Only whoever asked may read one, unless the kind is `shared`.
    """

    def __init__(
        self,
        noun: str,
        plural: str,
        of_kind: ColumnElement[bool],
        model: type[Outcome],
        present: Present,
        *,
        shared: bool = False,
    ) -> None:
        self._noun, self._plural, self._present, self._shared = noun, plural, present, shared
        self.of_kind = of_kind
        self.router = APIRouter(prefix=f"/{plural}/{{inquiry_id}}", tags=[plural])
        self._add_routes(model)

    async def read(self, caller: Caller, inquiry_id: UUID) -> Any:
        return await self._present(caller, await self._row(caller, inquiry_id))

    async def created(
        self, caller: Caller, inquiry_id: UUID, wait: float, response: Response
    ) -> Any:
        """201 with the result if it comes in time, else 202."""
        async for _ in self._follow(caller, inquiry_id, wait):
            pass
        if await _is_shut_out(caller):
            raise HTTPException(401, "Your key or sign-in ended while you waited.")
        headers = {"Location": f"/v1/{self._plural}/{inquiry_id}"}
        with unless_unavailable():
            outcome = await self.read(caller, inquiry_id)
            response.status_code = 202 if outcome.status == "pending" else 201
            response.headers.update(headers)
            return outcome
        # It was accepted and will go on, so an error would only make the caller ask twice.
        pending = Outcome(**dict(PENDING), id=inquiry_id)
        return JSONResponse(pending.model_dump(mode="json"), 202, headers)

    async def _has_ended(self, caller: Caller, inquiry_id: UUID) -> bool:
        with unless_unavailable():
            return (await self._row(caller, inquiry_id)).answer is not None
        return False

    async def _row(self, caller: Caller, inquiry_id: UUID) -> InquiryRow:
        query = select(inquiries).filter_by(id=inquiry_id).where(self.of_kind)
        if not self._shared:
            query = query.filter_by(user_id=caller.user.id)
        return await caller.find(query, f"{self._noun} {inquiry_id}")

    async def _follow(
        self, caller: Caller, inquiry_id: UUID, seconds: float = math.inf
    ) -> AsyncIterator[Progress]:
        """Until it ends. Listening starts before the row is read, so the end cannot slip by."""
        deadline = monotonic() + seconds
        async with caller.platform.bus.listen(inquiry_id) as heard:
            while monotonic() < deadline and not await self._has_ended(caller, inquiry_id):
                recheck = min(monotonic() + _RECHECK_SECONDS, deadline)
                with suppress(TimeoutError):
                    while monotonic() < recheck:
                        progress = await asyncio.wait_for(heard.get(), recheck - monotonic())
                        if progress.stage == InquiryEnded.type:
                            return
                        yield progress
                if await _is_shut_out(caller):
                    return

    def _add_routes(self, model: type[Outcome]) -> None:
        async def found(inquiry_id: UUID, caller: Caller) -> InquiryRow:
            return await self._row(caller, inquiry_id)

        @self.router.get("", response_model=model, name=f"get_{self._noun}")
        async def get(inquiry_id: UUID, caller: Caller) -> Any:
            return await self.read(caller, inquiry_id)

        @self.router.get(
            "/events",
            response_class=EventSourceResponse,
            dependencies=[Depends(found)],
            name=f"follow_{self._noun}",
        )
        async def follow(inquiry_id: UUID, caller: Caller) -> AsyncIterator[ServerSentEvent]:
            async for progress in _rising(self._follow(caller, inquiry_id)):
                yield ServerSentEvent(event="progress", data=progress)
            if not await _is_shut_out(caller):
                yield ServerSentEvent(event="done", data=await self.read(caller, inquiry_id))

        @self.router.post("/cancel", response_model=model, name=f"cancel_{self._noun}")
        async def cancel(row: Annotated[InquiryRow, Depends(found)], caller: Caller) -> Any:
            if row.user_id != caller.user.id:
                raise Refusal("Only whoever asked for it may cancel it.", "forbidden")
            inquiry = Inquiry.model_validate(row._asdict() | {"role": caller.user.role})
            await caller.send(FailInquiry(inquiry=inquiry, cause="You cancelled this."))
            return await self.read(caller, row.id)


async def _is_shut_out(caller: Caller) -> bool:
    with unless_unavailable():
        return await caller.is_shut_out()
    return False


async def _rising(heard: AsyncIterator[Progress]) -> AsyncIterator[Progress]:
    """Workers report side by side and repeat lost work, but a measurement never goes back."""
    highest = 0.0
    async for progress in heard:
        highest = 0 if progress.stage == StepPlanned.type else max(highest, progress.fraction or 0)
        if progress.fraction is None or progress.fraction == highest:
            yield progress
