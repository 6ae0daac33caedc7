"""Long, thin scenes of ships, which make a job of many cheap parts."""

import numpy as np

from benchmarks.pictures import upload
from tests.own_models import PIXEL_M

PARTS = 35
"""More than are queued at a time."""
_LENGTH_PX, _PITCH_PX = 61_000, 50
SHIPS = _LENGTH_PX // _PITCH_PX + 1


def add_strip(client, water=20):
    """Every seam cuts some of its small ships, and one ship crosses two seams. Gives its id."""
    pixels = np.full((3, 120, _LENGTH_PX), water, np.uint8)
    pixels[:, 20:32, np.arange(_LENGTH_PX) % _PITCH_PX < 40] = 250
    pixels[:, 80:90, 1000:5000] = 250
    return upload(client, pixels, PIXEL_M, {"tiled": True, "compress": "deflate"}).id
