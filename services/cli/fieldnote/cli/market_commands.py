"""The `research` and `beliefs` subcommands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api

_TOO_LITTLE = 3


@click.command()
@click.argument("words", metavar="TOPIC", nargs=-1, required=True)
@options.day("--as-of", "Use only sources published by then.")
@click.option(
    "--budget",
    type=click.Choice(["low", "mid", "high"]),
    default="low",
    help="How far to search and recall. Default: low.",
)
@click.option("--side", type=click.Choice(["buyer", "seller"]), help="Default: advise both.")
@click.option("--read", "urls", metavar="URL", multiple=True, help="Also read this page.")
@click.option("--stored-only", is_flag=True, help="Ask no search engine, feed or price service.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a Markdown report here, with its audit trail.",
)
@options.as_json
@options.client
def research(
    api: Api, words: tuple[str, ...], report: Path | None, as_json: bool, **fields: object
) -> None:
    """Research a market, and update what Fieldnote believes about it.

    \b
      fieldnote research onion prices
      fieldnote research "automotive chip inventory" --side buyer --report chips.md

    Exits with 1 if it failed, and 3 if there was too little to say.
    """
    from fieldnote.cli.client import research

    result = research.research(api, {"topic": " ".join(words), **fields}, report, as_json)
    if result["finding"] == "insufficient":
        sys.exit(_TOO_LITTLE)


@click.command()
@click.argument("words", metavar="[TOPIC]", nargs=-1)
@options.day("--as-of", "As they stood on this day.")
@click.option("--history", is_flag=True, help="Also those that have ended.")
@click.option("--changes", is_flag=True, help="List each change of mind, and why.")
@options.day("--since", "List the changes from this day on.")
@options.as_json
@options.client
def beliefs(
    api: Api,
    words: tuple[str, ...],
    as_of: str | None,
    history: bool,
    changes: bool,
    since: str | None,
    as_json: bool,
) -> None:
    """List what Fieldnote believes, about one market or all."""
    from fieldnote.cli.client import research

    topic = " ".join(words)
    if changes or since:
        research.list_changes(api, as_json, topic=topic, **{"from": since, "to": as_of})
    else:
        research.list_beliefs(api, as_json, topic=topic, as_of=as_of, history=history)
