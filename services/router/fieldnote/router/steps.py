"""The measurements that a plan needs, and the evidence id that each one has."""

import math
from uuid import UUID, uuid5

from fieldnote.common.contracts.evidence import Evidence, Measurement
from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.vocabulary.analyses import analysis_of

_EVIDENCE = UUID("7d1c5a0e-8f43-4c0b-9a57-2f6e1b3d9c84")


def evidence_id(measurement: Measurement) -> UUID:
    return uuid5(_EVIDENCE, measurement.model_dump_json())


def first_step(plan: Plan) -> Measurement:
    request = plan.request
    analysis = analysis_of(request.analysis, request.target)
    return Measurement(
        analysis=analysis.analysis,
        target=(analysis.by_class and request.target) or analysis.target,
        scene_ids=tuple(scene.id for scene in plan.scenes),
        region_id=request.region.id if request.region else None,
        threshold=analysis.threshold if request.threshold is None else request.threshold,
        min_index=analysis.min_index if request.min_index is None else request.min_index,
        min_patch_ha=request.min_patch_ha or 0.0,
        method_version=analysis.method_version,
        models=plan.models,
    )


def step_after(plan: Plan, evidence: Evidence) -> Measurement | None:
    """What counts as major depends on the place: a round size up to half of the largest patch."""
    measured, request = evidence.inputs.measurement, plan.request
    if not request.major_only or measured.min_patch_ha:
        return None
    sizes = [
        patch.area_ha
        for patch in evidence.patches
        if request.direction is None or patch.direction in (request.direction, None)
    ]
    if not sizes:
        return None
    return measured.model_copy(update={"min_patch_ha": round_down(max(sizes) / 2)})


def round_down(size: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = math.floor(math.log10(size))
    steps = (float(f"{digit}e{p}") for p in (power - 1, power) for digit in (1, 2, 5))
    return max(step for step in steps if step <= size)
