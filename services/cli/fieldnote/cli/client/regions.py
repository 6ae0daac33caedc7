"""`fieldnote regions`."""

import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID, find
from fieldnote.cli.client.uploads import upload
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.grouping import SHAPEFILE_PARTS, shapefile_parts


def add_files(api: Api, paths: Sequence[Path], name: str | None, **fields: object) -> Json:
    files = {part.name: part for path in paths for part in _parts(path)}
    return upload(api, "/v1/regions", paths[0].name, files, {"name": name, **fields})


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


def id_of(api: Api, reference: str) -> str:
    return str(find(api, "region", [reference])[0]["id"])


def confirm_place(api: Api, query: str, number: int | None, name: str | None) -> Json:
    """With no number the user is asked, even about a single match."""
    found = api.get("/v1/places", params={"name": query})
    for title in found["too_large"]:
        terminal.note(f"Too large to measure: {title}")
    if not (places := found["items"]):
        raise Refusal(f"The geocoder has no place “{query}” that can be measured.")
    for position, place in enumerate(places, start=1):
        terminal.note(f"{position}. {place['label']}", style="none")
    terminal.note(found["attribution"])
    number = number or click.prompt("Which one", type=click.IntRange(1, len(places)), err=True)
    if number > len(places):
        raise Refusal(f"There is no match {number}.")
    return api.post(f"/v1/places/{places[number - 1]['id']}/region", json={"name": name})


def announce(region: Json, as_json: bool) -> None:
    if as_json:
        terminal.say_json(region)
        return
    count = region["zone_count"]
    parts = f", in {terminal.some(count, 'compartment')}" if count else ""
    terminal.say(f"Added {region['name']}: {region['area_ha']:,.2f} ha{parts}")
    for sentence in filter(None, (region["description"], *region.get("assumptions", ()))):
        terminal.note(sentence)


def show(regions: Sequence[Json]) -> None:
    terminal.say_table(
        ("id", "name", "area", "compartments", "west, south, east, north"),
        (
            (
                region["id"][:SHORT_ID],
                region["name"],
                f"{region['area_ha']:,.2f} ha",
                f"{region['zone_count']:,}" if region["zone_count"] else "",
                ", ".join(f"{side:.4f}" for side in region["bounds"]),
            )
            for region in sorted(regions, key=lambda region: region["name"].casefold())
        ),
    )


def _parts(path: Path) -> list[Path]:
    """A shapefile is several files, of which users name one."""
    if path.suffix.lower() not in SHAPEFILE_PARTS:
        return [path]
    return sorted(shapefile_parts(path, path.parent.iterdir()))
