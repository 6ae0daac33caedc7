"""A small disk that can be filled: a tmpfs that only this process and its children can see."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

from fieldnote.cli.stack.children import in_background

_MEGABYTES = 512


def rerun_on_own_disk(folder, module):
    """Start this program again with the disk at `folder`. It goes when the last process does."""
    if folder.is_mount():
        return
    folder.mkdir()
    unprivileged = ["--user", "--map-current-user", "--keep-caps"] if os.geteuid() else []
    script = f'mount -t tmpfs -o size={_MEGABYTES}m,mode=0755 chaos "$0" && exec "$@"'
    mounted = ["unshare", *unprivileged, "--mount", "sh", "-c", script, str(folder)]
    if subprocess.run([*mounted, "true"]).returncode:
        sys.exit("This machine refuses to mount a tmpfs. `--without fill-disk` needs none.")
    os.execvp("unshare", [*mounted, sys.executable, "-m", *module])


@asynccontextmanager
async def filled(folder):
    """Whatever is freed meanwhile is taken too."""
    assert folder.is_mount(), "only the test's own disk may be filled"
    ballast = folder / "ballast"

    def take_the_rest(file):
        # A step at a time, as one that meets another's write is undone as a whole.
        while free := shutil.disk_usage(folder).free:
            with suppress(OSError):
                os.posix_fallocate(file.fileno(), file.seek(0, os.SEEK_END), min(free, 2**23))

    async def keep_full(file):
        while True:
            take_the_rest(file)
            await asyncio.sleep(0.05)

    with ballast.open("wb") as file:
        try:
            await asyncio.to_thread(take_the_rest, file)
            async with in_background(keep_full(file)):
                yield
        finally:
            ballast.unlink()
