"""What a geocoder found, or a user's coordinates, as regions that wait to be confirmed."""

import json
from contextlib import suppress
from typing import Any
from uuid import UUID

import shapely
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Lineage, Region
from fieldnote.common.contracts.messages import Value
from fieldnote.common.contracts.places import Candidate, Candidates
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.places import metric
from fieldnote.imagery.places.deriving import distance
from fieldnote.imagery.places.geocoder import MOST_CANDIDATES, unavailable
from fieldnote.imagery.places.keeping import keep_shape, keep_unlisted

MOST_HECTARES = 1_200_000
"""About one Sentinel-2 tile."""

_AROUND_POINT_M = 500
_AROUND_LINE_M = 100
_CREDIT = "Data © OpenStreetMap contributors, ODbL 1.0. https://osm.org/copyright"


class _Place(BaseModel):
    """One result in Nominatim's `jsonv2` format."""

    display_name: str = Field(min_length=1)
    lon: float = Field(ge=-180, le=180)
    lat: float = Field(ge=-90, le=90)
    type: str = ""
    addresstype: str = ""
    licence: str = _CREDIT
    geojson: dict[str, Any] | None = None


def read_candidates(name: str, reply: bytes, store: ObjectStore) -> Candidates:
    """Each bears the name that was asked for, which is what the user will say again."""
    try:
        places = TypeAdapter(list[_Place]).validate_json(reply)[:MOST_CANDIDATES]
    except ValidationError as error:
        raise unavailable("did not answer as Nominatim does") from error
    items, too_large = {}, []
    for place in places:
        title, credit = _plain(place.display_name), _plain(place.licence)
        kind = _plain(place.addresstype or place.type).replace("_", " ")[:40]
        region = None
        try:
            with unless("too_large"):
                region, extent = _drawn(name, _shape(place), f"{name} is {title}. {credit}", store)
        except (ShapelyError, Refusal) as error:
            if isinstance(error, Refusal) and error.kind == "unavailable":
                raise
            continue  # Its outline is beyond repair, or goes round a pole.
        if region is None or region.area_ha > MOST_HECTARES:
            too_large.append(title)
            continue
        details = (kind, extent, _position(place.lon, place.lat))
        label = f"{title} ({', '.join(filter(None, details))})"
        items[label] = _offer(region, label, store)
    attribution = _plain(places[0].licence) if places else ""
    return Candidates(items=(*items.values(),), too_large=(*too_large,), attribution=attribution)


def at_point(longitude: float, latitude: float, store: ObjectStore) -> Candidate:
    if abs(longitude) > 180 or abs(latitude) > 90:
        raise Refusal("A latitude is within 90° of the equator, and a longitude within 180°.")
    name = _position(longitude, latitude, digits=5)
    region, extent = _drawn(name, shapely.Point(longitude, latitude), "", store)
    return _offer(region, f"{name} ({extent})", store)


def load_candidate(region_id: UUID, store: ObjectStore) -> Region:
    if not store.has(key := f"derived/places/{region_id}"):
        raise Refusal(f"No search has offered a place {region_id}.", "not_found")
    return Region.model_validate_json(store.read(key))


def keep_value(value: Value, name: str, store: ObjectStore) -> None:
    with store.scratch() as scratch:
        (path := scratch / "value.json").write_text(value.model_dump_json(), encoding="utf-8")
        store.keep_derived(path, name)


def _offer(region: Region, label: str, store: ObjectStore) -> Candidate:
    keep_value(region, f"places/{region.id}", store)
    return Candidate(region=region, label=label)


def _shape(place: _Place) -> BaseGeometry:
    """A node's bounding box is padding, not an extent, so it is never used."""
    with suppress(ShapelyError):
        if place.geojson and (drawn := shapely.from_geojson(json.dumps(place.geojson))):
            return drawn
    return shapely.Point(place.lon, place.lat)


def _drawn(name: str, shape: BaseGeometry, source: str, store: ObjectStore) -> tuple[Region, str]:
    """The region, and a few words for its extent."""
    lineage = Lineage(kind="found" if source else "point")
    if shape.area:
        region = keep_unlisted(name, shape, store, source, lineage)
        return region, f"{region.area_ha:,.{0 if region.area_ha >= 100 else 2}f} ha"
    metres, core = (_AROUND_LINE_M, "line") if shape.length else (_AROUND_POINT_M, "point")
    extent = f"{distance(metres)} around a {core}"
    told = f"{name} has no outline, so it stands for the ground {extent}. {source}".strip()
    region = keep_unlisted(name, metric.buffer(shape, metres), store, told, lineage)
    return region.model_copy(update={"core": keep_shape(shape, store)}), extent


def _position(longitude: float, latitude: float, digits: int = 3) -> str:
    north, east = "NS"[latitude < 0], "EW"[longitude < 0]
    return f"{abs(latitude):.{digits}f}° {north}, {abs(longitude):.{digits}f}° {east}"


def _plain(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())[:200]
