"""`fieldnote restore`."""

from contextlib import aclosing
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.backup import files, tables
from fieldnote.cli.backup.archive import Backup
from fieldnote.cli.home import Home
from fieldnote.cli.installation import reached
from fieldnote.cli.running import until_signalled
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import migrations
from fieldnote.common.runtime.database import Database


def restore(home: Home, source: Path, *, only_check: bool) -> None:
    if not source.is_file():
        raise Refusal(f"{source} is not a regular file. A backup is read twice, so save it first.")
    if not only_check and home.addresses():
        raise Refusal(f"Fieldnote is running in {home.folder}. Restore into a new home.")
    with source.open("rb") as archive:
        backup = Backup(source, archive)
        manifest = backup.manifest
        if manifest.revision not in migrations.revisions():
            raise Refusal(
                f"{source} is of database revision {manifest.revision}, from Fieldnote"
                f" {manifest.fieldnote}. Restore it with that version or a newer one."
            )
        held = f"{manifest.summary()}, as of {manifest.taken_at:%Y-%m-%d %H:%M} UTC"
        if only_check:
            terminal.say(f"{source} is whole. It holds {held}.")
        else:
            until_signalled(_restore(home, backup))
            terminal.say(f"Restored {held}.")


async def _restore(home: Home, backup: Backup) -> None:
    async with (
        reached(home) as installation,
        aclosing(Database(installation.database_url)) as database,
        database.transaction() as db,
    ):
        await tables.require_vacant(db)
        await tables.load(db, backup)
        await files.load(installation.store, backup)
    # The restored database does not know that key. The next start writes one that it does.
    home.admin_key.unlink(missing_ok=True)
