"""Drops the preferences that a user has asked to have forgotten."""

from datetime import datetime
from typing import Any

from sqlalchemy import Executable, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.memory import DropPreferences, PreferencesDropped
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.understanding.tables import preferences

part: Service[Any] = Service("understanding")


@part.handles(DropPreferences)
async def drop(command: DropPreferences, db: AsyncConnection, _: Settings) -> list[Event]:
    return [PreferencesDropped(user_id=command.user_id, names=command.names)]


@part.applies(PreferencesDropped)
def _(event: PreferencesDropped, time: datetime) -> list[Executable]:
    return [update(preferences).filter_by(user_id=event.user_id).values(dict.fromkeys(event.names))]
