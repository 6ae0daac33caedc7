"""For the admin: how the installation stands, and where an inquiry's time went."""

import asyncio
from uuid import UUID

from fastapi import APIRouter

from fieldnote.common.runtime import status
from fieldnote.gateway.http.caller import Admin
from fieldnote.gateway.http.paging import Page
from fieldnote.gateway.operating import traces

router = APIRouter(tags=["operating"])


@router.get("/status")
async def get_status(caller: Admin) -> status.Status:
    platform = caller.platform
    async with platform.database.connect() as db:
        backlogs = await status.read_backlogs(db)
    return status.Status(
        backlogs=backlogs,
        memory=await status.ask_memory(platform.bus),
        store_fault=await asyncio.to_thread(status.store_fault, platform.store),
        certificate=await asyncio.to_thread(status.own_certificate, platform.settings),
    )


@router.get("/traces")
async def list_traces(caller: Admin) -> Page[traces.Heading]:
    """Up to twenty inquiries that are open, and the twenty that ended last."""
    async with caller.platform.database.connect() as db:
        return Page(items=await traces.latest(db), next=None)


@router.get("/traces/{inquiry_id}")
async def get_trace(inquiry_id: UUID, caller: Admin) -> traces.Trace:
    """Of a turn, an analysis or a run, or of any correlation id in a log. It holds no words."""
    async with caller.platform.database.connect() as db:
        return await traces.trace(db, inquiry_id)
