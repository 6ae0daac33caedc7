"""`fieldnote zones`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.command()
@click.argument("region")
@click.argument("analysis", type=click.Choice(["change", "state", "trend", "detect", "landcover"]))
@click.argument("target", required=False)
@click.option(
    "--scene",
    "scenes",
    metavar="SCENE",
    multiple=True,
    help="Its id, name or date. Repeat it for each. Default: recent clear scenes.",
)
@click.option("--direction", type=click.Choice(["decrease", "increase"]), help="What to rank.")
@click.option("--cover", metavar="CLASS", help="The class of land cover to rank.")
@click.option("--least", is_flag=True, help="List the zones with least, not those with most.")
@click.option("--top", type=int, metavar="N", help="How many to list. Default: 10.")
@click.option("--csv", type=click.Path(dir_okay=False, path_type=Path), help="Save every row.")
@options.as_json
@options.client
def zones(api: Api, **choices: Any) -> None:
    """Measure each compartment of a REGION that was added from a file of many polygons.

    \b
      fieldnote zones Estate change vegetation --direction decrease --csv loss.csv
      fieldnote zones Wards detect buildings --top 3
    """
    from fieldnote.cli.client import zones

    sys.exit(0 if zones.tabulate(api, **choices) else 1)
