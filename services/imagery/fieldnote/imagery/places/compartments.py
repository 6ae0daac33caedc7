"""The features of one file, as a region each and as their parent's zones."""

import numpy as np
import pyogrio
import shapely

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.shapes import Shapes
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.intake.polygons import areas_ha, bounds_of
from fieldnote.imagery.places.naming import Naming


def divide(
    whole: Region, shapes: Shapes, naming: Naming, store: ObjectStore
) -> tuple[Region, list[Region]]:
    shapes = shapely.orient_polygons(shapes)
    keys = store.keep_all(outline.encode() for outline in shapely.to_geojson(shapes))
    parent_id = content_id(whole.id, keys, naming.names, naming.codes)
    compartments = [
        Region(
            id=content_id(parent_id.hex, position),
            name=naming.names[position],
            file=keys[position],
            bounds=bounds_of(shapes[position]),
            area_ha=area_ha,
            parent_id=parent_id,
        )
        for position, area_ha in enumerate(areas_ha(shapes))
    ]
    columns = {
        "name": naming.names,
        "code": naming.codes,
        "region_id": [str(compartment.id) for compartment in compartments],
    }
    divided = {"id": parent_id, "zones": _keep_zones(shapes, columns, store)}
    return whole.model_copy(update=divided | {"zone_count": len(shapes)}), compartments


def _keep_zones(shapes: Shapes, columns: dict[str, list[str]], store: ObjectStore) -> str:
    with store.scratch() as scratch:
        pyogrio.raw.write(
            path := scratch / "zones.gpkg",
            shapely.to_wkb(shapes),
            [np.array(values, object) for values in columns.values()],
            list(columns),
            crs="EPSG:4326",
            geometry_type="Unknown",
            layer_options={"SPATIAL_INDEX": "NO"},
        )
        return store.keep(path)
