"""Evidence, and the files and tiles that show where. A user may read what was cited to them."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Path, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel
from sqlalchemy import exists, select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Bounds
from fieldnote.common.contracts.evidence import (
    DrawTile,
    Evidence,
    Inputs,
    Patch,
    Product,
    RenderEvidence,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.tables import citations

router = APIRouter(prefix="/evidence/{evidence_id}", tags=["evidence"])

_MEDIA_TYPES: dict[Product, str] = {
    "features.geojson": "application/geo+json",
    "raster.tif": "image/tiff; application=geotiff; profile=cloud-optimized",
    "picture.png": "image/png",
}
_NEVER_CHANGES = {"Cache-Control": "private, max-age=86400, immutable", "Vary": "Authorization"}


class PublicEvidence(BaseModel):
    id: UUID
    kind: str
    measures: dict[str, int | float]
    method: str
    inputs: Inputs
    warnings: tuple[str, ...]
    bounds: Bounds
    patches: tuple[Patch, ...]
    links: dict[str, str]


def publish(evidence: Evidence) -> PublicEvidence:
    base = f"/v1/evidence/{evidence.id}"
    links = {product.partition(".")[0]: f"{base}/{product}" for product in _MEDIA_TYPES}
    links["tiles"] = base + "/tiles/{z}/{x}/{y}.png"
    return PublicEvidence.model_validate(dict(evidence) | {"links": links})


async def _cited(evidence_id: UUID, caller: Caller) -> Evidence:
    cited = exists().where(
        citations.c.evidence_id == evidence_id, citations.c.user_id == caller.user.id
    )
    query = select(views.evidence).filter_by(id=evidence_id).where(cited)
    evidence: Evidence = (await caller.find(query, f"evidence {evidence_id}")).evidence
    return evidence


Cited = Annotated[Evidence, Depends(_cited)]


@router.get("")
async def get_evidence(evidence: Cited) -> PublicEvidence:
    return publish(evidence)


@router.get("/{product}", response_class=FileResponse)
async def get_product(evidence: Cited, product: Product, caller: Caller) -> FileResponse:
    rendering = await caller.platform.bus.ask(
        RenderEvidence(evidence_id=evidence.id, product=product)
    )
    path = caller.platform.store.path(rendering.key)
    return FileResponse(path, media_type=_MEDIA_TYPES[product], headers=_NEVER_CHANGES)


@router.get("/tiles/{z}/{x}/{y}.png", response_class=Response)
async def get_tile(
    evidence: Cited, z: Annotated[int, Path(ge=0, le=24)], x: int, y: int, caller: Caller
) -> Response:
    if not (0 <= x < 2**z and 0 <= y < 2**z):
        raise Refusal(f"At zoom {z}, x and y run from 0 to {2**z - 1}.", "not_found")
    tile = await caller.platform.bus.ask(DrawTile(evidence_id=evidence.id, z=z, x=x, y=y))
    return Response(tile.png, media_type="image/png", headers=_NEVER_CHANGES)
