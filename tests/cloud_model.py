"""The optional cloud model, kept in the cache so that only those who ask for it see it."""

import asyncio
import hashlib
import sys
from pathlib import Path

import rasterio
from uv import find_uv_bin

from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import Command, run

_PINS = Path(__file__).parents[1] / "requirements" / "clouds.txt"


def fetch_cloud_model():
    """A folder for the import path."""

    async def install(folder):
        pinned = ["--no-deps", "--require-hashes", "-r", _PINS]
        place = ["--python", sys.executable, "--target", folder]
        await run(Command("uv", [find_uv_bin(), "--quiet", "pip", "install", *pinned, *place]))

    name = f"clouds-{hashlib.sha256(_PINS.read_bytes()).hexdigest()[:12]}"
    return asyncio.run(Cache(default_folder()).fetched(name, "the cloud model", install))


def without_cloud_band(scene: Path, folder: Path) -> Path:
    """A copy of a GeoTIFF whose last band is the cloud band."""
    path = folder / scene.name
    with rasterio.open(scene) as source:
        kept = source.indexes[:-1]
        with rasterio.open(path, "w", **source.profile | {"count": len(kept)}) as copy:
            copy.write(source.read(kept))
            copy.descriptions = source.descriptions[:-1]
            copy.scales, copy.offsets = source.scales[:-1], source.offsets[:-1]
            copy.update_tags(**source.tags())
    return path
