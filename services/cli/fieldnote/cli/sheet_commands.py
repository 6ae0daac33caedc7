"""The `import` and `export` subcommands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api

_ROWS_REJECTED = 3


@click.command("import")
@click.argument("file", type=options.FILE)
@click.option("--plot", metavar="NAME", help="The plot, or its id, of every row of a diary.")
@click.option("--village", metavar="NAME", help="The village of rows that name none.")
@options.date_order
@click.option("--dry-run", is_flag=True, help="Report what would happen, and save nothing.")
@options.as_json
@options.client
def import_sheet(
    api: Api,
    file: Path,
    plot: str | None,
    village: str | None,
    date_order: str | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Import a spray diary, or enrol farmers and their plots, from CSV or Excel.

    The columns tell which it is. Good rows are saved, bad ones are listed by line, and importing a
    file again adds nothing. Exits with 3 if any row was rejected, and 1 if the whole file was.
    """
    from fieldnote.cli import terminal
    from fieldnote.cli.client import sheets
    from fieldnote.cli.client.uploads import upload

    fields = {
        "plot_id": sheets.scope(api, plot, village)["plot_id"] if plot else None,
        "village": village,
        "date_order": date_order,
        "dry_run": dry_run,
    }
    report = upload(api, "/v1/imports", file.name, {file.name: file}, fields)
    (terminal.say_json if as_json else sheets.show)(report)
    if report["rejected"]:
        sys.exit(_ROWS_REJECTED)


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--plot", metavar="NAME", help="Only this plot, by its name or id.")
@click.option("--village", metavar="NAME", help="Only this village.")
@options.as_json
@options.client
def export_diary(
    api: Api, file: Path, plot: str | None, village: str | None, as_json: bool
) -> None:
    """Write the spray diary to FILE, which ends in .csv or .xlsx."""
    from fieldnote.cli import terminal
    from fieldnote.cli.client import sheets

    if file.suffix.lower() not in (".csv", ".xlsx"):
        raise click.UsageError("FILE must end in .csv or .xlsx.")
    sheets.export(api, file, plot, village)
    if as_json:
        terminal.say_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        terminal.say(f"Wrote {file}")
