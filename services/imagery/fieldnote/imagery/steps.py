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
from fieldnote.common.contracts.models import ListModels
from fieldnote.common.contracts.runs import (
    READ_AT,
    RUN_AT,
    JobClosed,
    Output,
    PartFinished,
    PartQueued,
    Run,
    RunsFinished,
    RunsRequested,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.rechecks import ERASED, Case, NotCheckable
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


@part.rechecks(
    EvidenceMeasured,
    MeasurementRefused,
    through=(
        *(StepPlanned, RunsRequested, RunsFinished),
        *(PartQueued, PartFinished, JobClosed, ListModels),
    ),
    # Files are named by their bytes, which change with the libraries that write them.
    ignoring=("raster", "objects", "table", "provider"),
)
async def measure_again(case: Case[None]) -> list[Event]:
    """The same scenes, region and rules, with today's version of each model."""
    match case.logged:
        case [EvidenceMeasured(evidence=Evidence(raster=""))]:
            raise NotCheckable(ERASED)
        case [MeasurementRefused(obstacle=Obstacle(detail=""))]:
            raise NotCheckable(ERASED)
    step = StepPlanned.model_validate(case.cause, from_attributes=True)
    if cards := step.measurement.models:
        listed = (await case.context.bus.ask(ListModels())).cards
        today = {card.id: card for card in listed if card.origin != "added"}
        models = tuple(
            card if card.origin == "added" else today.get(card.id, card) for card in cards
        )
        measurement = step.measurement.model_copy(update={"models": models})
        step = step.model_copy(update={"measurement": measurement})
    return [event for event in await case.play(step) if event.owner == part.name]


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
