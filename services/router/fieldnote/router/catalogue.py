"""The scenes that could answer a request, and what imagery says they show."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select, type_coerce
from sqlalchemy.dialects.postgresql import JSONB

from fieldnote.common.contracts import views
from fieldnote.common.contracts.catalogue import Region, Scene, Sight, SurveyScenes
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.bounds import overlap
from fieldnote.router import footprints
from fieldnote.router.candidates import Candidate
from fieldnote.router.needs import Needs


async def named_scenes(scene_ids: Sequence[UUID], platform: Platform) -> list[Scene]:
    """Oldest first, less any that have been removed."""
    if not scene_ids:
        return []
    async with platform.database.connect() as db:
        found = await db.scalars(
            select(views.scenes.c.scene).where(views.scenes.c.id.in_(scene_ids))
        )
    by_id: dict[UUID, Scene] = {scene.id: scene for scene in found}
    named = [by_id[scene_id] for scene_id in scene_ids if scene_id in by_id]
    return sorted(named, key=lambda scene: scene.acquired)


async def region_of(name: RegionName, platform: Platform) -> Region:
    async with platform.database.connect() as db:
        region: Region | None = await db.scalar(
            select(views.regions.c.region).filter_by(id=name.id)
        )
    if region is None:
        raise Refusal(f"The region {name.name} has been removed.", "not_found")
    return region


async def scenes_of_place(
    request: ImageryRequest, in_hand: Sequence[Scene], platform: Platform
) -> list[Scene]:
    """With no region, the place is that of the scenes in hand, or of the uploads.

    The last added come first, so that a scene uploaded again with a correction is preferred. Joined
    scenes are left out: each serves one request, and goes when one of its parts does.
    """
    region = request.region and await region_of(request.region, platform)
    fields = type_coerce(views.scenes.c.scene, JSONB)
    origin = fields["origin"].as_string()
    wanted = origin == "upload"
    if region:
        _, south, _, north = region.bounds
        low, high = (fields["bounds"][side].as_float() for side in (1, 3))
        wanted |= (origin == "catalogue") & (low <= north) & (high >= south)
    listing = select(views.scenes.c.scene).where(wanted).order_by(views.scenes.c.added_at.desc())
    async with platform.database.connect() as db:
        scenes = list(await db.scalars(listing))
    if region:
        return footprints.scenes_over(region.bounds, scenes)
    return [s for s in scenes if all(overlap(s.bounds, t.bounds) for t in in_hand)]


async def survey(
    scenes: Sequence[Scene], request: ImageryRequest, needs: Needs, platform: Platform
) -> list[Candidate]:
    """A scene that does not suit the analysis shows nothing."""
    by_bands = defaultdict(list)
    for scene in filter(needs.suit, scenes):
        by_bands[needs.bands_of(scene)].append(scene.id)
    sights = {scene.id: Sight(scene_id=scene.id, covered=0, clear=0) for scene in scenes}
    for bands, scene_ids in by_bands.items():
        query = SurveyScenes(
            scene_ids=tuple(scene_ids),
            region_id=request.region.id if request.region else None,
            bands=bands,
            by_index=bool(needs.analysis.index),
        )
        sights |= {sight.scene_id: sight for sight in (await platform.bus.ask(query)).sights}
    return [Candidate(scene, sights[scene.id]) for scene in scenes]
