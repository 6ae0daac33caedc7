"""Keeps the recordings that an officer should listen to."""

import asyncio
from datetime import datetime

from sqlalchemy import Executable, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.speech import (
    MAX_NOTE_S,
    LeaveVoiceNote,
    MarkVoiceNote,
    RemoveVoiceNote,
    VoiceNoteLeft,
    VoiceNoteMarked,
    VoiceNoteRemoved,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.tables import voice_notes

_MOST_WAITING = 100

part: Service[None] = Service("gateway")


@part.works(LeaveVoiceNote)
async def leave_note(command: LeaveVoiceNote, context: Context[None]) -> list[Event]:
    waiting = select(func.count()).where(
        voice_notes.c.speaker_id == command.note.speaker_id,
        voice_notes.c.handled_at.is_(None),
        voice_notes.c.id != command.note.id,
    )
    async with context.database.connect() as db:
        if (await db.execute(waiting)).scalar_one() >= _MOST_WAITING:
            raise Refusal(f"{_MOST_WAITING} of your voice notes are still waiting.", "conflict")
    return [await asyncio.to_thread(_kept, command, context.store)]


def _kept(command: LeaveVoiceNote, store: ObjectStore) -> VoiceNoteLeft:
    """As MP3, which any officer's browser can play and seek in, and without the phone's tags."""
    # FFmpeg would slow every start of the gateway.
    from fieldnote.common.runtime.audio import RATE, as_mp3, read_audio

    samples = read_audio(store.path(command.recording.key), MAX_NOTE_S)
    with store.scratch() as scratch:
        (path := scratch / "note.mp3").write_bytes(as_mp3(samples))
        return VoiceNoteLeft(
            note=command.note,
            audio=store.keep(path),
            seconds=round(len(samples) / RATE, 1),
            recorded_at=command.recorded_at,
        )


@part.handles(MarkVoiceNote)
async def mark_note(command: MarkVoiceNote, db: AsyncConnection, _: Settings) -> list[Event]:
    return [VoiceNoteMarked(**dict(command))]


@part.handles(RemoveVoiceNote)
async def remove_note(command: RemoveVoiceNote, db: AsyncConnection, _: Settings) -> list[Event]:
    return [VoiceNoteRemoved(**dict(command))]


@part.applies(VoiceNoteRemoved)
def _(event: VoiceNoteRemoved, time: datetime) -> list[Executable]:
    return [delete(voice_notes).filter_by(id=event.note_id)]


@part.applies(VoiceNoteLeft)
def _(event: VoiceNoteLeft, time: datetime) -> list[Executable]:
    found_by = event.note.model_dump(include={"id", "speaker_id", "plot_id"})
    return [insert(voice_notes).values(found_by | dict(event)).on_conflict_do_nothing()]


@part.applies(VoiceNoteMarked)
def _(event: VoiceNoteMarked, time: datetime) -> list[Executable]:
    handled_at = time if event.handled else None
    return [update(voice_notes).filter_by(id=event.note_id).values(handled_at=handled_at)]
