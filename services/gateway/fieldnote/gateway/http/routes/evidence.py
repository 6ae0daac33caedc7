"""Evidence, and the files and tiles that show where.

A user may read what was cited to them, and staff every belief.
"""

import asyncio
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Depends, Path, Response
from fastapi.responses import FileResponse
from sqlalchemy import Select, select, true

from fieldnote.common.contracts import belief_views, views
from fieldnote.common.contracts.evidence import DrawTile, Product, RenderEvidence
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.cited import MEDIA_TYPES, PublicEvidence, load_cited
from fieldnote.gateway.tables import citations

router = APIRouter(prefix="/evidence/{evidence_id}", tags=["evidence"])

NEVER_CHANGES = {
    "Cache-Control": "private, max-age=86400, immutable",
    "Vary": "Authorization, Cookie",
}


def _citation(evidence_id: UUID, caller: Caller) -> Select[*tuple[Any, ...]]:
    return select(citations).filter_by(evidence_id=evidence_id, user_id=caller.user.id)


async def _mapped(evidence_id: UUID, caller: Caller) -> UUID:
    """Only imagery's evidence has files and tiles."""
    cited = _citation(evidence_id, caller).join(
        views.evidence, views.evidence.c.id == citations.c.evidence_id
    )
    # That of an erased plot has lost its files.
    cited = cited.where(views.evidence.c.evidence["raster"].astext != "")
    await caller.find(cited, f"map of evidence {evidence_id}")
    return evidence_id


Mapped = Annotated[UUID, Depends(_mapped)]


@router.get("")
async def get_evidence(evidence_id: UUID, caller: Caller) -> PublicEvidence:
    allowed = _citation(evidence_id, caller).exists()
    is_belief = select(belief_views.calls.c.id).filter_by(id=evidence_id).exists()
    readable = allowed if caller.user.role == "farmer" else allowed | is_belief
    await caller.find(select(true()).where(readable), f"evidence {evidence_id}")
    return (await load_cited([evidence_id], caller))[evidence_id]


@router.get("/{product}", response_class=FileResponse)
async def get_product(mapped: Mapped, product: Product, caller: Caller) -> FileResponse:
    if product == "picture.png":  # It shows the land around a plot too.
        caller.require("admin", "staff")
    rendering = await caller.platform.bus.ask(RenderEvidence(evidence_id=mapped, product=product))
    path = await asyncio.to_thread(caller.platform.store.path, rendering.key)
    return FileResponse(
        path,
        media_type=MEDIA_TYPES[product],
        headers=NEVER_CHANGES,
        filename=f"{mapped.hex[:8]}-{product}",
        content_disposition_type="inline",
    )


@router.get("/tiles/{z}/{x}/{y}.png", response_class=Response)
async def get_tile(
    mapped: Mapped, z: Annotated[int, Path(ge=0, le=24)], x: int, y: int, caller: Caller
) -> Response:
    if not (0 <= x < 2**z and 0 <= y < 2**z):
        raise Refusal(f"At zoom {z}, x and y run from 0 to {2**z - 1}.", "not_found")
    tile = await caller.platform.bus.ask(DrawTile(evidence_id=mapped, z=z, x=x, y=y))
    return Response(tile.png, media_type="image/png", headers=NEVER_CHANGES)
