"""`fieldnote events export` and `fieldnote replay`."""

import asyncio
import gc
import os
import shutil
from contextlib import AsyncExitStack, aclosing
from datetime import datetime
from pathlib import Path

from fieldnote.cli import serving, terminal
from fieldnote.cli.home import Home
from fieldnote.cli.installation import reached, require_existing, settings_of
from fieldnote.cli.moments import read_moment
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.files import replacing
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.replay.cuts import Span
from fieldnote.common.runtime.replay.exporting import export_events
from fieldnote.common.runtime.replay.lines import BadLine
from fieldnote.common.runtime.replay.rehearsal import Rehearsal
from fieldnote.common.runtime.replay.replaying import replaying
from fieldnote.common.runtime.replay.verifying import Reporter, Verifier


def read_span(home: Home, since: str | None, until: str | None) -> Span:
    now = datetime.now(settings_of(home).time_zone)
    span = Span(
        None if since is None else read_moment(since, now),
        None if until is None else read_moment(until, now, end_of_day=True),
    )
    if span.since and span.until and span.since >= span.until:
        raise Refusal("--since must be earlier than --until.")
    return span


async def export(home: Home, target: Path, span: Span) -> None:
    require_existing(home)
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    if target.exists() and not target.is_file():
        raise Refusal(f"{target} is not a regular file.")
    async with reached(home) as installation:
        url = installation.database_url
        with replacing(target.resolve()) as output, terminal.counting("Exported", "event") as show:
            count = await export_events(url, output, span, lambda done, of: show(done, done / of))
    terminal.say(f"Exported {terminal.some(count, 'event')} to {target}.")


async def replay(
    home: Home,
    source: Path,
    files_from: Home | None,
    span: Span,
    reporter: Reporter | None,
) -> int:
    if files_from and not files_from.objects.is_dir():
        raise Refusal(f"There is no Fieldnote home in {files_from.folder}.")
    async with AsyncExitStack() as stack:
        file = stack.enter_context(source.open("rb"))
        installation = await stack.enter_async_context(reached(home))
        url, store = installation.database_url, installation.store
        replay = await stack.enter_async_context(replaying(url, serving.load()))
        gc.freeze()  # Or each full collection would walk every imported module.
        # Files first, so that no event ever names one that is still to come.
        if files_from:
            await _bring_files(ObjectStore(files_from.objects), store)
        elif not await asyncio.to_thread(next, store.permanent_keys(), None):
            terminal.note(
                "The log names scenes, regions, models and rasters but does not hold their files,"
                " and this home has none. To bring them, run this again with --files-from.",
                "yellow",
            )
        if replay.resumes:
            terminal.note("Going on from where the last run stopped.")
        if replay.at_once:
            terminal.note("Others are connected to this database, so it is all one transaction.")

        show = stack.enter_context(terminal.counting("Replayed", "event"))
        size, verifier = os.fstat(file.fileno()).st_size, None
        if reporter:
            rehearsal = Rehearsal(replay.db, replay.services, settings_of(home), store)
            await stack.enter_async_context(aclosing(rehearsal))
            verifier = Verifier(replay.db, replay.services, rehearsal, reporter)
        try:
            return await replay.run(
                file, span, verifier, lambda done, read: show(done, read / size if size else None)
            )
        except BadLine as error:
            raise Refusal(f"{error} Mend it, and run the same command again to go on.") from error
        except asyncio.CancelledError:
            terminal.note("Stopped. Run the same command again to go on.", "yellow")
            raise


def say_replayed(count: int, *, as_json: bool, verified: bool) -> None:
    said = f"Replayed {terminal.some(count, 'event')}."
    if verified:
        terminal.note(said)
    elif as_json:
        terminal.say_json({"replayed": count})
    else:
        terminal.say(said if count else f"{said} The log has none that this home still needs.")


async def _bring_files(source: ObjectStore, store: ObjectStore) -> None:
    def bring(key: str) -> None:
        if not store.has(key):
            with store.scratch() as scratch:
                try:
                    # Objects never change, so two homes can share them.
                    (scratch / "file").hardlink_to(source.path(key))
                except OSError:
                    shutil.copyfile(source.path(key), scratch / "file")
                store.keep(scratch / "file", key.rpartition("/")[2])

    with terminal.counting("Brought", "file") as show:
        for count, key in enumerate(source.permanent_keys(), 1):
            await asyncio.to_thread(bring, key)
            show(count, None)
