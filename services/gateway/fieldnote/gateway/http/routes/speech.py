"""Speech in and out."""

import asyncio
from contextlib import nullcontext, suppress
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, StringConstraints
from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.plot_views import treatments
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.contracts.speech import Doubt, JudgeUrgency, Transcribe, Transcript, Voice
from fieldnote.common.runtime.telemetry import log
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Sentence
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import catalogue, find_plot
from fieldnote.gateway.http.routes.voice_notes import NoteForm, RecordingForm, leave, recording
from fieldnote.gateway.http.shares import Shares
from fieldnote.gateway.speech.bias import likely_names
from fieldnote.gateway.speech.spelling import Speller, lines

router = APIRouter(prefix="/speech", tags=["speech"])
_shares = Shares("texts to speak", most_a_user=8)
_RECENT_SPRAYS = 5
_LONGEST_TEXT = 2000


class Heard(BaseModel):
    text: str = Field(description="Read it back, and send it as a turn once it is confirmed.")
    doubt: Doubt | None = Field(description="Why it was not understood. `text` is then a guess.")
    emergency: bool = Field(description="Send `text` as a turn at once, whatever the doubt.")
    voice_note_id: UUID | None = Field(description="What was not understood went to the officer.")


class Reading(Body):
    text: Annotated[str, StringConstraints(max_length=10_000)]
    language: Language


class LineReading(Body):
    text: Sentence
    language: Language


class SpokenLine(BaseModel):
    shown: str
    spoken: str


class Script(BaseModel):
    lines: list[SpokenLine]


@router.post(
    "/transcripts",
    openapi_extra={
        "requestBody": {"required": True, "content": uploads.form_schema(RecordingForm)}
    },
)
async def transcribe(request: Request, caller: Caller) -> Heard:
    """A recording that was understood is not kept, and neither is its text."""
    async with recording(request, RecordingForm, caller) as (form, upload):
        transcript = await _transcript(form, upload, caller)
        text, doubt = transcript.text[:_LONGEST_TEXT].strip(), transcript.doubt
        emergency, note_id = await _is_emergency(text, caller), None
        if doubt and doubt != "silence":
            cause = "no_model" if doubt == "unavailable" else "not_understood"
            note = NoteForm(**dict(form), cause=cause, heard=text or None)
            # First steps must not be lost to a note that is refused.
            with suppress(Refusal) if emergency else nullcontext():
                note_id = await leave(note, upload, caller, form)
    return Heard(text=text, doubt=doubt, emergency=emergency, voice_note_id=note_id)


@router.post("/script")
async def write_script(body: Reading, caller: Caller) -> Script:
    """A text in subtitles, each with the spelling that a voice says rightly."""
    spoken = _speller(body.language, caller).spoken

    def write() -> list[SpokenLine]:
        return [SpokenLine(shown=line, spoken=spoken(line)) for line in lines(body.text)]

    with _shares.taken_by(caller.user.id):
        return Script(lines=[line for line in await asyncio.to_thread(write) if line.spoken])


@router.post("/audio", response_class=Response, responses={200: {"content": {"audio/mpeg": {}}}})
async def say(body: LineReading, caller: Caller) -> Response:
    """A text in the server's voice. It is spelt as for a script first."""
    with _shares.taken_by(caller.user.id):
        spoken = await asyncio.to_thread(_speller(body.language, caller).spoken, body.text)
        if not spoken:
            raise Refusal("text: it has nothing to say.")
        voiced = await caller.platform.bus.ask(Voice(text=spoken, language=body.language))
    return Response(voiced.mp3, media_type="audio/mpeg")


async def _transcript(form: RecordingForm, upload: Upload, caller: Caller) -> Transcript:
    query = Transcribe(recording=upload, language=form.language, names=await _names(form, caller))
    try:
        return await caller.platform.bus.ask(query)
    except Refusal as refusal:
        if refusal.kind not in ("unavailable", "failed"):
            raise
        log.warning("speech was not transcribed", cause=refusal.detail)
        return Transcript(doubt="unavailable")


async def _names(form: RecordingForm, caller: Caller) -> tuple[str, ...]:
    crop, sprays = None, []
    if form.plot_id:
        crop = (await find_plot(form.plot_id, caller)).seasons[-1].crop
        on_plot = select(treatments.c.treatment).filter_by(plot_id=form.plot_id)
        recent = on_plot.order_by(treatments.c.applied_on.desc()).limit(_RECENT_SPRAYS)
        async with caller.platform.database.connect() as db:
            sprays = list(await db.scalars(recent))
    return await asyncio.to_thread(likely_names, crop, sprays, form.language, catalogue(caller))


async def _is_emergency(text: str, caller: Caller) -> bool:
    with unless_unavailable():
        return bool(text) and (await caller.platform.bus.ask(JudgeUrgency(text=text))).is_emergency
    return False


def _speller(language: Language, caller: Caller) -> Speller:
    settings = caller.platform.settings
    helplines = (settings.emergency_number, settings.poison_number, settings.crisis_number)
    return Speller(language, catalogue(caller), helplines)
