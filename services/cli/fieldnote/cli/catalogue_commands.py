"""The `scenes`, `regions` and `plots` subcommands."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fieldnote.cli import options, place_commands

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.group()
def scenes() -> None:
    """Add, list and remove satellite scenes."""


@scenes.command("add")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--acquired", metavar="DATE", help="When it was taken, such as 2024-06-30.")
@click.option("--bands", metavar="NAMES", help="In order, such as red,green,blue,nir; - skips one.")
@click.option("--scale", type=float, help="Reflectance = stored value * scale + offset.")
@click.option("--offset", type=float, help="See --scale.")
@click.option("--one", is_flag=True, help="All the files are one scene, whatever their names.")
@options.as_json
@options.client
def add_scenes(
    api: Api, paths: tuple[Path, ...], one: bool, as_json: bool, **fields: str | float | None
) -> None:
    """Add scenes from GeoTIFF or JPEG 2000 files, archives or folders.

    Files are sorted into scenes by their names, so a folder may hold many dates. The date, bands
    and calibration are read from the files unless you give them.
    """
    from fieldnote.cli.client import scenes

    if not scenes.add(api, scenes.gather(paths, one), fields, as_json):
        sys.exit(1)


@scenes.command("list")
@options.as_json
@options.client
def list_scenes(api: Api, as_json: bool) -> None:
    """List the scenes."""
    from fieldnote.cli.client import catalogue, scenes

    catalogue.list_all(api, "scene", scenes.show, as_json)


@scenes.command("remove")
@click.argument("references", metavar="SCENE...", nargs=-1, required=True)
@options.as_json
@options.client
def remove_scenes(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Remove scenes, each given by its id, name or date."""
    from fieldnote.cli.client import catalogue

    catalogue.remove(api, "scene", references, as_json)


@click.group()
def regions() -> None:
    """Add, list and remove the places that you ask about."""


for command in place_commands.COMMANDS:
    regions.add_command(command)


@regions.command("add")
@click.argument("files", nargs=-1, type=options.FILE)
@click.option("--name", help="What you will call it in questions. Default: from the file.")
@click.option("--box", metavar="W,S,E,N", help="A rectangle, in place of a file.")
@click.option("--crs", help="Of the box, or of a file that states none, such as EPSG:32634.")
@click.option("--name-column", metavar="COLUMN", help="Names each feature. Default: the likeliest.")
@click.option("--unite", is_flag=True, help="Keep a file's features only as one region.")
@options.as_json
@options.client
def add_region(
    api: Api,
    files: tuple[Path, ...],
    name: str | None,
    box: str | None,
    crs: str | None,
    name_column: str | None,
    unite: bool,
    as_json: bool,
) -> None:
    """Add a region from GeoJSON, KML, KMZ, a GeoPackage, a shapefile or a box.

    Each of a file's several polygons becomes a region too: a compartment of the whole.
    """
    from fieldnote.cli.client import regions

    if bool(files) == bool(box):
        raise click.UsageError("Give either a file or --box.")
    if box:
        region = regions.add_box(api, box, name, crs)
    else:
        region = regions.add_files(
            api, files, name, crs=crs, name_column=name_column, compartments=not unite
        )
    regions.announce(region, as_json)


@regions.command("list")
@click.option("--of", "parent", metavar="REGION", help="List this region's compartments.")
@options.as_json
@options.client
def list_regions(api: Api, parent: str | None, as_json: bool) -> None:
    """List the regions, or the compartments of one."""
    from fieldnote.cli.client import catalogue, regions

    only = {"parent_id": regions.id_of(api, parent)} if parent else {"compartments": "false"}
    catalogue.list_all(api, "region", regions.show, as_json, **only)


@regions.command("remove")
@click.argument("references", metavar="REGION...", nargs=-1, required=True)
@options.as_json
@options.client
def remove_regions(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Remove regions, each given by its id or name."""
    from fieldnote.cli.client import catalogue

    catalogue.remove(api, "region", references, as_json)


@click.group()
def plots() -> None:
    """Add and list farm plots. `fieldnote import` enrols many at once."""


@plots.command("add")
@click.argument("name")
@click.option("--village", required=True, help="A new name makes a village.")
@click.option("--crop", required=True)
@click.option("--acres", "area_acres", type=float)
@click.option("--at", nargs=2, type=float, metavar="LON LAT", help="For the weather.")
@options.as_json
@options.client
def add_plot(api: Api, at: tuple[float, float] | None, as_json: bool, **fields: object) -> None:
    """Add a plot of your own."""
    from fieldnote.cli import terminal

    geometry = at and {"type": "Point", "coordinates": at}
    plot = api.post("/v1/plots", json=fields | {"geometry": geometry})
    if as_json:
        terminal.say_json(plot)
    else:
        terminal.say(f"Added {plot['name']}: {plot['crop']} in {plot['village']}")


@plots.command("list")
@options.as_json
@options.client
def list_plots(api: Api, as_json: bool) -> None:
    """List the plots that you may see."""
    from fieldnote.cli.client import catalogue, plots

    catalogue.list_all(api, "plot", plots.show, as_json)
