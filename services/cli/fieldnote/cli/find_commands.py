"""The `scenes find` subcommand."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.command("find")
@click.argument("region")
@click.option("--from", "first", metavar="DATE", help="The first day, such as 2024-06-01.")
@click.option("--to", "last", metavar="DATE", help="The last day. Default: today.")
@click.option("--limit", type=int, default=1, help="Dates to spread over the period. Default: 1.")
@click.option("--bands", metavar="NAMES", default="red,nir", help="Such as green,nir,swir16.")
@options.as_json
@options.client
def find_scenes(
    api: Api,
    region: str,
    first: str | None,
    last: str | None,
    limit: int,
    bands: str,
    as_json: bool,
) -> None:
    """Fetch clear scenes of a region, given by its name or id, from the imagery catalogue.

    Questions do this by themselves. Use it to fetch ahead, such as before going offline.
    """
    from fieldnote.cli import terminal
    from fieldnote.cli.client import catalogue, scenes

    (place,) = catalogue.find(api, "region", [region])
    search = {"from": first, "to": last, "limit": limit, "bands": bands.replace(",", " ").split()}
    found = api.post("/v1/scenes/find", json={"region_id": place["id"], **search}, timeout=None)
    if as_json:
        terminal.say_json(found)
    elif found["scenes"]:
        scenes.show(found["scenes"])
    if found["shortfall"] and not as_json:
        terminal.note(found["shortfall"]["detail"], "yellow")
    if not found["scenes"]:
        sys.exit(1)
