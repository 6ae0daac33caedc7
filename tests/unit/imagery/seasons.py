"""Seeded series of an area's mean NDVI."""

from datetime import date, timedelta

import numpy as np

START, YEARS = date(2018, 1, 1), 5
# Out of season, at its height, the days that it lasts, and how much its date and height vary.
COVERS = {
    "evergreen": (0.78, 0.84, 180, 10, 0.02),
    "deciduous": (0.45, 0.88, 170, 10, 0.03),
    "crop": (0.15, 0.75, 110, 15, 0.1),
    "dryland": (0.14, 0.5, 100, 20, 0.2),
}


def made_series(cover, spacing, seed, *, cleared=False, drift=0.0):
    """Its days, its values, and the day from which a cleared one is bare.

    Cloud takes two passes in five, and haze that nothing caught lowers one in twenty of the rest.
    """
    chance = np.random.default_rng(seed)
    low, high, length, late_days, wetter = COVERS[cover]
    times = np.arange(chance.integers(spacing), 365 * YEARS, spacing)
    times = times[chance.random(len(times)) > 0.4]
    peaks = chance.uniform(0, 365) + 365.25 * np.arange(-1, YEARS + 1)
    peaks += chance.normal(0, late_days, len(peaks))
    green = 1 / (1 + np.exp((abs(times[:, None] - peaks) - length / 2) / 10))
    values = low + (high - low) * (green @ chance.normal(1, wetter, len(peaks)))
    when = int(chance.uniform(1.5, YEARS - 1.2) * 365)
    if cleared:
        values[times >= when] = 0.12 + 0.3 * (values[times >= when] - low)
    values += drift * times / 365.25 + chance.normal(0, 0.02, len(times))
    values -= (chance.random(len(times)) < 0.05) * chance.uniform(0.05, 0.3, len(times)) * values
    return [START + timedelta(int(time)) for time in times], values, START + timedelta(when)
