"""The `regions` subcommands that need no file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api

_new_name = click.option("--name", required=True, help="What you will call it in questions.")


@click.command("find")
@click.argument("place")
@click.option("--pick", type=click.IntRange(1), metavar="N", help="The match. Default: ask.")
@click.option("--name", help="What you will call it in questions. Default: PLACE.")
@options.as_json
@options.client
def find(api: Api, place: str, pick: int | None, name: str | None, as_json: bool) -> None:
    """Look a name up in the geocoder, and add the match that you confirm."""
    from fieldnote.cli.client import regions

    regions.announce(regions.confirm_place(api, place, pick, name), as_json)


@click.command("buffer")
@click.argument("region")
@click.argument("metres", type=float)
@_new_name
@click.option("--hollow", is_flag=True, help="Leave out the region itself.")
@click.option("--inside", metavar="REGION", help="Keep only what lies in this region.")
@options.as_json
@options.client
def buffer(api: Api, region: str, inside: str | None, as_json: bool, **fields: object) -> None:
    """Add the ground within so many metres of a region."""
    from fieldnote.cli.client import regions

    body = fields | {"inside_id": inside and regions.id_of(api, inside)}
    made = api.post(f"/v1/regions/{regions.id_of(api, region)}/buffers", json=body)
    regions.announce(made, as_json)


@click.command("part")
@click.argument("region")
@click.argument("side")
@_new_name
@click.option("--share", type=click.Choice(["half", "third", "quarter"]), default="half")
@options.as_json
@options.client
def part(api: Api, region: str, as_json: bool, **fields: str) -> None:
    """Add a part of a region. SIDE is such as north, south-west or centre."""
    from fieldnote.cli.client import regions

    made = api.post(f"/v1/regions/{regions.id_of(api, region)}/parts", json=fields)
    regions.announce(made, as_json)


@click.command("patch")
@click.argument("evidence", type=click.UUID)
@_new_name
@click.option("--rank", type=int, default=1, metavar="N", help="Default: 1, the largest.")
@click.option("--direction", type=click.Choice(["decrease", "increase"]), help="Default: either.")
@options.as_json
@options.client
def patch(api: Api, evidence: object, as_json: bool, **fields: object) -> None:
    """Add one patch of a result, given by the id of its evidence."""
    from fieldnote.cli.client import regions

    regions.announce(api.post(f"/v1/evidence/{evidence}/regions", json=fields), as_json)


COMMANDS = (find, buffer, part, patch)
