"""Installs programs from conda-forge."""

import sys
from pathlib import Path

from fieldnote.cli.stack.processes import Command, run

_INSTALLER = Path(__file__).with_name("conda_installer.py")


async def install(prefix: Path, *packages: str) -> None:
    arguments = ["-P", str(_INSTALLER), str(prefix), *packages]
    await run(Command(f"Fetching {packages[0]} from conda-forge", [sys.executable, *arguments]))
