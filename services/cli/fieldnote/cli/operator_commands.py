"""`fieldnote doctor`, `trace` and `dead-letters`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api
    from fieldnote.cli.home import Home

_letters = click.argument("references", metavar="[ID]...", nargs=-1)


@click.command()
@options.port
@options.as_json
@options.server
def doctor(home: Home, url: str | None, port: int, as_json: bool) -> None:
    """Say what is wrong, and how to fix it.

    It examines a home, running or not; the server at --url; or, where there is no home, whatever
    FIELDNOTE_DATABASE_URL and the other settings name. Exits with 1 if it finds a problem.
    """
    from fieldnote.cli.doctor import checkup, findings

    sys.exit(findings.report(checkup.examine(home, url, port), as_json))


@click.command()
@click.argument("reference", metavar="[TURN]", required=False)
@options.as_json
@options.client
def trace(api: Api, reference: str | None, as_json: bool) -> None:
    """Show the events of a turn, an analysis or a run, with their timings.

    TURN is its id, or `last`. Without it, the latest are listed. This needs an admin's key.
    """
    from fieldnote.cli.client import traces

    if reference:
        traces.show(api, reference, as_json)
    else:
        traces.list_latest(api, as_json)


@click.group("dead-letters")
def dead_letters() -> None:
    """List, retry and discard messages that kept failing."""


@dead_letters.command("list")
@options.as_json
@options.client
def list_letters(api: Api, as_json: bool) -> None:
    """List them, oldest first."""
    from fieldnote.cli.client import letters

    letters.list_all(api, as_json)


@dead_letters.command()
@_letters
@click.option("--all", "everything", is_flag=True, help="All that can be retried.")
@options.as_json
@options.client
def retry(api: Api, references: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """Run them again, once each."""
    from fieldnote.cli.client import letters

    if everything == bool(references):
        raise click.UsageError("Name what to retry, or give --all.")
    letters.retry(api, references, as_json)


@dead_letters.command()
@_letters
@click.option("--unretryable", is_flag=True, help="All that cannot be retried.")
@click.option("--all", "everything", is_flag=True, help="All, even those that could be retried.")
@options.as_json
@options.client
def discard(
    api: Api, references: tuple[str, ...], unretryable: bool, everything: bool, as_json: bool
) -> None:
    """Give up on them. Their events stay in the log."""
    from fieldnote.cli.client import letters

    if bool(references) + unretryable + everything != 1:
        raise click.UsageError("Name what to discard, or give --unretryable or --all.")
    letters.discard(api, references, everything, as_json)
