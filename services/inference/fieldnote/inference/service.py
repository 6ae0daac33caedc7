"""The inference service: its messages, joined to the code that runs models."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from sqlalchemy import Executable, Row, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts import views
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.models import (
    AddModel,
    ListModels,
    ModelAdded,
    ModelRemoved,
    Models,
    RemoveModel,
)
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.runs import (
    READ_AT,
    RUN_AT,
    CloseJob,
    JobClosed,
    JobSplit,
    PartFinished,
    PartQueued,
    RunsRequested,
    SplitJob,
)
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.cores import CORES
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.inference import jobs, metrics, tables
from fieldnote.inference.engine import warm_up
from fieldnote.inference.print import work as bills
from fieldnote.inference.registry import Registry
from fieldnote.inference.speech import work as speech

# On any machine two, so that one block is read or decoded while the network has another.
_WORKERS = min(max(CORES // 2, 2), 8)
_TIDY_EVERY_S = 10


@asynccontextmanager
async def _open_registry(platform: Platform) -> AsyncIterator[Registry]:
    registry = Registry(platform)
    await registry.cards()  # Hashes the models' files, for which no question should wait.
    yield registry


service: Service[Registry] = Service(
    "inference", tables=tables.metadata, lifespan=_open_registry, job_workers=_WORKERS
)
service.include(speech.part, bills.part, metrics.part)


@service.answers(ListModels)
async def list_models(_: ListModels, context: Context[Registry]) -> Models:
    return Models(cards=await context.state.cards())


@service.works(AddModel)
async def add_model(command: AddModel, context: Context[Registry]) -> list[Event]:
    def read() -> Event:
        # Its libraries would add a second to every start of the service.
        from fieldnote.inference.intake.models import read_model

        return read_model(command, context.store, context.settings)

    return [await asyncio.to_thread(read)]


@service.handles(RemoveModel)
async def remove_model(command: RemoveModel, db: AsyncConnection, _: Settings) -> list[Event]:
    return [ModelRemoved(model_id=command.model_id)]


@service.works(RunsRequested)
async def start_job(request: RunsRequested, context: Context[Registry]) -> list[Event]:
    async def start(request: RunsRequested) -> list[Event]:
        models = [await context.state.open(run.model) for run in request.runs]
        report = partial(_report, context)
        return await asyncio.to_thread(jobs.start, request, models, context.store, report)

    _report(context, 0)
    with _sparing(optional=any(run.optional for run in request.runs)):
        return await start(request)
    return await start(request.without_optional())


@service.works(PartQueued)
async def run_part(part: PartQueued, context: Context[Registry]) -> list[Event]:
    async with context.database.connect() as db:
        row = await _job_row(db, part.job_id)
    if row is None:
        return []
    _report(context, row.finished / len(row.job.parts))
    run, _ = row.job.parts[part.number]
    with _sparing(optional=run.optional):
        model = await context.state.open(run.model)
        return await asyncio.to_thread(jobs.run_part, row.job, part.number, model, context.store)
    return jobs.move_on(row.job, part.number, objects=0)


@service.handles(PartFinished)
async def count_part(part: PartFinished, db: AsyncConnection, _: Settings) -> list[Event]:
    """Closing deletes the row under the job's lock, so a job is joined once."""
    row = await _job_row(db, part.job_id)
    return jobs.close_if_done(row.job, row.finished, row.objects) if row else []


@service.works(JobClosed)
async def join_parts(closed: JobClosed, context: Context[Registry]) -> list[Event]:
    async def join(job: SplitJob) -> list[Event]:
        models = [await context.state.open(split.run.model) for split in job.runs]
        return [await asyncio.to_thread(jobs.join, job, models, context.store)]

    _report(context, 1)
    # An optional part that failed has left no file.
    with _sparing(optional=any(split.run.optional for split in closed.job.runs)):
        return await join(closed.job)
    return await join(closed.job.without_optional())


@service.every(_TIDY_EVERY_S)
async def close_abandoned_jobs(context: Context[Registry]) -> None:
    has_ended = exists().where(views.answers.c.inquiry_id == tables.jobs.c.inquiry_id)
    async with context.database.connect() as db:
        abandoned = list(await db.scalars(select(tables.jobs.c.id).where(has_ended)))
    for job_id in abandoned:
        with unless("conflict"):
            await context.bus.send(CloseJob(job_id=job_id))


@service.handles(CloseJob)
async def close_job(command: CloseJob, db: AsyncConnection, _: Settings) -> list[Event]:
    if row := await _job_row(db, command.job_id):
        return [JobClosed(job=row.job)]
    raise Refusal("The job is already closed.", "conflict")


@service.runs
async def compile_kernels(_: Context[Registry]) -> None:
    """Beside the first requests, since the first start on a machine takes seconds to do it."""
    await asyncio.to_thread(warm_up)


@service.applies(ModelAdded)
def _(event: ModelAdded, time: datetime) -> list[Executable]:
    card = event.card
    row = {"digest": card.digest, "id": card.id, "card": card, "files": event.files}
    return [
        update(tables.models).filter_by(id=card.id).values(removed=True),
        upsert(tables.models, **row, added_at=time, removed=False),
    ]


@service.applies(ModelRemoved)
def _(event: ModelRemoved, time: datetime) -> list[Executable]:
    return [update(tables.models).filter_by(id=event.model_id).values(removed=True)]


@service.applies(JobSplit)
def _(event: JobSplit, time: datetime) -> list[Executable]:
    job = event.job
    row = {"id": job.id, "inquiry_id": job.inquiry.id, "job": job}
    return [insert(tables.jobs).values(**row, finished=0, objects=0)]


@service.applies(PartFinished)
def _(event: PartFinished, time: datetime) -> list[Executable]:
    job = tables.jobs.c
    counts = {"finished": job.finished + 1, "objects": job.objects + event.objects}
    return [update(tables.jobs).filter_by(id=event.job_id).values(counts)]


@service.applies(JobClosed)
def _(event: JobClosed, time: datetime) -> list[Executable]:
    return [delete(tables.jobs).filter_by(id=event.job.id)]


async def _job_row(db: AsyncConnection, job_id: UUID) -> Row[*tuple[Any, ...]] | None:
    """None once the job is closed."""
    return (await db.execute(select(tables.jobs).filter_by(id=job_id))).first()


@contextmanager
def _sparing(*, optional: bool) -> Iterator[None]:
    """Go on after a failure of work with an optional run in it. An outage is only waited out."""
    try:
        yield
    except Refusal as refusal:
        if not optional or refusal.kind == "unavailable":
            raise
        log.warning("went on without an optional model", cause=refusal.detail)


def _report(context: Context[Registry], fraction: float) -> None:
    context.report("running models", READ_AT + (RUN_AT - READ_AT) * fraction)
