"""Speech in and out, and the recordings that go to an officer. No event carries audio."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.catalogue import Upload
from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value

MAX_RECORDING_BYTES = 8 * 2**20
MAX_HEARD_S = 30
"""What Whisper hears at once."""
MAX_NOTE_S = 120

Doubt = Literal["silence", "noise", "wrong_script", "loop", "echo", "unsure", "unavailable"]
"""Why speech was not understood."""
NoteCause = Literal["not_understood", "misheard", "offline", "no_model", "message"]


class Transcript(Value):
    text: str = ""
    """With a doubt, it is only a guess."""
    doubt: Doubt | None = None


class Transcribe(Query[Transcript], type="speech.transcribe", owner="inference"):
    recording: Upload
    language: Language
    names: tuple[str, ...] = ()
    """What the speaker is likely to name, the likeliest first."""


class Voiced(Value):
    mp3: bytes
    """It is kept nowhere, since it may read back what a farmer then disowns."""


class Voice(Query[Voiced], type="speech.voice", owner="inference"):
    text: str
    language: Language


class Urgency(Value):
    is_emergency: bool


class JudgeUrgency(Query[Urgency], type="urgency.judge", owner="understanding"):
    """Whether a turn with this text would be answered as an emergency."""

    text: str


class VoiceNote(Value):
    id: UUID
    """A hash of its speaker and its recording."""
    speaker_id: UUID
    language: Language
    cause: NoteCause
    plot_id: UUID | None = None
    heard: Personal = ""
    """The model's guess, if it made one."""


class VoiceNoteLeft(Event, type="voice_note.left", owner="gateway"):
    """Leaving the same recording again changes nothing."""

    note: VoiceNote
    audio: Personal
    """The key of an MP3 file."""
    seconds: float
    recorded_at: datetime

    @property
    def key(self) -> UUID:
        return self.note.id


class VoiceNoteMarked(Event, type="voice_note.marked", owner="gateway"):
    note_id: UUID
    handled: bool

    @property
    def key(self) -> UUID:
        return self.note_id


class LeaveVoiceNote(Command[VoiceNoteLeft], type="voice_note.leave", owner="gateway"):
    note: VoiceNote
    recording: Upload
    recorded_at: datetime


class VoiceNoteRemoved(Event, type="voice_note.removed", owner="gateway"):
    note_id: UUID

    @property
    def key(self) -> UUID:
        return self.note_id


class RemoveVoiceNote(Command[VoiceNoteRemoved], type="voice_note.remove", owner="gateway"):
    note_id: UUID


class MarkVoiceNote(Command[VoiceNoteMarked], type="voice_note.mark", owner="gateway"):
    note_id: UUID
    handled: bool

    @property
    def key(self) -> UUID:
        return self.note_id
