"""Cut the demo's scenes and region from the Sentinel-2 cube in the JRC's `nrt` package.

pip download --no-deps nrt==0.2.1
python scripts/cut_sample.py nrt-0.2.1-py3-none-any.whl
"""

import argparse
import hashlib
import json
import warnings
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import rasterio
from pyproj import Transformer
from rasterio.errors import NotGeoreferencedWarning
from rasterio.transform import Affine

WHEEL_SHA256 = "cd0291f99ce91268a0d993f05be1c69678d62504b01d36e7124d0ff3a51b3ee9"
CUBE = "nrt/data/sentinel2_cube_subset_romania_10m.nc"
SAMPLE = Path(__file__).parents[1] / "services/cli/fieldnote/cli/sample"
BANDS = ("B2", "B3", "B4", "B8", "SCL")
DATES = (
    date(2016, 8, 5),
    date(2017, 7, 1),
    date(2018, 7, 1),
    date(2019, 7, 1),
    date(2019, 7, 16),
    date(2020, 7, 5),
    date(2020, 9, 3),
)
FIRST_DAY = date(2015, 8, 1)
"""The cube counts time in days since this one."""

# GDAL finds no grid in the cube.
CRS = "EPSG:3035"
TRANSFORM = Affine(10, 0, 5271982.57655193, 0, -10, 2533004.21491519)
SIDE_PX = 100


def cut_scene(cube: Path, day: date, target: Path) -> None:
    grid = {"width": SIDE_PX, "height": SIDE_PX, "crs": CRS, "transform": TRANSFORM}
    pixels = {"count": len(BANDS), "dtype": "uint16", "nodata": 0}
    with rasterio.open(target, "w", compress="deflate", predictor=2, **grid, **pixels) as scene:
        scene.descriptions = BANDS
        scene.scales = [1 if band == "SCL" else 0.0001 for band in BANDS]
        for number, band in enumerate(BANDS, start=1):
            with rasterio.open(f"netcdf:{cube}:{band}") as series:
                layers = {int(series.tags(i)["NETCDF_DIM_time"]): i for i in series.indexes}
                scene.write(series.read(layers[(day - FIRST_DAY).days]), number)


def region() -> dict[str, object]:
    """The outline of the grid, which holds every pixel's centre."""
    to_degrees = Transformer.from_crs(CRS, "EPSG:4326", always_xy=True)
    corners = [(0, 0), (0, SIDE_PX), (SIDE_PX, SIDE_PX), (SIDE_PX, 0), (0, 0)]
    ring = [to_degrees.transform(*TRANSFORM @ corner) for corner in corners]
    return {
        "type": "Feature",
        "properties": {"name": "Tarcu Forest"},
        "geometry": {
            "type": "Polygon",
            "coordinates": [[[round(lon, 7), round(lat, 7)] for lon, lat in ring]],
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    wheel = parser.parse_args().wheel
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
        parser.error(f"{wheel} is not the wheel of nrt 0.2.1: its SHA-256 differs")

    warnings.simplefilter("ignore", NotGeoreferencedWarning)
    # By default GDAL would return the cube's rows upside down.
    with TemporaryDirectory() as folder, rasterio.Env(GDAL_NETCDF_BOTTOMUP="NO"):
        cube = Path(ZipFile(wheel).extract(CUBE, folder))
        for day in DATES:
            cut_scene(cube, day, SAMPLE / f"S2_L2A_{day}.tif")
    (SAMPLE / "region.geojson").write_text(json.dumps(region()) + "\n")


if __name__ == "__main__":
    main()
