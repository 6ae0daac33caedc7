"""The `watches` subcommands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.group()
def watches() -> None:
    """Be told when a region loses forest, floods, burns or changes otherwise."""


@watches.command("add")
@click.argument("region")
@click.option(
    "--target",
    default="vegetation",
    help="forest, vegetation (the default), water, burn, moisture or built_up.",
)
@click.option("--direction", type=click.Choice(["decrease", "increase"]), help="Of the index.")
@click.option("--limit", metavar="AREA", help="Such as 1, '2 acres' or 5%. Default: 0.5 ha.")
@click.option("--every-hours", type=int, help="Between searches of the catalogue. Default: 24.")
@options.as_json
@options.client
def add_watch(api: Api, region: str, limit: str | None, as_json: bool, **terms: object) -> None:
    """Watch a region, given by its name or id."""
    from fieldnote.cli.client import watches

    watches.show([watches.add(api, region, limit, terms)], as_json)


@watches.command("list")
@options.as_json
@options.client
def list_watches(api: Api, as_json: bool) -> None:
    """List your watches, each with what it saw last."""
    from fieldnote.cli.client import watches

    watches.show(watches.find(api, ()), as_json)


@watches.command("check")
@click.argument("references", metavar="[WATCH]...", nargs=-1)
@options.as_json
@options.client
def check_watches(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Search the catalogue now for these watches, or for all."""
    from fieldnote.cli.client import watches

    meant = watches.find(api, references)
    watches.show([api.post(f"/v1/watches/{watch['id']}/check") for watch in meant], as_json)


@watches.command("remove")
@click.argument("references", metavar="WATCH...", nargs=-1, required=True)
@options.client
def remove_watches(api: Api, references: tuple[str, ...]) -> None:
    """Stop watches, each given by its id or by its region's name."""
    from fieldnote.cli import terminal
    from fieldnote.cli.client import watches

    for watch in watches.find(api, references):
        api.call("DELETE", f"/v1/watches/{watch['id']}")
        terminal.say(f"Stopped watching {watch['name']}")


@watches.command("notices")
@options.as_json
@options.client
def list_notices(api: Api, as_json: bool) -> None:
    """List what your watches have told you."""
    from fieldnote.cli import terminal

    notices = [notice for notice in api.items("/v1/notices") if notice["watch"]]
    if as_json:
        terminal.say_json(notices)
    else:
        terminal.say_table(
            ("raised", "notice"), ((n["raised_at"][:10], n["text"]) for n in notices)
        )
