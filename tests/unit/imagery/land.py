"""Small made-up scenes and regions in a real object store."""

from datetime import date
from functools import cache
from uuid import uuid4

import numpy as np
import rasterio
import shapely
from affine import Affine
from pyproj import Geod, Transformer

from fieldnote.common.contracts.catalogue import Band, CloudBand, Region, Scene
from fieldnote.common.contracts.evidence import Measurement, Obstacle
from fieldnote.common.contracts.runs import Run
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.imagery.measure import Task
from fieldnote.inference.manifest import SHIPPED
from fieldnote.inference.model import Model
from fieldnote.inference.registry import card_of
from fieldnote.inference.runs import Runner
from fieldnote.router.needs import Needs, find_teams

UTM = "EPSG:32633"
TEN_METRES = Affine(10, 0, 500_000, 0, -10, 5_000_000)
EARTH = Geod(ellps="WGS84")

# Blue, red and NIR, in ten-thousandths of reflectance.
FOREST = 250, 250, 4000
SOIL = 700, 1500, 2300
SAND = 1900, 4200, 4900
WATER = 500, 400, 200
MUDDY_WATER = 800, 1200, 900
SCORCHED = 300, 430, 1300
ROOF = 1800, 1900, 2100
HAZY_FOREST = 1300, 1200, 3600
SHADED_FOREST = 320, 240, 1100
CLOUD = 6000, 5800, 6200


def ground(cover=FOREST, size=(60, 60)):
    """Rows, columns and three bands."""
    return np.full((*size, 3), cover, np.uint16)


def with_patch(cover, where=np.s_[10:20, 10:20], size=(60, 60)):
    pixels = ground(size=size)
    pixels[where] = cover
    return pixels


def billowing(pixels):
    """Brighter and darker by a tenth from place to place, as cloud is."""
    rows, columns = np.indices(pixels.shape[:2])
    return (pixels * (1 + 0.1 * np.sin((rows + columns) / 7))[..., None]).astype(np.uint16)


@cache
def shipped_cards():
    return [card_of(folder, "shipped") for folder in sorted(SHIPPED.iterdir())]


@cache
def shipped_model(name):
    return Model(SHIPPED / name)


class Land:
    def __init__(self, folder):
        self.folder, self.store = folder, ObjectStore(folder)

    def raster(self, pixels, crs=UTM, transform=TEN_METRES, **options):
        bands = np.moveaxis(np.atleast_3d(pixels), 2, 0)
        count, height, width = bands.shape
        layout = {"count": count, "height": height, "width": width, "dtype": bands.dtype}
        with self.store.scratch() as scratch:
            path = scratch / "raster.tif"
            with rasterio.open(
                path, "w", crs=crs, transform=transform, tiled=True, **layout, **options
            ) as file:
                file.write(bands)
            return self.store.keep(path)

    def scene(
        self,
        pixels,
        day="2020-07-01",
        *,
        crs=UTM,
        transform=TEN_METRES,
        bands=("blue", "red", "nir"),
        offset=0.0,
        nodata=(0,),
        flags=None,
        scheme="scl",
        **fields,
    ):
        """`flags` may have coarser pixels than the bands."""
        file, cloud_band = self.raster(pixels, crs, transform), None
        if flags is not None:
            coarse = transform @ Affine.scale(len(pixels) / len(flags))
            flag_file = self.raster(flags.astype(np.uint16), crs, coarse)
            cloud_band = CloudBand(scheme=scheme, file=flag_file, index=1)
        defaults = {"date_precision": "day", "sensor": None, "level": "surface", "resolution_m": 10}
        return Scene(
            id=uuid4(),
            name=day,
            acquired=date.fromisoformat(day),
            bands=[
                Band(name=name, file=file, index=index, scale=1e-4, offset=offset, nodata=nodata)
                for index, name in enumerate(bands, 1)
            ],
            cloud_band=cloud_band,
            bounds=(0, 0, 0, 0),
            **defaults | fields,
        )

    def region(self, shape):
        with self.store.scratch() as scratch:
            (scratch / "region").write_text(shapely.to_geojson(shape))
            file = self.store.keep(scratch / "region")
        return Region(
            id=uuid4(), name="Top Field", file=file, bounds=shape.bounds, area_ha=hectares(shape)
        )

    def measure(self, *scenes, region=None, report=lambda _: None, **rules):
        defaults = {"threshold": 0.2 if scenes[1:] else 0.3, "min_index": -1, "min_patch_ha": 0}
        measurement = Measurement(
            analysis="change" if scenes[1:] else "state",
            target="vegetation",
            scene_ids=[scene.id for scene in scenes],
            region_id=region and region.id,
            method_version=1,
            **defaults | rules,
        )
        return Task(uuid4(), measurement, scenes, region, self.store, report).measure()

    def analyse(self, analysis, target, *scenes, region=None, **rules):
        """From the choice of shipped models to the evidence, as the services would do it."""
        row = analysis_of(analysis, target)
        teams = find_teams(row, target, shipped_cards()) or [()]
        defaults = {
            "threshold": row.threshold,
            "min_index": row.min_index,
            "min_patch_ha": 0,
            "models": Needs(row, teams).team_for(scenes),
        }
        measurement = Measurement(
            analysis=analysis,
            target=target or "",
            scene_ids=[scene.id for scene in scenes],
            region_id=region and region.id,
            method_version=row.method_version,
            **defaults | rules,
        )
        task = Task(uuid4(), measurement, scenes, region, self.store, lambda _: None)
        runs = task.prepare(uuid4()) if measurement.models else []
        if isinstance(runs, Obstacle):
            return runs
        return task.measure([self.output(run) if isinstance(run, Run) else run for run in runs])

    def output(self, run):
        with Runner(run, shipped_model(run.model.name), self.store, uuid4()) as runner:
            return runner.join(runner.job.each(runner.part))

    def change(self, before, after, *, region=None, **both):
        scenes = self.scene(before, **both), self.scene(after, "2021-07-01", **both)
        return self.measure(*scenes, region=region)

    def classes(self, evidence):
        with rasterio.open(self.store.path(evidence.raster)) as file:
            return file.read(1)


def pixel_box(left, top, right, bottom, crs=UTM, transform=TEN_METRES):
    """A box of columns and rows, in longitude and latitude."""
    to_lonlat = Transformer.from_crs(crs, "EPSG:4326", always_xy=True).transform
    corners = (left, top), (left, bottom), (right, bottom), (right, top)
    return shapely.Polygon([to_lonlat(*(transform @ corner)) for corner in corners])


def hectares(shape):
    return EARTH.geometry_area_perimeter(shapely.orient_polygons(shape))[0] / 10_000
