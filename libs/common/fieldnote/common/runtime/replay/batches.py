"""Lines made ready for Postgres, and written a batch at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from asyncpg import Connection, PostgresError
from pydantic_core import to_json
from sqlalchemy import Dialect

from fieldnote.common.contracts.messages import Envelope, Event, ServiceName
from fieldnote.common.runtime.replay.lines import Exported, Line
from fieldnote.common.runtime.replay.statements import Compiler, Pipeline, Step
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import events

BATCH_EVENTS, _BATCH_BYTES = 2000, 4 * 2**20
_COLUMNS = tuple(Envelope.model_fields)
_FAULTS_OF_A_LINE = ("21", "22", "23", "54")
"""Classes of SQLSTATE. Any other, such as a full disk, is the server's."""


class Entry(NamedTuple):
    line: Line
    envelope: Exported
    event: Event
    row: tuple[object, ...]
    steps: list[Step]


class Reader:
    """It does all of a replay's computing, so it can run beside the writing."""

    def __init__(
        self,
        lines: Iterator[Line],
        after: UUID | None,
        services: Mapping[ServiceName, Service[Any]],
        dialect: Dialect,
    ) -> None:
        self._lines, self._previous, self._services = lines, after, services
        self._compiler = Compiler(dialect)

    def next_batch(self) -> list[Entry]:
        """Empty at the end."""
        batch, size = [], 0
        for line in self._lines:
            batch.append(self._entry(line))
            size += len(line.text)
            if len(batch) == BATCH_EVENTS or size >= _BATCH_BYTES:
                break
        return batch

    def _entry(self, line: Line) -> Entry:
        envelope = line.envelope()
        if envelope.follows not in (None, self._previous):
            raise line.fault(f"leaves a gap: the event before it, {envelope.follows}, is missing")
        self._previous = envelope.id
        with line.blamed():
            event = envelope.unwrap()
            if not isinstance(event, Event):
                raise ValueError(f"{envelope.type} is not an event")
            statements = self._services[event.owner].applying(event, envelope.time)
            steps = [self._compiler.step(statement) for statement in statements]
        cells = vars(envelope) | {"data": to_json(envelope.data).decode()}
        return Entry(line, envelope, event, tuple(cells[name] for name in _COLUMNS), steps)


class Writer:
    """Call it inside a transaction."""

    def __init__(self, driver: Connection) -> None:
        self._driver = driver
        self._pipeline = Pipeline(driver)

    async def write(self, entries: Sequence[Entry]) -> None:
        start = 0
        for stop, entry in enumerate(entries, 1):
            # An applier that reads or changes the log must not meet later events there.
            if stop == len(entries) or any(events.fullname in step.sql for step in entry.steps):
                await self._write(entries[start:stop])
                start = stop

    async def _write(self, entries: Sequence[Entry]) -> None:
        with suppress(PostgresError):
            async with self._driver.transaction():
                await self._log(entries)
                await self._pipeline.run([step for entry in entries for step in entry.steps])
            return
        self._pipeline.forget()
        for entry in entries:
            await self._write_alone(entry)

    async def _write_alone(self, entry: Entry) -> None:
        """The slow way, which can tell which line is at fault."""
        try:
            await self._log([entry])
            for step in entry.steps:
                await self._driver.execute(step.sql, *step.arguments)
        except PostgresError as error:
            if not error.sqlstate.startswith(_FAULTS_OF_A_LINE):
                raise
            raise entry.line.fault(f"cannot be applied: {error.message}") from error

    async def _log(self, entries: Sequence[Entry]) -> None:
        await self._driver.copy_records_to_table(
            events.name,
            schema_name=events.schema,
            columns=_COLUMNS,
            records=[entry.row for entry in entries],
        )
