"""What is known of the product that a scene was cut from, and what names tell of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from fieldnote.imagery.intake.dates import Acquired
from fieldnote.imagery.intake.sensors import NAIP, SENTINEL_2

T = TypeVar("T")
Level = Literal["surface", "top_of_atmosphere", "uncalibrated", "unknown"]
Encoding = Literal["landsat_level_1", "landsat_level_2", "espa"]
"""Landsat's three ways to store reflectance. ESPA made Collection 1's corrected products."""


@dataclass(frozen=True)
class Factors:
    """Reflectance = stored value * scale + offset."""

    scale: float
    offset: float = 0.0


@dataclass(frozen=True)
class Product:
    """What one source says: a metadata file, a raster's tags or a name."""

    sensor: str | None = None
    level: Level | None = None
    encoding: Encoding | None = None
    acquired: Acquired | None = None
    has_offset: bool | None = None
    """Whether Sentinel-2's processing baseline is 04.00 or later, and so adds 1000."""
    offset_said_removed: bool = False
    factors: Mapping[str, Factors] = field(default_factory=dict)
    """By common name."""
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The bands of each file, by its name in lower case."""


def _clue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:{pattern})", re.IGNORECASE)


_LANDSAT = _clue(r"l[ceot]0?([45789])(?:\d{13}|(?![a-z0-9]))|landsat[-_ ]?0?([45789])(?!\d)")
_SENSORS = (
    (_clue(r"sentinel[-_ ]?2|s2[a-d]?(?:[12][ac])?(?![a-z0-9])|msil[12]|hls\.s30"), SENTINEL_2),
    (_clue(r"hls\.l30|l8(?![a-z0-9])"), "Landsat 8"),
    (_clue(r"t\d\d[c-x][a-z]{2}(?![a-z0-9])"), SENTINEL_2),
    (_clue(r"naip|m_\d{7}_[ns][ew]_"), NAIP),
)
_LEVELS: tuple[tuple[re.Pattern[str], Level, Encoding | None], ...] = (
    (_clue(r"sr_band\d"), "surface", "espa"),
    (_clue(r"toa_band\d"), "top_of_atmosphere", "espa"),
    (_clue(r"sr_b\d|l2s[pr](?![a-z])"), "surface", "landsat_level_2"),
    (_clue(r"(?:(?:msi)?l2a|s2msi2a|level-2a|boa|sr|hls)(?![a-z])"), "surface", None),
    (_clue(r"(?:(?:msi)?l1c|s2msi1c|level-1c|toa)(?![a-z])"), "top_of_atmosphere", None),
    (_clue(r"l1(?:tp|gt|gs)|l[ceot]\d{14}[a-z]{3}"), "top_of_atmosphere", "landsat_level_1"),
    (_clue(r"t\d\d[a-z]{3}_\d{8}t\d{6}_\w{3}_[126]0m"), "surface", None),
)
_BASELINE = _clue(r"n(0\d)\.?\d\d(?![a-z0-9])")


def product_named(name: str) -> Product:
    """What a file's name, a product id or a platform's name gives away."""
    sensor = first(sensor for clue, sensor in _SENSORS if clue.search(name))
    if landsat := _LANDSAT.search(name):
        sensor = f"Landsat {landsat[1] or landsat[2]}"
    kinds = ((level, encoding) for clue, level, encoding in _LEVELS if clue.search(name))
    level, encoding = first(kinds) or (None, None)
    baseline = _BASELINE.search(name) if sensor == SENTINEL_2 else None
    return Product(sensor, level, encoding, has_offset=int(baseline[1]) >= 4 if baseline else None)


def first(values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value is not None), None)
