"""A made village near Guntur, whose plots have outlines, with scenes of two seasons."""

import numpy as np
from pyproj import Transformer
from rasterio.io import MemoryFile
from rasterio.transform import from_origin

from tests.integration.product.farming import add_plot, days_ago, spray, village_name
from tests.integration.product.using import Conversation, new_user, ok

CRS, WEST, NORTH, SIDE = "EPSG:32644", 430_000, 1_810_000, 60
OWN = {368: 0.5, 33: 0.4, 13: 0.6, 3: 0.7}
"""The NDVI of the first plot, by how many days ago it was seen."""
NEIGHBOURS = (0.3, 0.5, 0.7)
"""The NDVI of each further plot, on every date."""


def outline(place, pixels=10):
    """The plots lie side by side, 10 m pixels apart."""
    west, north, metres = WEST + 100 + 120 * place, NORTH - 100, 10 * pixels
    corners = [(0, 0), (0, -1), (1, -1), (1, 0), (0, 0)]
    degrees = Transformer.from_crs(CRS, 4326, always_xy=True).transform
    ring = [degrees(west + x * metres, north + y * metres) for x, y in corners]
    return {"type": "Polygon", "coordinates": [ring]}


def add_scenes(admin):
    """Returns their ids."""
    return [_add_scene(admin, ago, [ndvi, *NEIGHBOURS]) for ago, ndvi in OWN.items()]


def _add_scene(admin, ago, plots):
    ndvi = np.full((SIDE, SIDE), 0.6)
    for place, value in enumerate(plots):
        ndvi[9:21, 9 + 12 * place : 21 + 12 * place] = value
    red = np.full_like(ndvi, 600)
    bands = np.stack([red, red * 1.2, red * 0.7, red * (1 + ndvi) / (1 - ndvi)]).round()
    grid = {
        "crs": CRS,
        "transform": from_origin(WEST, NORTH, 10, 10),
        "width": SIDE,
        "height": SIDE,
    }
    with MemoryFile() as file:
        with file.open(driver="GTiff", count=4, dtype="uint16", **grid) as raster:
            raster.write(bands.astype("uint16"))
        fields = {"acquired": days_ago(ago), "bands": "red,green,blue,nir", "scale": "0.0001"}
        sent = admin.post("/v1/scenes", files={"file": ("fields.tif", file.read())}, data=fields)
    return ok(sent)["id"]


def add_neighbours(admin, village, places=(1, 2, 3)):
    """Each has an owner of its own, for whom imidacloprid has failed against whitefly."""
    for place in places:
        owner = ok(admin.post("/v1/farmers", json={"name": f"Owner {place}", "village": village}))
        fields = {"name": f"Survey {place}", "owner_id": owner["id"], "geometry": outline(place)}
        spray(admin, add_plot(admin, village, **fields), ago=10 * place, outcome="failed")


def add_prices(admin, crop="Cotton"):
    quotes = [
        ("Andhra Pradesh", "Guntur", "Guntur", 2, 7100),
        ("Andhra Pradesh", "Guntur", "Guntur", 12, 6900),
        ("Andhra Pradesh", "Guntur", "Sattenapalle", 40, 6800),
        ("Gujarat", "Rajkot", "Rajkot", 1, 7777),
    ]
    rows = [f"{s},{d},{m},{crop},{days_ago(ago)},{price}" for s, d, m, ago, price in quotes]
    table = "\n".join(["State,District,Market,Commodity,Arrival_Date,Modal_Price", *rows])
    ok(admin.post("/v1/prices", files={"file": ("mandis.csv", table)}))


def use_across(stack):
    """Causes each event that joins a plot to markets, imagery or its village."""
    with stack.client() as admin, new_user(stack, "farmer") as farmer:
        scenes = add_scenes(admin)
        plot = add_plot(farmer, village_name(), geometry=outline(0))
        add_neighbours(admin, plot["village"])
        sprayed = spray(farmer, plot, ago=10)
        ok(farmer.post(f"/v1/treatments/{sprayed['id']}/satellite"))
        asked = ((farmer, "cotton rate?"), (farmer, "how is my crop?"), (admin, "village view"))
        for client, text in asked:
            assert Conversation(client).say(text)["status"] == "answered"
        for scene in scenes:
            admin.delete(f"/v1/scenes/{scene}").raise_for_status()
