"""The `users` and `keys` subcommands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api

_whose = click.option("--user", metavar="NAME_OR_ID", help="For an admin. Default: yourself.")


@click.group()
def users() -> None:
    """List, add and erase users."""


@users.command("list")
@options.as_json
@options.client
def list_users(api: Api, as_json: bool) -> None:
    """List everyone who can sign in."""
    from fieldnote.cli.client import people

    people.list_users(api, as_json)


@users.command("add")
@click.argument("name")
@click.option("--role", type=click.Choice(["admin", "staff", "farmer"]), required=True)
@options.as_json
@options.client
def add_user(api: Api, name: str, role: str, as_json: bool) -> None:
    """Add a user, and print their key."""
    from fieldnote.cli.client import people

    people.show_key(api.post("/v1/users", json={"name": name, "role": role}), as_json)


@users.command("erase")
@click.argument("reference", metavar="NAME_OR_ID")
@click.option("--plots-to", metavar="NAME_OR_ID", help="Keep their plots, under this owner.")
@click.option("--with-plots", is_flag=True, help="Erase an officer's plots too.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@options.client
def erase_user(api: Api, reference: str, plots_to: str | None, with_plots: bool, yes: bool) -> None:
    """Erase a user or an enrolled farmer, with their words. It cannot be undone.

    A farmer's plots go with them. An officer who owns plots needs one of the two options.
    """
    from fieldnote.cli.client import people

    person = people.find_person(api, reference)
    heir = None if plots_to is None else people.find_person(api, plots_to)
    if heir and heir["id"] == person["id"]:
        raise click.UsageError("--plots-to must name someone else.")
    if not yes:
        click.confirm(people.erasure_question(api, person, heir), abort=True, err=True)
    if heir:
        people.give_plots(api, person, heir)
    people.erase(api, person, with_plots)


@users.command("erasures")
@options.as_json
@options.client
def list_erasures(api: Api, as_json: bool) -> None:
    """Show how far each erasure has got."""
    from fieldnote.cli.client import people

    people.list_erasures(api, as_json)


@click.group()
def keys() -> None:
    """List, add and revoke API keys."""


@keys.command("list")
@_whose
@options.as_json
@options.client
def list_keys(api: Api, user: str | None, as_json: bool) -> None:
    """List a user's keys. The keys themselves are not stored."""
    from fieldnote.cli.client import people

    people.list_keys(api, user, as_json)


@keys.command("add")
@click.argument("name", default="")
@_whose
@options.as_json
@options.client
def add_key(api: Api, name: str, user: str | None, as_json: bool) -> None:
    """Make a further key, and print it. NAME says what it is for."""
    from fieldnote.cli.client import people

    people.show_key(api.post(people.keys_path(api, user), json={"name": name}), as_json)


@keys.command("revoke")
@click.argument("references", metavar="[NAME_OR_ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every key, session and link of the user.")
@_whose
@options.client
def revoke_keys(api: Api, references: tuple[str, ...], everything: bool, user: str | None) -> None:
    """Revoke keys, with the sessions and links that came from them."""
    from fieldnote.cli.client import people

    if everything == bool(references):
        raise click.UsageError("Name the keys to revoke, or give --all.")
    people.revoke_keys(api, user, references)
