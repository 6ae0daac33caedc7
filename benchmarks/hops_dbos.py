"""The five transactions as a DBOS workflow, in both of the styles that it offers."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from uuid import UUID, uuid4

from dbos import DBOS, AsyncSQLAlchemyDatasource, SQLAlchemyDatasource

from benchmarks.hops_table import HOPS, TEXT, noting

Pipeline = Callable[[], Awaitable[None]]
# Our own level. Its default, serializable, would have it retry for conflicts that are none.
ISOLATION = "READ COMMITTED"
THREADS = 10


@contextmanager
def launched(database_url: str) -> Iterator[None]:
    DBOS(config={"name": "hops", "system_database_url": database_url, "log_level": "ERROR"})
    DBOS.launch()
    try:
        yield
    finally:
        DBOS.destroy()


@asynccontextmanager
async def async_workflows(database_url: str, _: str) -> AsyncIterator[Pipeline]:
    source = await AsyncSQLAlchemyDatasource.create(database_url)

    @source.transaction(isolation_level=ISOLATION)
    async def note(pipeline: UUID, hop: int, text: str) -> None:
        await source.sql_session().execute(noting(pipeline, hop, text))

    @DBOS.workflow()
    async def workflow(pipeline: UUID, text: str) -> None:
        for hop in range(HOPS):
            await note(pipeline, hop, text)

    with launched(database_url):
        yield lambda: workflow(uuid4(), TEXT)


@asynccontextmanager
async def threaded_workflows(database_url: str, _: str) -> AsyncIterator[Pipeline]:
    source = SQLAlchemyDatasource.create(database_url)

    @source.transaction(isolation_level=ISOLATION)
    def note(pipeline: UUID, hop: int, text: str) -> None:
        source.sql_session().execute(noting(pipeline, hop, text))

    @DBOS.workflow()
    def workflow(pipeline: UUID, text: str) -> None:
        for hop in range(HOPS):
            note(pipeline, hop, text)

    loop = asyncio.get_running_loop()
    with launched(database_url), ThreadPoolExecutor(THREADS) as threads:
        yield lambda: loop.run_in_executor(threads, workflow, uuid4(), TEXT)
