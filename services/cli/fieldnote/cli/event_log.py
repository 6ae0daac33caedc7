"""`fieldnote events export` and `fieldnote replay`."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from asyncpg import PostgresError
from sqlalchemy.exc import DBAPIError

from fieldnote.cli import serving, terminal
from fieldnote.cli.home import Home
from fieldnote.cli.stack import startup
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import replay as log
from fieldnote.common.runtime.files import drafted, replacing


async def export(home: Home, target: Path) -> None:
    if not (home.exists() or os.environ.get("FIELDNOTE_DATABASE_URL")):
        raise Refusal(f"There is no Fieldnote home in {home.folder}.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    if target.exists() and not target.is_file():
        raise Refusal(f"{target} is not a regular file.")
    async with _database(home) as url:
        with replacing(target.resolve()) as output:
            count = await log.export_events(url, output)
    terminal.say(f"Exported {count:,} events to {target}.")


async def replay(home: Home, source: Path, files_from: Home | None) -> None:
    if files_from and not files_from.objects.is_dir():
        raise Refusal(f"There is no Fieldnote home in {files_from.folder}.")
    async with _database(home) as url:
        # Files first, so that no event ever names one that is still to come.
        if files_from:
            _bring_files(files_from, home)
        with source.open(encoding="utf-8-sig") as lines:
            try:
                count = await log.replay(url, serving.load(), lines)
            except UnicodeDecodeError as error:
                raise Refusal(f"{source} is not an event log: it is not UTF-8 text.") from error
    terminal.say(f"Replayed {count:,} events.")
    if not files_from:
        terminal.note(
            "The log names scenes, regions, models and rasters but does not hold their files, and"
            f" --files-from was not given. Copy the old home's objects folder to {home.objects}.",
            "yellow",
        )


@asynccontextmanager
async def _database(home: Home) -> AsyncIterator[str]:
    async with startup.database(home, terminal.note) as url:
        try:
            yield url
        except (ConnectionError, PostgresError, DBAPIError) as error:
            raise Refusal(f"The database failed: {getattr(error, 'orig', error)}") from error


def _bring_files(source: Home, home: Home) -> None:
    """Objects never change, so two homes can share them through hard links."""
    home.objects.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file in source.objects.glob("sha256/*/*"):
        target = home.objects / file.relative_to(source.objects)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            with drafted(target) as draft:
                try:
                    draft.hardlink_to(file)
                except OSError:
                    shutil.copyfile(file, draft)
