"""The features of one file, as a region each and as their parent's zones."""

from uuid import UUID

import numpy as np
import pyogrio
import shapely

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.intake.polygons import areas_ha, each_bounds
from fieldnote.imagery.places.naming import Naming


def divide(
    whole: Region, shapes: Shapes, naming: Naming, store: ObjectStore
) -> tuple[Region, list[Region]]:
    shapes = shapely.orient_polygons(shapes)
    keys = store.keep_all([outline.encode() for outline in shapely.to_geojson(shapes)])
    parent_id = content_id(whole.id, keys[-1], naming.names, naming.codes)
    described = zip(naming.names, keys, each_bounds(shapes), areas_ha(shapes), strict=True)
    compartments = [
        Region(
            id=UUID(int=parent_id.int ^ number),
            name=name,
            file=key,
            bounds=bounds,
            area_ha=area_ha,
            parent_id=parent_id,
        )
        for number, (name, key, bounds, area_ha) in enumerate(described, start=1)
    ]
    zones = {"zones": _keep_zones(shapes, naming, store), "zone_count": len(shapes)}
    return whole.model_copy(update=zones | {"id": parent_id}), compartments


def _keep_zones(shapes: Shapes, naming: Naming, store: ObjectStore) -> str:
    with store.scratch() as scratch:
        pyogrio.raw.write(
            path := scratch / "zones.gpkg",
            shapely.to_wkb(shapes),
            [np.array(naming.names, object), np.array(naming.codes, object)],
            ["name", "code"],
            crs="EPSG:4326",
            geometry_type="Unknown",
            layer_options={"SPATIAL_INDEX": "NO"},
        )
        return store.keep(path)
