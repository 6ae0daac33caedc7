"""Installs conda-forge's packages into a prefix: `python conda_installer.py PREFIX PACKAGE...`

It is a process of its own, since its threads cannot be interrupted cleanly. It needs only rattler,
so the build of the web app runs it too.
"""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler


async def _install(prefix: Path, packages: Sequence[str]) -> None:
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
    asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
    # Those threads may still be running, and panic if Python shuts down around them.
    os._exit(0)
