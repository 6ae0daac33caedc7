"""`fieldnote regions`."""

import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.uploads import upload
from fieldnote.common.contracts.refusals import Refusal

_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")


def add_files(api: Api, paths: Sequence[Path], name: str | None, crs: str | None) -> Json:
    files = {part.name: part for path in paths for part in _parts(path)}
    return upload(api, "/v1/regions", paths[0].name, files, {"name": name, "crs": crs})


def add_box(api: Api, box: str, name: str | None, crs: str | None) -> Json:
    if not name:
        raise Refusal("A box needs a --name.")
    return api.post("/v1/regions", json={"name": name, "box": parse_box(box), "crs": crs})


def parse_box(text: str) -> list[float]:
    with suppress(ValueError):
        sides = [float(side) for side in text.strip("[]() ").replace(",", " ").split()]
        if len(sides) == 4 and all(map(math.isfinite, sides)):
            return sides
    raise Refusal("A box is four numbers, west,south,east,north, such as 22.14,45.20,22.16,45.21.")


def show(regions: Sequence[Json]) -> None:
    terminal.say_table(
        ("id", "name", "area", "west, south, east, north"),
        (
            (
                region["id"][:SHORT_ID],
                region["name"],
                f"{region['area_ha']:,.2f} ha",
                ", ".join(f"{side:.4f}" for side in region["bounds"]),
            )
            for region in sorted(regions, key=lambda region: region["name"].casefold())
        ),
    )


def _parts(path: Path) -> list[Path]:
    """A shapefile is several files, of which users name one."""
    if path.suffix.lower() not in _SHAPEFILE_PARTS:
        return [path]
    return sorted(
        part
        for part in path.parent.iterdir()
        if part.stem == path.stem and part.suffix.lower() in _SHAPEFILE_PARTS
    )
