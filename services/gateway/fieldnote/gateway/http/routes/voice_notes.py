"""Recordings for the village's officer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any, TypeVar
from uuid import UUID, uuid5

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse
from pydantic import AwareDatetime, Field
from sqlalchemy import ColumnElement, Row, Select, func, select

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.plot_views import farmers, plots, serves, villages
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.speech import LeaveVoiceNote, MarkVoiceNote, NoteCause, VoiceNote
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Sentence
from fieldnote.gateway.http.caller import Caller, Staff
from fieldnote.gateway.http.farming import find_plot, viewer
from fieldnote.gateway.http.paging import Page, Pager
from fieldnote.gateway.http.shares import Shares
from fieldnote.gateway.tables import users, voice_notes

router = APIRouter(prefix="/voice-notes", tags=["speech"])
_shares = Shares("recordings", most_a_user=3)
_EARLIEST = datetime(2025, 1, 1, tzinfo=UTC)


class RecordingForm(Body):
    language: Language
    plot_id: UUID | None = None


class NoteForm(RecordingForm):
    cause: NoteCause = "message"
    heard: Sentence | None = Field(None, description="What the speaker says was misheard.")
    recorded_at: AwareDatetime | None = Field(None, description="Default, and at the latest: now.")


class Marking(Body):
    handled: bool


class PublicVoiceNote(VoiceNote):
    speaker: str
    phone: str | None
    plot: str | None
    village_id: UUID | None
    village: str | None
    recorded_at: datetime
    handled_at: datetime | None
    seconds: float
    audio_url: str


FormT = TypeVar("FormT", bound=RecordingForm)


@asynccontextmanager
async def recording(
    request: Request, model: type[FormT], caller: Caller
) -> AsyncIterator[tuple[FormT, Upload]]:
    async with uploads.read_form(request, model) as (form, files):
        if len(files) > 1:
            raise Refusal("file: send one recording at a time.")
        with _shares.taken_by(caller.user.id):
            async with uploads.staged(caller.platform.store, files) as (upload,):
                yield form, upload


async def leave(form: NoteForm, upload: Upload, caller: Caller, body: object) -> UUID:
    note = VoiceNote(
        **form.model_dump(exclude_none=True),
        id=uuid5(caller.user.id, upload.sha256),
        speaker_id=caller.user.id,
    )
    recorded_at = caller.made_at or _if_credible(form.recorded_at)
    command = LeaveVoiceNote(note=note, recording=upload, recorded_at=recorded_at)
    return (await caller.send(command, (body, upload.sha256))).note.id


def _if_credible(time: datetime | None) -> datetime:
    """A cheap phone's clock starts again with its battery, which must not cost it the note."""
    now = datetime.now(UTC)
    return time if time and _EARLIEST < time < now else now


@router.post(
    "",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": uploads.form_schema(NoteForm)}},
)
async def leave_voice_note(request: Request, caller: Caller) -> PublicVoiceNote:
    """The same recording twice is one note."""
    async with recording(request, NoteForm, caller) as (form, upload):
        if form.plot_id:
            await find_plot(form.plot_id, caller)
        return await get_voice_note(await leave(form, upload, caller, form), caller)


@router.get("")
async def list_voice_notes(
    caller: Caller, pager: Pager, handled: bool | None = None, village_id: UUID | None = None
) -> Page[PublicVoiceNote]:
    query = _visible(caller)
    if handled is not None:
        query = query.where(voice_notes.c.handled_at.is_not(None) == handled)
    if village_id:
        query = query.where(villages.c.id == village_id)
    rows, cursor = await pager.read(query, voice_notes.c.recorded_at)
    return Page(items=list(map(_publish, rows)), next=cursor)


@router.get("/{note_id}")
async def get_voice_note(note_id: UUID, caller: Caller) -> PublicVoiceNote:
    return _publish(await _find(note_id, caller))


@router.get("/{note_id}/audio.mp3", response_class=FileResponse)
async def play_voice_note(note_id: UUID, caller: Caller) -> FileResponse:
    key = (await _find(note_id, caller)).audio
    path = await asyncio.to_thread(caller.platform.store.path, key)
    return FileResponse(path, media_type="audio/mpeg", headers={"Cache-Control": "no-store"})


@router.patch("/{note_id}")
async def mark_voice_note(note_id: UUID, body: Marking, caller: Staff) -> PublicVoiceNote:
    await _find(note_id, caller)
    await caller.send(MarkVoiceNote(note_id=note_id, handled=body.handled), body)
    return await get_voice_note(note_id, caller)


async def _find(note_id: UUID, caller: Caller) -> Row[*tuple[Any, ...]]:
    one = _visible(caller).where(voice_notes.c.id == note_id)
    return await caller.find(one, f"voice note {note_id}")


def _visible(caller: Caller) -> Select[*tuple[Any, ...]]:
    seen = voice_notes.c.speaker_id == caller.user.id
    if caller.user.role != "farmer":
        # Without a village, it is for those who serve every one.
        seen |= serves(viewer(caller), func.coalesce(villages.c.id, UUID(int=0)))
    named = (users.c.name, farmers.c.farmer, plots.c.plot, villages.c.village)
    return (
        select(voice_notes, *named)
        .select_from(voice_notes)
        .join(users, users.c.id == voice_notes.c.speaker_id)
        .outerjoin(farmers, farmers.c.id == voice_notes.c.speaker_id)
        .outerjoin(plots, plots.c.id == voice_notes.c.plot_id)
        .outerjoin(villages, villages.c.id == _village_id())
        .where(seen)
    )


def _village_id() -> ColumnElement[UUID]:
    """Worked out on reading, so that a note follows a merged village or a moved plot."""
    owned = plots.alias()
    first = select(owned.c.village_id).where(owned.c.owner_id == voice_notes.c.speaker_id)
    of_first_plot = first.order_by(owned.c.added_at).limit(1).correlate(voice_notes)
    return func.coalesce(plots.c.village_id, farmers.c.village_id, of_first_plot.scalar_subquery())


def _publish(row: Row[*tuple[Any, ...]]) -> PublicVoiceNote:
    return PublicVoiceNote(
        **dict(row.note),
        speaker=row.farmer.name if row.farmer else row.name,
        phone=(row.farmer and row.farmer.phone) or None,
        plot=row.plot and row.plot.name,
        village_id=row.village and row.village.id,
        village=row.village and row.village.name,
        recorded_at=row.recorded_at,
        handled_at=row.handled_at,
        seconds=row.seconds,
        audio_url=f"/v1/voice-notes/{row.id}/audio.mp3",
    )
