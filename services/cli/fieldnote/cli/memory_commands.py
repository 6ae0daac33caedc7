"""The `memory` subcommands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.group()
def memory() -> None:
    """List and delete what is remembered about you."""


@memory.command("list")
@options.as_json
@options.client
def list_remembered(api: Api, as_json: bool) -> None:
    """List your preferences, and the places and tasks in long-term memory."""
    from fieldnote.cli import terminal
    from fieldnote.cli.client.catalogue import SHORT_ID

    items = list(api.items("/v1/memory"))
    if as_json:
        terminal.say_json(items)
    elif items:
        rows = ((item["id"][:SHORT_ID], item["kind"], item["text"]) for item in items)
        terminal.say_table(("id", "kind", "remembered"), rows)
    else:
        terminal.note("Nothing is remembered about you.")


@memory.command("forget")
@click.argument("references", metavar="[ID_OR_PLACE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Forget everything about you.")
@options.client
def forget(api: Api, references: tuple[str, ...], everything: bool) -> None:
    """Delete items of the list. A place goes with every task there."""
    from fieldnote.cli import terminal
    from fieldnote.cli.client.catalogue import pick
    from fieldnote.common.vocabulary.remembering import PHRASES

    if everything == bool(references):
        raise click.UsageError("Name what to forget, or give --all.")
    if everything:
        api.call("DELETE", "/v1/memory")
        terminal.say(PHRASES["en"]["all_forgotten"])
    items = [i | {"name": (i["place"] or i).get("name", i["id"])} for i in api.items("/v1/memory")]
    meant = [pick(items, "memory", reference) for reference in references]
    # Tasks first, since a place would take them with it.
    for item in (item for item in reversed(items) if item in meant):
        api.call("DELETE", f"/v1/memory/{item['id']}")
        terminal.say(f"Forgotten: {item['text']}")
    terminal.note(PHRASES["en"]["kept"])


@memory.command("rebuild")
@options.client
def rebuild(api: Api) -> None:
    """Empty everyone's long-term memory, and fill it again from the database. For admins."""
    from fieldnote.cli.client.banks import rebuild_banks

    rebuild_banks(api)
