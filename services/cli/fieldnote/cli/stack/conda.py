"""Installs programs from conda-forge.

The installer runs in a process of its own, since its threads cannot be interrupted cleanly.
"""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from fieldnote.cli.stack.processes import Command, run


async def install(prefix: Path, *packages: str) -> None:
    arguments = ["-P", "-m", __name__, str(prefix), *packages]
    await run(Command(f"Fetching {packages[0]} from conda-forge", [sys.executable, *arguments]))


async def _install_here(prefix: Path, packages: Sequence[str]) -> None:
    import rattler

    downloads = prefix.with_name("conda")
    records = await rattler.solve(
        [os.environ.get("FIELDNOTE_CONDA_CHANNEL") or "conda-forge"],
        packages,
        virtual_packages=rattler.VirtualPackage.detect(),
        gateway=rattler.Gateway(cache_dir=downloads),
    )
    await rattler.install(records, target_prefix=prefix, cache_dir=downloads, show_progress=False)


if __name__ == "__main__":
    # For root, another account will run these programs.
    os.umask(0o022)
    sys.tracebacklimit = 0
    asyncio.run(_install_here(Path(sys.argv[1]), sys.argv[2:]))
    # Those threads may still be running, and panic if Python shuts down around them.
    os._exit(0)
