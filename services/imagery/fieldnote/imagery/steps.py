"""Carrying out a step of a plan, with or without models."""

import asyncio
from collections.abc import Sequence
from functools import partial

from fieldnote.common.contracts.evidence import (
    Evidence,
    Obstacle,
)
from fieldnote.common.contracts.inquiries import EvidenceMeasured, MeasurementRefused, StepPlanned
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.runs import (
    READ_AT,
    RUN_AT,
    Output,
    Run,
    RunsFinished,
    RunsRequested,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.imagery import past_runs, stored
from fieldnote.imagery.derivation import Derivation, Source
from fieldnote.imagery.measure import Task

part: Service[None] = Service("imagery")


@part.works(StepPlanned)
async def take_measurement(step: StepPlanned, context: Context[None]) -> list[Event]:
    if step.measurement.of:
        job = await _derivation(step, context)
        return [_outcome(step, await asyncio.to_thread(job.derive))]
    if not step.measurement.models:
        return await _measure(step, context, (), start=0)
    task = await _task(step, context, "reading scenes", end=READ_AT)
    prepared = await asyncio.to_thread(task.prepare, step.inquiry.id)
    if isinstance(prepared, Obstacle):
        return [_outcome(step, prepared)]
    reused = tuple(each for each in prepared if isinstance(each, Output))
    if runs := tuple(each for each in prepared if isinstance(each, Run)):
        return [RunsRequested(**dict(step), runs=runs, reused=reused)]
    return await _measure(step, context, reused, start=READ_AT)


@part.works(RunsFinished)
async def finish_measurement(finished: RunsFinished, context: Context[None]) -> list[Event]:
    events, _ = await asyncio.gather(
        _measure(finished, context, finished.outputs + finished.reused, start=RUN_AT),
        asyncio.to_thread(past_runs.remember, finished.outputs, context.store),
    )
    return events


async def _measure(
    step: StepPlanned | RunsFinished,
    context: Context[None],
    outputs: Sequence[Output],
    start: float,
) -> list[Event]:
    task = await _task(step, context, "measuring", start)
    return [_outcome(step, await asyncio.to_thread(task.measure, outputs))]


async def _task(
    step: StepPlanned | RunsFinished,
    context: Context[None],
    stage: str,
    start: float = 0,
    end: float = 1,
) -> Task:
    def report(fraction: float) -> None:
        context.report(stage, start + (end - start) * fraction)

    wanted = step.measurement
    scenes, region = await stored.ground_of(context, wanted.scene_ids, wanted.region_id)
    return Task(step.evidence_id, wanted, scenes, region, context.store, report)


async def _derivation(step: StepPlanned, context: Context[None]) -> Derivation:
    wanted, sources = step.measurement, []
    for evidence_id, counted in zip(wanted.of, wanted.counted, strict=True):
        evidence = await stored.evidence_of(context, evidence_id)
        rules = evidence.inputs.measurement
        scenes, region = await stored.ground_of(context, rules.scene_ids, rules.region_id)
        sources.append(Source(evidence, counted, scenes, region))
    report = partial(context.report, "adding up")
    return Derivation(step.evidence_id, wanted, sources, context.store, report)


def _outcome(step: StepPlanned | RunsFinished, result: Evidence | Obstacle) -> Event:
    if isinstance(result, Obstacle):
        return MeasurementRefused(inquiry=step.inquiry, obstacle=result)
    return EvidenceMeasured(inquiry=step.inquiry, evidence=result)
