"""The `sources`, `feeds` and `prices` subcommands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api
    from fieldnote.common.contracts.sheets import DateOrder

_SOME_REFUSED = 3


@click.group()
def sources() -> None:
    """Add, list and remove the articles and reports that research reads."""


@sources.command("add")
@click.argument("places", metavar="FILE_OR_URL...", nargs=-1, required=True)
@click.option("--title", help="Of a single document. Default: its own.")
@options.day("--published-on", "Of documents, and rows that have no date.")
@click.option("--publisher", help="Of documents, and rows that name none.")
@options.date_order
@options.as_json
@options.client
def add_sources(
    api: Api,
    places: tuple[str, ...],
    date_order: DateOrder | None,
    as_json: bool,
    **fields: str | None,
) -> None:
    """Add pages, documents, folders of them, or tables of articles.

    A table is JSON Lines, CSV or Excel, with one article a row: `title`, `text`, `published_on`,
    and perhaps `publisher` and `url`. Adding an article again adds nothing. Exits with 3 if some
    were refused, and 1 if all were.
    """
    from fieldnote.cli.client import sources

    if not sources.add(api, places, fields, date_order, as_json):
        sys.exit(_SOME_REFUSED)


@sources.command("list")
@options.as_json
@options.client
def list_sources(api: Api, as_json: bool) -> None:
    """List the sources."""
    from fieldnote.cli.client import catalogue, sources

    catalogue.list_all(api, "source", sources.show, as_json)


@sources.command("remove")
@click.argument("references", metavar="SOURCE...", nargs=-1, required=True)
@options.as_json
@options.client
def remove_sources(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Remove sources, each given by its id or title. No belief cites them afterwards."""
    from fieldnote.cli.client import catalogue

    catalogue.remove(api, "source", references, as_json)


@click.group()
def feeds() -> None:
    """Add, list and remove the RSS and Atom feeds that research reads."""


@feeds.command("add")
@click.argument("address", metavar="URL")
@click.option("--title", help="Default: the feed's own.")
@options.as_json
@options.client
def add_feed(api: Api, address: str, title: str | None, as_json: bool) -> None:
    """Add a feed. It is read once now, so that a wrong address is refused."""
    from fieldnote.cli import terminal

    feed = api.post("/v1/feeds", json={"url": address, "title": title})
    if as_json:
        terminal.say_json(feed)
    else:
        terminal.say(f"Added {feed['title']}")


@feeds.command("list")
@options.as_json
@options.client
def list_feeds(api: Api, as_json: bool) -> None:
    """List the feeds that have been added."""
    from fieldnote.cli.client import catalogue, sources

    catalogue.list_all(api, "feed", sources.show_feeds, as_json)


@feeds.command("remove")
@click.argument("references", metavar="FEED...", nargs=-1, required=True)
@options.as_json
@options.client
def remove_feeds(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Remove feeds, each given by its id or title. Their sources stay."""
    from fieldnote.cli.client import catalogue

    catalogue.remove(api, "feed", references, as_json)


@click.group()
def prices() -> None:
    """Add, list and remove the prices that check and score calls."""


@prices.command("add")
@click.argument("file", type=options.FILE)
@click.option("--subject", help="What is priced, if no column says, such as onion.")
@click.option("--column", metavar="HEADING", help="The column of prices, if there are several.")
@click.option("--place", help="Where all of the file's markets lie.")
@options.date_order
@options.as_json
@options.client
def add_prices(api: Api, file: Path, as_json: bool, **fields: str | None) -> None:
    """Add prices from a table with a date and a price in each row.

    Good rows are saved and bad ones listed by line. Exits with 3 if any row was rejected, and 1 if
    the whole file was.
    """
    from fieldnote.cli import terminal
    from fieldnote.cli.client import prices
    from fieldnote.cli.client.uploads import upload

    report = upload(api, "/v1/prices", file.name, {file.name: file}, fields)
    (terminal.say_json if as_json else prices.show)(report)
    if report["rejected"]:
        sys.exit(_SOME_REFUSED)


@prices.command("list")
@options.as_json
@options.client
def list_prices(api: Api, as_json: bool) -> None:
    """List the series."""
    from fieldnote.cli.client import catalogue, prices

    catalogue.list_all(api, "price", prices.show_series, as_json)


@prices.command("remove")
@click.argument("references", metavar="SERIES...", nargs=-1, required=True)
@options.as_json
@options.client
def remove_prices(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Remove series, each given by its id, or by its subject if it is the only one."""
    from fieldnote.cli.client import catalogue

    catalogue.remove(api, "price", references, as_json)
