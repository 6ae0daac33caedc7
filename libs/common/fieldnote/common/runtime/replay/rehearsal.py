"""Services at work inside a replay's transaction, where nothing that they do lasts."""

import asyncio
import shutil
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path
from typing import Any, cast
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event, Message, ServiceName, Value
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.runtime import clock
from fieldnote.common.runtime.bus import Bus
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.database import Database, driver_of
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.rechecks import ERASED, Case, NotCheckable, Recheck
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings

_CUT_OFF = {"offline": True, "llm_url": None, "llm_model": None, "hindsight_url": None}


class CannotRehearse(Refusal):
    """The fault is this machine's, and says nothing about the log."""


class _Overlay(ObjectStore):
    """Reads the home's permanent files, and writes to a folder of its own."""

    def __init__(self, folder: Path, home: ObjectStore) -> None:
        super().__init__(folder)
        self._home = home

    def path(self, key: str) -> Path:
        if not key:
            raise NotCheckable(ERASED)
        if super().has(key) or not key.startswith("sha256/"):
            return super().path(key)
        with unless("not_found"):
            return self._home.path(key)
        raise NotCheckable("a file is missing")

    def has(self, key: str) -> bool:
        return super().has(key) or (key.startswith("sha256/") and self._home.has(key))


class Rehearsal:
    """To the services it is both the database and the bus."""

    def __init__(
        self,
        db: AsyncConnection,
        services: Mapping[ServiceName, Service[Any]],
        settings: Settings,
        store: ObjectStore,
    ) -> None:
        self.excuses: list[str] = []
        """Why a difference in the latest case would prove nothing."""
        self._db, self._services, self._home_store = db, services, store
        self._settings = settings.model_copy(update=_CUT_OFF)
        self._states: dict[ServiceName, object] = {}
        self._exits = AsyncExitStack()
        # One name for every case, as a service's state holds on to its store.
        self._folder = Path(self._exits.enter_context(store.scratch())) / "case"
        self._store = _Overlay(self._folder, store)

    async def aclose(self) -> None:
        await self._exits.aclose()

    async def decide(
        self, recheck: Recheck[Any], logged: Sequence[Event], cause: Event | None
    ) -> Sequence[Event]:
        self._recheck, self.excuses = recheck, []
        savepoint = (await driver_of(self._db)).transaction()
        await savepoint.start()
        try:
            context = await self._context(logged[0].owner)
            case = Case(logged, cause, context, self._play, self.excuses.append)
            return await recheck.decide(case)
        finally:
            await savepoint.rollback()
            await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)

    def connect(self) -> nullcontext[AsyncConnection]:
        return nullcontext(self._db)

    async def send(self, command: Message, actor: UUID | None = None) -> Event:
        self._admit(command)
        return (await self._carry_out(command, command.owner))[0]

    async def ask(self, query: Message, timeout: float | None = None) -> Value:  # noqa: ASYNC109
        self._admit(query)
        read = self._services[query.owner].reads[query.type]
        return await read(query, await self._context(query.owner))

    def _admit(self, message: Message) -> None:
        if type(message) not in self._recheck.through:
            asked = self._recheck.outside.get(type(message), message.owner)
            self.excuses.append(f"it asked {asked}")
            raise Refusal(f"{message.type} is not sent while a log is verified.", "unavailable")

    async def _play(self, first: Event) -> list[Event]:
        waiting, others = deque([first]), []
        while waiting:
            event = waiting.popleft()
            if type(event) in self._recheck.through:
                for name in event.subscribers:
                    waiting += await self._carry_out(event, name)
            else:
                others.append(event)
        return others

    async def _carry_out(self, message: Message, name: ServiceName) -> Sequence[Event]:
        service = self._services[name]
        if job := service.jobs.get(message.type):
            events = await job(message, await self._context(name))
        else:
            events = await service.handlers[message.type](message, self._db, self._settings)
        for event in events:
            for statement in service.applying(event, clock.now()):
                await self._db.execute(statement)
        return events

    async def _context(self, name: ServiceName) -> Context[Any]:
        """A service's models are loaded only if the log has work for it."""
        loop = asyncio.get_running_loop()
        database, bus = cast("Database", self), cast("Bus", self)
        platform = Platform(self._settings, database, bus, self._store, loop)
        if name not in self._states:
            lifespan = self._services[name].lifespan
            opening = lifespan(platform) if lifespan else nullcontext()
            try:
                self._states[name] = await self._exits.enter_async_context(opening)
            except Exception as error:
                raise CannotRehearse(f"The {name} service cannot start: {error}") from error
        return Context(**vars(platform), state=self._states[name])
