"""`fieldnote backup`."""

import re
import time
from contextlib import aclosing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from fieldnote.cli import terminal
from fieldnote.cli.backup import files, tables
from fieldnote.cli.backup.archive import FORMAT, Manifest, Writer
from fieldnote.cli.home import Home
from fieldnote.cli.installation import Installation, reached, require_existing
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.files import drafted

_DATED = re.compile(r"fieldnote-\d{8}T\d{6}Z\.tar")
_ABANDONED_S = 24 * 3600
_MOST_NAMED = 10


async def back_up(home: Home, target: Path, keep: int | None) -> bool:
    """Whether it is complete. One that lacks files is kept all the same."""
    require_existing(home)
    if target.is_dir():
        _remove_abandoned_drafts(target)
        target /= f"fieldnote-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.tar"
    elif keep:
        raise Refusal(f"--keep needs a folder of backups, and {target} is none.")
    elif not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    elif target.exists() and not target.is_file():
        raise Refusal(f"{target} is not a regular file.")

    async with reached(home) as installation:
        with drafted(target.resolve()) as draft:
            draft.touch(mode=0o600, exist_ok=False)
            with draft.open("wb") as output:
                manifest, lacking = await _write(installation, output, draft.parent)
    terminal.say(f"Backed up {manifest.summary()} to {target}.")
    if lacking:
        terminal.note(
            f"The backup lacks {terminal.some(lacking, 'file')}, missing or damaged in the object"
            " store. Check that this command has the same FIELDNOTE_S3_URL as the services.",
            "yellow",
        )
    elif keep:
        _remove_older(target, keep)
    return not lacking


async def _write(
    installation: Installation, output: BinaryIO, scratch: Path
) -> tuple[Manifest, int]:
    """Also returns the number of files that it lacks."""
    writer, store, lacking = Writer(output), installation.store, 0
    with TemporaryFile(dir=scratch) as cited:
        async with (
            aclosing(Database(installation.database_url)) as database,
            database.transaction() as db,
        ):
            revision, taken_at = await tables.open_snapshot(db), datetime.now(UTC)
            saved = await tables.save(db, writer, scratch)
            await tables.list_cited_files(db, cited)
        cited.seek(0)
        # A file is stored before the event that cites it, so a later listing has them all.
        for fault, keys in (
            ("Damaged", files.save(store, writer)),
            ("Missing", files.missing(store, (line.decode().strip() for line in cited))),
        ):
            async for key in keys:
                if (lacking := lacking + 1) <= _MOST_NAMED:
                    terminal.note(f"{fault}: {key}", "yellow")
    manifest = Manifest(
        format=FORMAT,
        fieldnote=version("fieldnote"),
        revision=revision,
        taken_at=taken_at,
        tables=saved,
        files=writer.files,
    )
    writer.finish(manifest)
    return manifest, lacking


def _remove_older(newest: Path, keep: int) -> None:
    others = (path for path in newest.parent.iterdir() if path != newest)
    dated = sorted((path for path in others if _DATED.fullmatch(path.name)), reverse=True)
    for path in dated[keep - 1 :]:
        path.unlink()
        terminal.note(f"Removed {path}.")


def _remove_abandoned_drafts(folder: Path) -> None:
    """What a killed backup leaves would fill the disk, and outlive an erasure."""
    for draft in folder.glob(f".{'[0-9a-f]' * 16}.partial"):
        if time.time() - draft.stat().st_mtime > _ABANDONED_S:
            draft.unlink()
