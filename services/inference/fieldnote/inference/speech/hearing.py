"""From a recording to a transcript, by the local model or a server."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.speech import MAX_HEARD_S, Transcribe, Transcript
from fieldnote.common.runtime.audio import Samples, as_mp3, read_audio
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.inference.lanes import Lane
from fieldnote.inference.speech import endpoint
from fieldnote.inference.speech.checkpoints import converted
from fieldnote.inference.speech.doubts import Guess, doubt_in_sound, doubt_in_words
from fieldnote.inference.speech.models import models_folder
from fieldnote.inference.speech.whisper import Whisper

_lane = Lane("recordings", most_waiting=8)
_download = Lane("recordings", most_waiting=8)
"""It takes minutes, and a farmer should soon learn that no model is listening."""


async def hear(query: Transcribe, store: ObjectStore, settings: Settings) -> Transcript:
    samples = await asyncio.to_thread(
        lambda: read_audio(store.path(query.recording.key), MAX_HEARD_S)
    )
    if doubt := doubt_in_sound(samples):
        return Transcript(doubt=doubt)
    if settings.speech_url:
        # One format for every server, with nothing of the phone's file but its sound.
        mp3 = await asyncio.to_thread(as_mp3, samples)
        guess = await endpoint.transcribe(mp3, query.language, query.names, settings)
    else:
        model = await _download.run(partial(_fetched, settings), settings.speech_download_wait_s)
        work = partial(_guess, samples, query, model)
        guess = await _lane.run(work, settings.speech_timeout_s)
    return Transcript(text=guess.text, doubt=doubt_in_words(guess, query.language, query.names))


def _guess(samples: Samples, query: Transcribe, model: Path) -> Guess:
    with _opening(model.name):
        whisper = _whisper(model)
    return whisper.decode(whisper.encode(samples), query.language, query.names)


_whisper = cache(Whisper)


@cache
def _fetched(settings: Settings) -> Path:
    log.info("opening the speech model", model=settings.speech_model)
    with _opening(settings.speech_model):
        return converted(settings.speech_model, models_folder(settings))


@contextmanager
def _opening(model: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The hub, the disk and the checkpoint each have their own.
        log.error("no speech model", model=model, exc_info=True)
        raise Refusal("The speech model could not be opened.", "unavailable") from error
