"""Recordings as phones make them, and as every browser can play them."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from fieldnote.common.contracts.refusals import Refusal

RATE = 16_000
Samples = NDArray[np.float32]
"""Mono, between -1 and 1."""

# A playlist is a format too, and would have FFmpeg open whatever it names.
_OPTIONS = {"format_whitelist": "matroska,mov,ogg,wav,mp3,aac,amr,flac"}
_BIT_RATE = 32_000
_RECORDED_RATES = range(8_000, 192_001)
"""At a lower one, a few bytes could be resampled into gigabytes."""


def read_audio(path: Path, most_seconds: float) -> Samples:
    """Whatever was read before a fault is kept, since a phone may stop in mid-packet."""
    pieces: list[Samples] = []
    count = 0
    try:
        for piece in _decoded(path):
            pieces.append(piece)
            if (count := count + len(piece)) > most_seconds * RATE:
                raise Refusal(f"file: it is longer than {most_seconds:g} seconds.", "too_large")
    except (av.FFmpegError, ValueError):
        pass
    if not count:
        raise Refusal("file: it holds no sound in WebM, MP4, Ogg, WAV, MP3, AAC, AMR or FLAC.")
    return np.nan_to_num(np.concatenate(pieces)).clip(-1, 1)


def _decoded(path: Path) -> Iterator[Samples]:
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(path, container_options=_OPTIONS) as container:
        for stream in container.streams.audio[:1]:
            for frame in container.decode(stream):
                if frame.rate not in _RECORDED_RATES:
                    raise Refusal(
                        f"file: it has {frame.rate:,} samples a second, not 8 to 192 kHz."
                    )
                for resampled in resampler.resample(frame):
                    yield np.asarray(resampled.to_ndarray()[0], np.float32)


def as_mp3(samples: Samples, rate: int = RATE) -> bytes:
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.rate = rate
    with av.open(mp3 := BytesIO(), "w", format="mp3") as container:
        stream = container.add_stream("mp3", rate, layout="mono", bit_rate=_BIT_RATE)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return mp3.getvalue()
