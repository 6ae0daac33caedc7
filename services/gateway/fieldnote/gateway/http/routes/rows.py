"""The rows of a zonal table or of a comparison, a page at a time."""

from typing import Annotated

from fastapi import APIRouter, Query

from fieldnote.common.contracts.comparisons import Order, ReadTable, TableRow
from fieldnote.gateway.http.bodies import Filter
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.paging import Limit, Page
from fieldnote.gateway.http.routes.evidence import Mapped

router = APIRouter(tags=["evidence"])


class Rows(Page[TableRow]):
    total: int


@router.get("/evidence/{evidence_id}/table/rows")
async def list_rows(
    mapped: Mapped,
    caller: Caller,
    sort: Annotated[Filter, Query(description="A measure. Default: the file's order.")] = "",
    order: Order = "most",
    cursor: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Limit = 100,
) -> Rows:
    query = ReadTable(evidence_id=mapped, sort=sort or None, order=order, skip=cursor, limit=limit)
    rows = await caller.platform.bus.ask(query)
    seen = cursor + limit
    return Rows(**dict(rows), next=str(seen) if seen < rows.total else None)
