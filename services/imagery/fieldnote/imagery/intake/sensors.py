"""Sensors, and the many names of their bands."""

import re
from collections.abc import Mapping
from typing import Literal

from fieldnote.common.contracts.catalogue import REFLECTIVE

Scheme = Literal["scl", "qa_pixel", "pixel_qa", "bqa", "fmask"]

SENTINEL_2 = "Sentinel-2"
NAIP = "NAIP"
SKIP = "-"
"""The name of a band that no analysis uses."""

CLOUD_SCHEMES: tuple[Scheme, ...] = ("scl", "qa_pixel", "pixel_qa", "bqa", "fmask")

# In the order of Sentinel-2's `band_id`.
MSI = {
    "b1": "coastal",
    "b2": "blue",
    "b3": "green",
    "b4": "red",
    "b5": "rededge1",
    "b6": "rededge2",
    "b7": "rededge3",
    "b8": "nir",
    "b8a": "nir08",
    "b9": "nir09",
    "b10": SKIP,
    "b11": "swir16",
    "b12": "swir22",
}
_OLI = {
    "b1": "coastal",
    "b2": "blue",
    "b3": "green",
    "b4": "red",
    "b5": "nir",
    "b6": "swir16",
    "b7": "swir22",
    "b8": SKIP,
    "b9": SKIP,
    "b10": SKIP,
    "b11": SKIP,
}
_TM = {
    "b1": "blue",
    "b2": "green",
    "b3": "red",
    "b4": "nir",
    "b5": "swir16",
    "b6": SKIP,
    "b7": "swir22",
    "b8": SKIP,
}
NUMBERED_BANDS: Mapping[str | None, Mapping[str, str]] = {
    SENTINEL_2: MSI,
    NAIP: {"b1": "red", "b2": "green", "b3": "blue", "b4": "nir"},
    **{f"Landsat {number}": _TM for number in (4, 5, 7)},
    **{f"Landsat {number}": _OLI for number in (8, 9)},
}

_SYNONYMS = {
    "coastal": ("coastalaerosol", "coastalblue"),
    "rededge1": ("rededge", "rededge071", "re1"),
    "rededge2": ("rededge075", "re2"),
    "rededge3": ("rededge078", "re3"),
    "nir": ("nearinfrared", "nearir", "infrared", "nir1"),
    "nir08": ("narrownir", "nirnarrow", "rededge4"),
    "nir09": ("watervapour", "watervapor", "nir2"),
    "swir16": ("swir1", "swir", "shortwaveinfrared1"),
    "swir22": ("swir2", "shortwaveinfrared2"),
    "scl": ("sceneclassification", "sceneclassificationmap"),
    "fmask": ("cfmask",),
    SKIP: (
        "pan",
        "panchromatic",
        "cirrus",
        "lwir",
        "lwir11",
        "lwir12",
        "thermal",
        "green05",
        "greeni",
    ),
}
_NANOMETRES = {
    "coastal": (420, 450),
    "blue": (450, 510),
    "green": (540, 590),
    "red": (630, 690),
    "rededge1": (695, 725),
    "rededge2": (725, 755),
    "nir": (800, 855),
    "nir08": (855, 890),
    "swir16": (1550, 1750),
    "swir22": (2080, 2350),
}
_LETTERS = {"r": "red", "g": "green", "b": "blue", "n": "nir"}
_COMMON_NAMES = {
    **{name.replace("_", ""): name for name in (*REFLECTIVE, *CLOUD_SCHEMES)},
    **{synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms},
}
_NUMBER = re.compile(r"(?<![a-z0-9])b(?:and)?[_ -]?0?(\d\d?a?)(?![a-z0-9])")


def is_landsat(sensor: str | None) -> bool:
    return bool(sensor and sensor.startswith("Landsat"))


def band_number(label: str) -> str | None:
    """`B04`, `SR_B4` and `band 4` are all `b4`, which means nothing until the sensor is known."""
    numbers = _NUMBER.findall(label.lower())
    return f"b{numbers[-1]}" if numbers else None


def common_name(label: str) -> str | None:
    """The band that a whole label names, in any case or spacing."""
    squeezed = "".join(_words(label))
    return _COMMON_NAMES.get(squeezed) or _LETTERS.get(squeezed)


def common_name_within(label: str) -> str | None:
    """The last band that a longer label names: `red_river_nir_2020` is NIR."""
    words = _words(label)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 3), end):
            if name := _COMMON_NAMES.get("".join(words[start:end])):
                return name
    return None


def band_named(label: str, sensor: str | None) -> str | None:
    """A label's common name, cloud scheme or SKIP. A sensor's number beats a stray word."""
    numbered = NUMBERED_BANDS.get(sensor, {}).get(band_number(label) or "")
    worded = common_name_within(label)
    return common_name(label) or (worded if worded in CLOUD_SCHEMES else numbered or worded)


def band_at_wavelength(text: str) -> str | None:
    """From a centre wavelength in nanometres or micrometres."""
    number = re.match(r"\d{1,4}(\.\d+)?", text)
    centre = float(number[0]) if number else 0
    centre *= 1000 if centre < 20 else 1
    return next((name for name, (low, high) in _NANOMETRES.items() if low <= centre < high), None)


def _words(label: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", label.lower())
