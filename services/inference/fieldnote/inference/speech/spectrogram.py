"""Sound as Whisper takes it: thirty seconds of log-mel spectrogram."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fieldnote.common.contracts.speech import MAX_HEARD_S
from fieldnote.common.runtime.audio import RATE, Samples

_WINDOW, _HOP = 400, 160
# Slaney's mel scale is linear up to 1 kHz, which is 15 mels, and logarithmic above.
_KNEE_HZ, _KNEE_MELS, _LOG_STEP = 1000, 15, np.log(6.4) / 27


def log_mel(samples: Samples, bands: int) -> Samples:
    """Bands by frames."""
    whole = np.zeros(MAX_HEARD_S * RATE, np.float32)
    whole[: len(samples)] = samples[: len(whole)]
    frames = sliding_window_view(np.pad(whole, _WINDOW // 2, "reflect"), _WINDOW)[::_HOP][:-1]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1])) ** 2
    levels = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area."""
    mels = np.linspace(0, _KNEE_MELS + np.log(RATE / 2 / _KNEE_HZ) / _LOG_STEP, bands + 2)
    curved = np.exp(_LOG_STEP * (mels - _KNEE_MELS))
    edges = _KNEE_HZ * np.where(mels < _KNEE_MELS, mels / _KNEE_MELS, curved)
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [
        np.interp(hertz, corners, [0, 2 / (corners[2] - corners[0]), 0])
        for corners in sliding_window_view(edges, 3)
    ]
    return np.array(triangles, np.float32)
