"""Shapes in longitude and latitude, into the store as regions and out again."""

from uuid import UUID

import shapely
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import Lineage, Region
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.coordinates import LON_LAT
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.intake.polygons import areas_ha, bounds_of, in_lon_lat, unite

MAX_NAME_LENGTH = 200


def checked_name(given: str) -> str:
    name = " ".join(given.split())
    if not name or len(name) > MAX_NAME_LENGTH or "\0" in name:
        raise Refusal(f"A region needs a `name` of 1 to {MAX_NAME_LENGTH} characters.")
    return name


def keep_region(name: str, shape: BaseGeometry, store: ObjectStore) -> Region:
    key = keep_shape(shape, store)
    area_ha = sum(areas_ha(shapely.get_parts(shape)))
    return Region(
        id=content_id(name, key), name=name, file=key, bounds=bounds_of(shape), area_ha=area_ha
    )


def keep_unlisted(
    name: str,
    shape: BaseGeometry,
    store: ObjectStore,
    description: str = "",
    lineage: Lineage | None = None,
    plot_id: UUID | None = None,
) -> Region:
    """Its id is never that of an upload, which it would otherwise take off the list."""
    region = keep_region(name, unite(in_lon_lat([shape], LON_LAT)), store)
    made = {"listed": False, "description": description, "lineage": lineage, "plot_id": plot_id}
    return region.model_copy(update=made | {"id": content_id(region.id, made)})


def keep_shape(shape: BaseGeometry, store: ObjectStore) -> str:
    with store.scratch() as scratch:
        path = scratch / "region.geojson"
        path.write_text(shapely.to_geojson(shape))
        return store.keep(path)


def load_shape(key: str, store: ObjectStore) -> BaseGeometry:
    return shapely.from_geojson(store.read(key))
