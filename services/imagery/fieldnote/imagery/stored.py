"""Scenes, regions and evidence by their ids, whether or not they have been removed since."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import (
    Region,
    Scene,
)
from fieldnote.common.contracts.evidence import (
    Evidence,
)
from fieldnote.common.runtime.context import Context
from fieldnote.imagery import tables


async def ground_of(
    context: Context[None], scene_ids: Sequence[UUID], region_id: UUID | None
) -> tuple[list[Scene], Region | None]:
    async with context.database.connect() as db:
        found = await db.scalars(
            select(tables.scenes.c.scene).where(tables.scenes.c.id.in_(scene_ids))
        )
        scenes = {scene.id: scene for scene in found}
        region = None
        if region_id:
            region = (
                await db.scalars(select(tables.regions.c.region).filter_by(id=region_id))
            ).one()
    return [scenes[scene_id] for scene_id in scene_ids], region


async def evidence_of(context: Context[None], evidence_id: UUID) -> Evidence:
    async with context.database.connect() as db:
        (evidence,) = await views.load_evidence(db, [evidence_id])
    return evidence


async def sides_of(context: Context[None], evidence: Evidence) -> list[Evidence]:
    compared = evidence.inputs.measurement.of if evidence.kind == "compare" else ()
    return [await evidence_of(context, each) for each in compared]


async def evidence_with_ground(
    context: Context[None], evidence_id: UUID
) -> tuple[Evidence, list[Scene], Region | None]:
    evidence = await evidence_of(context, evidence_id)
    measured = evidence.inputs.measurement
    return evidence, *await ground_of(context, measured.scene_ids, measured.region_id)
