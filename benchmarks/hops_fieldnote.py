"""Five services that hand one event down the line, on the wrappers that all services use."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from types import new_class
from uuid import UUID, uuid4

from benchmarks.hops_table import TEXT, noting
from fieldnote.common.contracts.messages import Envelope, Event
from fieldnote.common.runtime.commits import committing
from fieldnote.common.runtime.runner import running
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings

LINE = ("gateway", "understanding", "router", "plots", "guard", "explainer")
"""The first only starts a pipeline, as DBOS first records that a workflow has started."""


class Hop(Event):
    pipeline: UUID
    text: str

    @property
    def key(self) -> UUID:
        return self.pipeline

    @property
    def correlation(self) -> UUID:
        return self.pipeline


EVENTS = [
    new_class(f"Hop{n}", (Hop,), {"type": f"hop.{n}", "owner": name, "to": LINE[n + 1 : n + 2]})
    for n, name in enumerate(LINE)
]


def relay(hop: int, heard: type[Hop], said: type[Hop]) -> Service[None]:
    service = Service(said.owner)

    @service.handles(heard)
    async def pass_on(event: Hop, *_: object) -> list[Hop]:
        return [said(pipeline=event.pipeline, text=event.text)]

    service.applies(said)(lambda event, _: [noting(event.pipeline, hop, event.text)])
    return service


@asynccontextmanager
async def pipelines(
    database_url: str, nats_url: str
) -> AsyncIterator[Callable[[], Awaitable[None]]]:
    starter = Service(LINE[0])
    services = [relay(hop, *pair) for hop, pair in enumerate(pairwise(EVENTS))]

    async def pipeline() -> None:
        first = EVENTS[0](pipeline=uuid4(), text=TEXT)
        # As the gateway waits for a turn.
        async with platform.bus.listen(first.pipeline) as heard:
            async with committing(platform, starter, Envelope.wrap(first)) as commit:
                await commit.emit([first])
            while (await heard.get()).stage != EVENTS[-1].type:
                pass

    with TemporaryDirectory() as folder:
        settings = Settings(database_url=database_url, nats_url=nats_url, objects=Path(folder))
        async with running(services, settings) as platform:
            yield pipeline
