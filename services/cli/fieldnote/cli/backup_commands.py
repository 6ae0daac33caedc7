"""`fieldnote backup` and `fieldnote restore`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.home import Home

_INCOMPLETE = 3


@click.command()
@click.argument("target", metavar="FILE", type=click.Path(path_type=Path))
@options.home
@click.option(
    "--keep",
    type=click.IntRange(min=1),
    metavar="N",
    help="Then remove all but the newest N dated backups in the folder.",
)
def backup(target: Path, home: Home, keep: int | None) -> None:
    """Write the database and files to FILE, running or not.

    Given a folder, it names the file by the time. Exits with 3 if it wrote a backup, but some files
    were missing or damaged in the object store.
    """
    from fieldnote.cli.backup.taking import back_up
    from fieldnote.cli.running import until_signalled

    if not until_signalled(back_up(home, target, keep)):
        sys.exit(_INCOMPLETE)


@click.command()
@click.argument("file", type=options.FILE)
@options.home
@click.option("--check", is_flag=True, help="Only check that the backup is whole.")
def restore(file: Path, home: Home, check: bool) -> None:
    """Fill a new home from a backup, wholly or not at all."""
    from fieldnote.cli.backup import restoring

    restoring.restore(home, file, only_check=check)
