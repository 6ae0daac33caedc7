"""The views of evidence that joins a plot to imagery, to markets or to its village."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import Column, Table, Uuid, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.crops import CropReport
from fieldnote.common.contracts.failures import VillageView
from fieldnote.common.contracts.messages import Value
from fieldnote.common.contracts.price_boards import PriceBoard
from fieldnote.common.contracts.views import Document, published

CrossEvidence = PriceBoard | VillageView | CropReport


def _view(owner: str, name: str, model: type[Value]) -> Table:
    evidence: Column[Value] = Column("evidence", Document(model))
    return Table(f"published_{name}", published, Column("id", Uuid), evidence, schema=owner)


_VIEWS = (
    _view("router", "crop_reports", CropReport),
    _view("analyst", "price_boards", PriceBoard),
    _view("guard", "village_views", VillageView),
)


async def load_cross_evidence(db: AsyncConnection, ids: Sequence[UUID]) -> list[CrossEvidence]:
    """Those that exist."""
    found: list[CrossEvidence] = []
    for view in _VIEWS:
        if len(found) < len(ids):
            found += await db.scalars(select(view.c.evidence).where(view.c.id.in_(ids)))
    return found
