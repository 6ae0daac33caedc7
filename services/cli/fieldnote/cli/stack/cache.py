"""The cache of programs and models, which all of a user's homes share."""

import os
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import AsyncFileLock


def default_folder() -> Path:
    if chosen := os.environ.get("FIELDNOTE_CACHE"):
        return Path(chosen).expanduser().absolute()
    if os.geteuid() == 0:
        # Postgres will not run as root, and no other account can enter root's own folders.
        return platformdirs.site_cache_path("fieldnote")
    return platformdirs.user_cache_path("fieldnote")


@dataclass(frozen=True)
class Cache:
    folder: Path
    announce: Callable[[str], None] = lambda _: None
    """Told of each download as it begins."""

    async def fetched(
        self, name: str, description: str, install: Callable[[Path], Awaitable[None]]
    ) -> Path:
        """The folder `name`, which `install` fills the first time that anyone asks for it."""
        target = self.folder / name
        marker = target / ".complete"
        if not marker.exists():
            self.announce(f"Fetching {description}")
            with suppress(FileExistsError):
                self.folder.mkdir(parents=True)
                self.folder.chmod(0o755)  # Whatever the umask, Postgres's account must get in.
            async with AsyncFileLock(self.folder / f"{name}.lock", run_in_executor=False):
                if not marker.exists():
                    # Programs record where they were installed, so they cannot be moved there.
                    shutil.rmtree(target, ignore_errors=True)
                    await install(target)
                    marker.touch()
        return target
