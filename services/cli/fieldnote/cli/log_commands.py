"""The `events export` and `replay` commands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.home import Home

_DIFFERS = 3
_since = click.option(
    "--since", metavar="WHEN", help='From this day or time, such as "5 March 2027 14:30".'
)
_until = click.option("--until", metavar="WHEN", help="Up to this time, or the end of this day.")


@click.group()
def events() -> None:
    """Export the event log."""


@events.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_since
@_until
@options.home
def export(file: Path, since: str | None, until: str | None, home: Home) -> None:
    """Write the event log to FILE as JSON Lines. The home need not be running."""
    from fieldnote.cli import event_log, running

    running.until_signalled(event_log.export(home, file, event_log.read_span(home, since, until)))


@click.command()
@click.argument("file", type=options.FILE)
@options.home
@click.option(
    "--files-from",
    type=options.FOLDER,
    metavar="HOME",
    help="The home whose files the log names, such as scenes. They are linked or copied.",
)
@_since
@_until
@click.option("--verify", is_flag=True, help="Report what today's code would decide differently.")
@options.as_json
def replay(
    file: Path,
    home: Home,
    files_from: Path | None,
    since: str | None,
    until: str | None,
    verify: bool,
    as_json: bool,
) -> None:
    """Rebuild an unused home from an exported event log.

    If it is stopped, run it again to go on. With --verify, it exits with 3 if anything differs.
    """
    from fieldnote.cli import event_log, running
    from fieldnote.cli.home import Home
    from fieldnote.cli.verification import Report

    span = event_log.read_span(home, since, until)
    source = Home(files_from) if files_from else None
    report = Report(as_json=as_json) if verify else None
    count = running.until_signalled(event_log.replay(home, file, source, span, report))
    event_log.say_replayed(count, as_json=as_json, verified=verify)
    sys.exit(_DIFFERS if report and report.differs else 0)
