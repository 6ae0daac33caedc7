"""Made-up Sentinel-2 tiles, as Earth Search describes and stores them."""

from dataclasses import dataclass

import numpy as np
import shapely
from affine import Affine
from pyproj import Transformer
from rasterio.io import MemoryFile
from shapely.affinity import translate

COG = "image/tiff; application=geotiff; profile=cloud-optimized"
FILES = {
    "blue": "B02",
    "green": "B03",
    "red": "B04",
    "nir": "B08",
    "swir16": "B11",
    "swir22": "B12",
    "scl": "SCL",
}
_COARSE = ("swir16", "swir22", "scl")


@dataclass(frozen=True)
class Tile:
    epsg: int
    left: float
    top: float
    size: int
    """In pixels of 10 m."""

    @classmethod
    def at(cls, longitude, latitude, size=512, zone=None):
        """With that point in its middle."""
        epsg = (32600 if latitude >= 0 else 32700) + (zone or int((longitude + 180) // 6) + 1)
        x, y = Transformer.from_crs(4326, epsg, always_xy=True).transform(longitude, latitude)
        return cls(epsg, round(x / 20) * 20 - size * 5, round(y / 20) * 20 + size * 5, size)

    def shifted(self, columns):
        return Tile(self.epsg, self.left + 10 * columns, self.top, self.size)

    def box(self, column, row, width, height):
        """GeoJSON of some of its pixels, cut in two at 180°."""
        west, north = self.left + 10 * column, self.top - 10 * row
        box = shapely.box(west, north - 10 * height, west + 10 * width, north).segmentize(500)
        project = Transformer.from_crs(self.epsg, 4326, always_xy=True, force_over=True).transform
        shape = shapely.transform(box, project, interleaved=False)
        world = shapely.box(-180, -90, 180, 90)
        parts = (translate(shape, turn).intersection(world) for turn in (-360, 0, 360))
        return shapely.union_all([part for part in parts if part.area]).__geo_interface__

    def patch(self, column, row, width, height):
        mask = np.zeros((self.size, self.size), bool)
        mask[row : row + height, column : column + width] = True
        return mask

    def bands(self, ndvi=0.8, cloud=None, added=0, noise=0):
        """Stored values by asset. `added` is the 1000 of newer baselines."""
        ndvi = np.broadcast_to(ndvi, (self.size, self.size))
        hidden = np.broadcast_to(False if cloud is None else cloud, ndvi.shape)
        red, nir = 0.19 * (1 - ndvi), 0.19 * (1 + ndvi)
        light = {"blue": 0.6 * red, "green": 0.03 + 0.7 * red, "red": red, "nir": nir}
        light |= {"swir16": 0.1 + red, "swir22": 0.03 + red}
        grain = np.random.default_rng(0).integers(-noise, noise + 1, ndvi.shape)
        bands = {
            name: (np.where(hidden, 0.5, values) * 10_000 + added + grain).round().astype("uint16")
            for name, values in light.items()
        }
        bands["scl"] = np.select([hidden, ndvi > 0.4], [9, 4], 5).astype("uint8")
        return {name: each[::2, ::2] if name in _COARSE else each for name, each in bands.items()}

    def cog(self, values, **options):
        """A GeoTIFF of one band, or of a stack of them."""
        values = values.reshape(-1, *values.shape[-2:])
        count, height, width = values.shape
        pixel = 10 * self.size / width
        profile = {"driver": "COG", "compress": "deflate", "blocksize": 256, "nodata": 0} | options
        with MemoryFile() as memory:
            with memory.open(
                crs=f"EPSG:{self.epsg}",
                transform=Affine(pixel, 0, self.left, 0, -pixel, self.top),
                width=width,
                height=height,
                count=count,
                dtype=values.dtype,
                **profile,
            ) as file:
                file.write(values)
            return memory.read()

    def item(self, day, folder, sequence=0, offset=0, cloud_cover=0, **properties):
        """`folder` gives the URL under which an item's files lie."""
        name = (
            f"S2A_{self.epsg}-{self.left:.0f}-{self.top:.0f}_{day.replace('-', '')}_{sequence}_L2A"
        )
        assets = {
            band: {
                "href": f"{folder}/{name}/{file}.tif",
                "type": COG,
                "gsd": 20 if band in _COARSE else 10,
                "eo:bands": [{"name": band, "common_name": band}],
                "raster:bands": [{"nodata": 0, "scale": 0.0001, "offset": offset}],
                "roles": ["data", "reflectance"],
            }
            for band, file in FILES.items()
        }
        assets["scl"] = {key: assets["scl"][key] for key in ("href", "type", "roles")}
        jp2 = {"href": f"s3://sentinel-s2-l2a/{name}/B04.jp2", "type": "image/jp2"}
        colours = [{"name": each, "common_name": each} for each in ("red", "green", "blue")]
        visual = {"href": f"{folder}/{name}/TCI.tif", "type": COG, "eo:bands": colours}
        return {
            "type": "Feature",
            "stac_version": "1.0.0",
            "id": name,
            "collection": "sentinel-2-l2a",
            "geometry": self.box(0, 0, self.size, self.size),
            "links": [],
            "properties": {
                "datetime": f"{day}T10:20:30Z",
                "platform": "sentinel-2a",
                "eo:cloud_cover": cloud_cover,
                "s2:processing_baseline": "05.09" if offset else "02.14",
                "s2:sequence": str(sequence),
            }
            | properties,
            "assets": {"visual": visual | {"roles": ["visual"]}, "red-jp2": assets["red"] | jp2}
            | assets,
        }
