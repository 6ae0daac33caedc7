"""The products of a piece of evidence, read back."""

import io
import json
import math

import shapely
from PIL import Image

from fieldnote.imagery.products import render
from fieldnote.imagery.tiles import draw_tile


def rendered(land, evidence, product, scenes=(), region=None, sides=()):
    return land.store.path(render(evidence, product, scenes, region, land.store, sides))


def outlines(land, evidence):
    features = json.loads(rendered(land, evidence, "features.geojson").read_text())["features"]
    return [(shapely.geometry.shape(f["geometry"]), f["properties"]) for f in features]


def tile_place(longitude, latitude, z):
    """In tiles from the map's top left corner."""
    x = (longitude + 180) / 360 * 2**z
    return x, (1 - math.asinh(math.tan(math.radians(latitude))) / math.pi) / 2 * 2**z


def tile_at(land, evidence, longitude, latitude, z):
    """The tile that holds a point, and its colour there."""
    x, y = tile_place(longitude, latitude, z)
    tile = Image.open(io.BytesIO(draw_tile(evidence, z, int(x), int(y), land.store)))
    return tile, tile.getpixel((int(x % 1 * 256), int(y % 1 * 256)))
