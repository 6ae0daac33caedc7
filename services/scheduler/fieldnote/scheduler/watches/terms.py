"""What can be watched, and on what terms. It does no I/O."""

from collections.abc import Sequence
from uuid import uuid5

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.errands import Errand
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.common.contracts.schedules import MOST_HOURS
from fieldnote.common.contracts.watches import (
    MOST_WATCHES,
    USUAL_HOURS,
    USUAL_LIMIT_HA,
    SetWatch,
    Watch,
)
from fieldnote.common.vocabulary.analyses import ANALYSES
from fieldnote.common.vocabulary.units import area

WATCHABLE = tuple(row.target for row in ANALYSES.values() if row.analysis == "change" and row.index)
_ONLY_FALLS = ("forest", "burn")
"""With no direction given, it is their loss and their burning that are meant."""


def make_watch(command: SetWatch, region: Region, own: Sequence[Watch]) -> Watch:
    request = _request(command.request, region)
    every_hours = USUAL_HOURS if command.every_hours is None else command.every_hours
    if not 1 <= every_hours <= MOST_HOURS:
        raise Refusal(f"A watch can look from once an hour to once in {MOST_HOURS // 24} days.")
    watch_id = uuid5(command.user_id, f"{region.id} {request.target} {request.direction}")
    if sum(watch.id != watch_id for watch in own) >= MOST_WATCHES:
        raise Refusal(
            f"You have {MOST_WATCHES} watches, which is the limit. Stop one first.", "conflict"
        )
    return Watch(
        id=watch_id,
        user_id=command.user_id,
        request=request,
        limit_ha=_limit_ha(command, region),
        every_hours=every_hours,
        bounds=region.bounds,
    )


def _request(asked: ImageryRequest, region: Region) -> ImageryRequest:
    target = asked.target or "vegetation"
    if target not in WATCHABLE:
        listed = ", ".join(WATCHABLE).replace("built_up", "built-up ground")
        raise Refusal(f"I can watch only these: {listed}.")
    if target == "forest" and asked.direction == "increase":
        raise Refusal("Forest can be watched only for loss. For regrowth, watch its vegetation.")
    return ImageryRequest(
        analysis="change",
        target=target,
        direction=asked.direction or ("decrease" if target in _ONLY_FALLS else None),
        region=RegionName(id=region.id, name=region.name),
        errand=Errand(task="watch"),
        **asked.model_dump(include={"threshold", "min_index", "min_patch_ha", "unit"}),
    )


def _limit_ha(command: SetWatch, region: Region) -> float:
    if command.limit_percent is not None:
        limit_ha = region.area_ha * command.limit_percent / 100
    elif command.limit_ha is not None:
        limit_ha = command.limit_ha
    else:
        limit_ha = min(USUAL_LIMIT_HA, region.area_ha / 10)
    if limit_ha >= region.area_ha:
        whole = area(region.area_ha, command.request.unit)
        raise Refusal(f"{region.name} covers only {whole}, so that limit could never be passed.")
    return limit_ha
