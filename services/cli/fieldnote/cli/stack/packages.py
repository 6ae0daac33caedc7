"""Python packages that live in the cache, apart from Fieldnote's own."""

import hashlib
import sys
from importlib.util import find_spec
from pathlib import Path

from uv import find_uv_bin

from fieldnote.cli.stack.cache import Cache
from fieldnote.cli.stack.processes import Command, run

_PYTHON = Path(sys.executable).resolve()


async def fetch_environment(cache: Cache, name: str, description: str) -> Path:
    """A virtual environment with the packages that NAME.txt pins."""

    async def install(folder: Path) -> None:
        await _uv("venv", "--python", _PYTHON, folder)
        await _install(name, "--python", folder)

    return await cache.fetched(_versioned(name), description, install)


async def fetch_onnxruntime(cache: Cache) -> Path | None:
    """A folder for the import path, unless the `cpu` or the `gpu` extra is installed."""
    if find_spec("onnxruntime"):
        return None

    async def install(folder: Path) -> None:
        await _install("onnxruntime", "--python", _PYTHON, "--target", folder)

    return await cache.fetched(_versioned("onnxruntime"), "ONNX Runtime (28 MB)", install)


def _pins(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.txt")


def _versioned(name: str) -> str:
    """Other pins, or another Python, get a folder of their own."""
    recipe = _pins(name).read_bytes() + f"{_PYTHON} {sys.version_info[:2]}".encode()
    return f"{name}-{hashlib.sha256(recipe).hexdigest()[:12]}"


async def _install(name: str, *place: str | Path) -> None:
    await _uv("pip", "install", "--no-deps", "--require-hashes", "-r", _pins(name), *place)


async def _uv(*arguments: str | Path) -> None:
    await run(Command("uv", [find_uv_bin(), "--quiet", *arguments]))
