"""Having imagery join the tiles of a day, and fill a cloudy day's gaps from its neighbours."""

from collections.abc import Sequence
from itertools import groupby

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.finding import JoinScenes
from fieldnote.common.contracts.refusals import unless
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.runtime.context import Platform
from fieldnote.router import blending, catalogue
from fieldnote.router.candidates import Candidate
from fieldnote.router.needs import Needs
from fieldnote.router.supply import is_enough


async def completed(
    chosen: Sequence[Scene],
    candidates: Sequence[Candidate],
    request: ImageryRequest,
    needs: Needs,
    platform: Platform,
) -> list[Scene]:
    """A trend is left alone: it takes each tile and each day for what it shows."""
    if request.region is None or needs.analysis.analysis == "trend":
        return list(chosen)
    surveyed = {candidate.scene.id: candidate for candidate in candidates}
    credited = {candidate.scene.id: candidate for candidate in blending.pooled(candidates)}
    periods = (request.start, request.end)[-needs.analysis.dates :]
    scenes = list(chosen)
    for at, scene in enumerate(chosen):
        lead = surveyed[scene.id]
        # Whichever tile was chosen, one day gives one mosaic.
        tiles = sorted([lead, *blending.mates(lead, candidates)], key=_largest_first)
        parts = [tile.scene for tile in tiles]
        if at < len(periods) and not is_enough(credited[scene.id]):
            parts += [c.scene for c in blending.fillers(lead, candidates, periods[at], chosen)]
        with unless("too_large"):
            scenes[at] = await _joined(parts, request, platform)
    return scenes


async def one_a_day(
    named: Sequence[Scene], request: ImageryRequest, needs: Needs, platform: Platform
) -> list[Scene]:
    """Of the scenes that a caller named, those of one day are its tiles."""
    days = [list(tiles) for _, tiles in groupby(named, key=lambda scene: scene.acquired)]
    if needs.analysis.analysis == "trend" or not needs.analysis.takes(len(days)):
        return list(named)
    return [await _joined(tiles, request, platform) for tiles in days]


def _largest_first(tile: Candidate) -> tuple[float, object]:
    return -tile.sight.covered, tile.scene.id


async def _joined(parts: Sequence[Scene], request: ImageryRequest, platform: Platform) -> Scene:
    if len(parts) == 1:
        return parts[0]
    command = JoinScenes(
        scene_ids=tuple(scene.id for scene in parts), region_id=request.region and request.region.id
    )
    made = await catalogue.named_scenes([command.scene_id], platform)
    return made[0] if made else (await platform.bus.send(command)).scene
