"""The measurements that a plan needs, and the evidence id that each one has."""

import math
from collections.abc import Sequence
from uuid import UUID, uuid5

from fieldnote.common.contracts.evidence import Evidence, Measurement, Patch
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.router.counting import counted

_EVIDENCE = UUID("7d1c5a0e-8f43-4c0b-9a57-2f6e1b3d9c84")


def evidence_id(measurement: Measurement) -> UUID:
    return uuid5(_EVIDENCE, measurement.model_dump_json())


def first_step(plan: Plan) -> Measurement:
    request = plan.request
    analysis = analysis_of(request.analysis, request.target)
    rules = {"threshold": analysis.threshold, "min_index": analysis.min_index, "min_patch_ha": 0}
    rules |= request.model_dump(include=set[str](analysis.rules), exclude_none=True)
    return Measurement(
        analysis=analysis.analysis,
        target=(analysis.by_class and request.target) or analysis.target,
        scene_ids=tuple(scene.id for scene in plan.scenes),
        region_id=request.region.id if request.region else None,
        method_version=analysis.method_version,
        models=plan.models,
        **rules,
    )


def step_after(plan: Plan, evidence: Evidence) -> Measurement | None:
    """What counts as major depends on the place: a round size up to half of the largest patch."""
    measured, request = evidence.inputs.measurement, plan.request
    rules = analysis_of(request.analysis, request.target).rules
    if not request.major_only or measured.min_patch_ha or "min_patch_ha" not in rules:
        return None
    largest = max((p.area_ha for p in evidence.patches if _is_asked_about(p, request)), default=0)
    if not largest:
        return None
    return measured.model_copy(update={"min_patch_ha": round_down(largest / 2)})


def comparison_step(plan: Plan, sides: Sequence[Evidence]) -> Measurement:
    scene_ids = tuple(scene.id for scene in plan.scenes)
    return _derived("compare", scene_ids, [side.request for side in plan.sides], sides)


def zonal_step(request: ImageryRequest, evidence: Evidence) -> Measurement:
    return _derived("zonal", evidence.inputs.measurement.scene_ids, [request], [evidence])


def _derived(
    analysis: str,
    scene_ids: tuple[UUID, ...],
    requests: Sequence[ImageryRequest],
    sources: Sequence[Evidence],
) -> Measurement:
    """It has no rules of its own, and a region or target only if its sources agree on one."""
    regions = {source.inputs.measurement.region_id for source in sources}
    targets = {source.inputs.measurement.target for source in sources}
    return Measurement(
        analysis=analysis,
        target=targets.pop() if len(targets) == 1 else "",
        scene_ids=scene_ids,
        region_id=regions.pop() if len(regions) == 1 else None,
        threshold=0,
        min_index=-1,
        min_patch_ha=0,
        method_version=analysis_of(analysis, None).method_version,
        of=tuple(source.id for source in sources),
        counted=tuple(map(counted, requests, sources)),
    )


def _is_asked_about(patch: Patch, request: ImageryRequest) -> bool:
    """A patch of changed cover is labelled with both its classes, as in `trees_to_bare`."""
    of_cover = request.cover is None or request.cover in patch.label.split("_to_")
    return of_cover and (request.direction is None or patch.direction in (request.direction, None))


def round_down(size: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = math.floor(math.log10(size))
    steps = (float(f"{digit}e{p}") for p in (power - 1, power) for digit in (1, 2, 5))
    return max(step for step in steps if step <= size)
