"""The inference service: its messages, joined to the code that runs models."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.models import ListModels, Models
from fieldnote.common.contracts.runs import Output, Run, RunsFinished, RunsRequested
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.service import Service
from fieldnote.inference import tables
from fieldnote.inference.model import Model
from fieldnote.inference.registry import Registry
from fieldnote.inference.runs import Runner


@asynccontextmanager
async def _open_registry(platform: Platform) -> AsyncIterator[Registry]:
    yield Registry(platform)


service: Service[Registry] = Service(
    "inference", tables=tables.metadata, lifespan=_open_registry, job_workers=2
)


@service.answers(ListModels)
async def list_models(_: ListModels, context: Context[Registry]) -> Models:
    return Models(cards=await context.state.cards())


@service.works(RunsRequested)
async def run_models(request: RunsRequested, context: Context[Registry]) -> list[Event]:
    def whole(run: Run, model: Model) -> Output:
        with Runner(run, model, context.store, request.inquiry.id) as runner:
            return runner.whole()

    outputs = [
        await asyncio.to_thread(whole, run, await context.state.open(run.model))
        for run in request.runs
    ]
    return [RunsFinished(**dict(request), outputs=tuple(outputs))]
