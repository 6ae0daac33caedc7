"""Speech and other sounds, in the formats that phones record."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np

from fieldnote.common.runtime.audio import RATE, read_audio
from fieldnote.inference.speech.voices import espeak

CODECS = {"webm": "libopus", "mp4": "aac", "ogg": "libopus", "wav": "pcm_s16le"}
QUESTION = "Can I use imidacloprid for whitefly?"


def speech(text, voice="en-us"):
    with TemporaryDirectory() as folder:
        return espeak(text, voice, Path(folder))


def silence(seconds=2):
    return np.zeros(int(seconds * RATE), np.float32)


def hiss(seconds=2, seed=0):
    return np.random.default_rng(seed).normal(0, 0.05, int(seconds * RATE)).astype(np.float32)


def encoded(samples, kind="wav"):
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.rate = RATE
    with av.open(content := io.BytesIO(), "w", format=kind) as container:
        container.metadata["comment"] = "Recorded at home"
        stream = container.add_stream(CODECS[kind], 48_000, layout="stereo")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return content.getvalue()


def decoded(content, most_seconds=120):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "sound")).write_bytes(content)
        return read_audio(path, most_seconds)
