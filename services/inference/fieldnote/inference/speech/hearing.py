"""From a recording to a transcript, by the local model or a server."""

import asyncio
from functools import cache, partial

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.speech import MAX_HEARD_S, Transcribe, Transcript
from fieldnote.common.runtime.audio import Samples, read_audio, write_mp3
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.inference.speech import endpoint
from fieldnote.inference.speech.checkpoints import converted
from fieldnote.inference.speech.doubts import Guess, doubt_in_sound, doubt_in_words
from fieldnote.inference.speech.lanes import Lane
from fieldnote.inference.speech.sessions import models_folder
from fieldnote.inference.speech.whisper import Whisper

_lane = Lane("recordings", most_waiting=8)


async def hear(query: Transcribe, store: ObjectStore, settings: Settings) -> Transcript:
    samples = await asyncio.to_thread(
        lambda: read_audio(store.path(query.recording.key), MAX_HEARD_S)
    )
    if doubt := doubt_in_sound(samples):
        return Transcript(doubt=doubt)
    if settings.speech_url:
        mp3 = await asyncio.to_thread(_as_mp3, samples, store)
        guess = await endpoint.transcribe(mp3, query.language, query.names, settings)
    else:
        work = partial(_guess, samples, query, settings)
        guess = await _lane.run(work, settings.speech_timeout_s)
    return Transcript(text=guess.text, doubt=doubt_in_words(guess, query.language, query.names))


def _guess(samples: Samples, query: Transcribe, settings: Settings) -> Guess:
    whisper = _whisper(settings)
    return whisper.decode(whisper.encode(samples), query.language, query.names)


@cache
def _whisper(settings: Settings) -> Whisper:
    log.info("opening the speech model", model=settings.speech_model)
    try:
        return Whisper(converted(settings.speech_model, models_folder(settings)))
    except Exception as error:  # The hub, the disk and the checkpoint each have their own.
        log.error("no speech model", model=settings.speech_model, exc_info=True)
        raise Refusal("The speech model could not be opened.", "unavailable") from error


def _as_mp3(samples: Samples, store: ObjectStore) -> bytes:
    """One format for every server, with nothing of the phone's file but its sound."""
    with store.scratch() as scratch:
        write_mp3(samples, path := scratch / "speech.mp3")
        return path.read_bytes()
