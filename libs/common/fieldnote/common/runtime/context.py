"""What a job, a read or a chore can reach."""

import asyncio
from dataclasses import dataclass
from typing import Generic, TypeVar
from uuid import UUID

from fieldnote.common.contracts.inquiries import Progress
from fieldnote.common.runtime.bus import Bus
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings

StateT = TypeVar("StateT")


@dataclass(frozen=True)
class Platform:
    """One process's connections."""

    settings: Settings
    database: Database
    bus: Bus
    store: ObjectStore
    loop: asyncio.AbstractEventLoop


@dataclass(frozen=True)
class Context(Platform, Generic[StateT]):
    state: StateT
    correlation_id: UUID | None = None

    def report(self, stage: str, fraction: float | None = None) -> None:
        """Tell whoever waits for this inquiry how it is going. Any thread may call it."""
        if self.correlation_id:
            progress = Progress(stage=stage, fraction=fraction)
            asyncio.run_coroutine_threadsafe(
                self.bus.broadcast(self.correlation_id, progress), self.loop
            )
