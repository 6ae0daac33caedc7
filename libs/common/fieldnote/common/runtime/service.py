"""How a service declares its work. The runner supplies transactions, acks and retries."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from itertools import product
from typing import Any, Generic, TypeVar, cast
from uuid import UUID

from prometheus_client import Counter
from sqlalchemy import Executable, MetaData
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import (
    Command,
    Event,
    EventT,
    Message,
    Query,
    ServiceName,
    Value,
)
from fieldnote.common.runtime.context import Context, Platform, StateT
from fieldnote.common.runtime.erasure.blanking import Scope
from fieldnote.common.runtime.rechecks import Decider, Recheck
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import expect_work

WorkT = TypeVar("WorkT", bound=Event | Command[Any])
QueryT = TypeVar("QueryT", bound=Query[Any])

Handler = Callable[[WorkT, AsyncConnection, Settings], Awaitable[Sequence[Event]]]
Job = Callable[[WorkT, Context[StateT]], Awaitable[Sequence[Event]]]
Read = Callable[[QueryT, Context[StateT]], Awaitable[Value]]
Chore = Callable[[Context[StateT]], Coroutine[Any, Any, None]]
Applier = Callable[[EventT, datetime], Sequence[Executable]]
Tally = Callable[[EventT], None]
Eraser = Callable[[UUID, Scope, Context[StateT]], Awaitable[None]]
Lifespan = Callable[[Platform], AbstractAsyncContextManager[StateT]]


class Service(Generic[StateT]):
    """`lifespan` opens what jobs and reads share, such as a model, as their `context.state`."""

    def __init__(
        self,
        name: ServiceName,
        *,
        tables: MetaData | None = None,
        lifespan: Lifespan[StateT] | None = None,
        job_workers: int = 8,
    ) -> None:
        self.name = name
        self.tables = tables
        self.lifespan = lifespan
        self.job_workers = job_workers
        self.handlers: dict[str, Handler[Any]] = {}
        self.jobs: dict[str, Job[Any, StateT]] = {}
        self.reads: dict[str, Read[Any, StateT]] = {}
        self.appliers: dict[str, Applier[Any]] = {}
        self.checks: dict[str, Recheck[StateT]] = {}
        self.tallies: dict[str, Tally[Any]] = {}
        self.series: list[tuple[Counter, tuple[str, ...]]] = []
        self.chores: dict[Chore[StateT], float] = {}
        self.erasers: list[Eraser[StateT]] = []
        self.servers: list[Chore[StateT]] = []

    def handles(self, message: type[WorkT]) -> Callable[[Handler[WorkT]], Handler[WorkT]]:
        """A handler runs in the transaction that commits its events, with the key locked."""
        return _register(self.handlers, message.type)

    def works(self, message: type[WorkT]) -> Callable[[Job[WorkT, StateT]], Job[WorkT, StateT]]:
        """A job holds no transaction and must be safe to repeat: the first to finish commits.

        It is dropped once the inquiry that caused it has ended.
        """
        return _register(self.jobs, message.type)

    def answers(
        self, query: type[QueryT]
    ) -> Callable[[Read[QueryT, StateT]], Read[QueryT, StateT]]:
        """A read changes no table."""
        return _register(self.reads, query.type)

    def applies(self, event: type[EventT]) -> Callable[[Applier[EventT]], Applier[EventT]]:
        """An applier turns one of the service's own events, and its time, into statements."""
        return _register(self.appliers, event.type)

    def rechecks(
        self,
        *events: type[Event],
        through: Sequence[type[Message]] = (),
        outside: Mapping[type[Message], str] | None = None,
        ignoring: Sequence[str] = (),
        singly: bool = False,
    ) -> Callable[[Decider[StateT]], Decider[StateT]]:
        """A recheck gives what the service would commit today, in place of these events of a log.

        `Recheck` explains the options.
        """

        def register(decide: Decider[StateT]) -> Decider[StateT]:
            recheck = Recheck(decide, through, outside or {}, ignoring, singly)
            self.checks |= dict.fromkeys((event.type for event in events), recheck)
            return decide

        return register

    def counts(self, event: type[EventT]) -> Callable[[Tally[EventT]], Tally[EventT]]:
        """A tally hears of the service's own event once it has committed, and never in a replay."""
        return _register(self.tallies, event.type)

    def starts_at_zero(self, counter: Counter, *labels: Iterable[str]) -> None:
        """Give every value of each label. `increase` cannot see a series that begins at 1."""
        self.series += [(counter, values) for values in product(*labels)]

    def every(self, seconds: float) -> Callable[[Chore[StateT]], Chore[StateT]]:
        """A chore runs on every replica, so it must be safe to run twice at once."""

        def schedule(chore: Chore[StateT]) -> Chore[StateT]:
            self.chores[chore] = seconds
            return chore

        return schedule

    def erases(self, eraser: Eraser[StateT]) -> Eraser[StateT]:
        """An eraser removes what is kept of a user outside the tables. It is run until it ends."""
        self.erasers.append(eraser)
        return eraser

    def runs(self, server: Chore[StateT]) -> Chore[StateT]:
        """A server starts once the service consumes. If it fails, the process stops."""
        self.servers.append(server)
        return server

    def include(self, *parts: "Service[StateT] | Service[None]") -> None:
        """A service with many kinds of work may declare each in a module of its own.

        A part that uses no state suits any service.
        """
        for part in cast("Sequence[Service[StateT]]", parts):
            self.handlers |= part.handlers
            self.jobs |= part.jobs
            self.reads |= part.reads
            self.appliers |= part.appliers
            self.checks |= part.checks
            self.tallies |= part.tallies
            self.series += part.series
            self.chores |= part.chores
            self.erasers += part.erasers
            self.servers += part.servers

    def applying(self, event: Event, time: datetime) -> Sequence[Executable]:
        applier = self.appliers.get(event.type)
        return applier(event, time) if applier else ()

    def start_counting(self) -> None:
        expect_work(self.name, self.handlers | self.jobs | self.reads)
        for counter, labels in self.series:
            counter.labels(*labels)

    def count(self, committed: Iterable[Event]) -> None:
        for event in committed:
            if tally := self.tallies.get(event.type):
                tally(event)


FunctionT = TypeVar("FunctionT")


def _register(table: dict[str, Any], message_type: str) -> Callable[[FunctionT], FunctionT]:
    def register(function: FunctionT) -> FunctionT:
        table[message_type] = function
        return function

    return register
