"""Textbook spectra, and scenes made of them."""

import numpy as np
from affine import Affine

BANDS = "blue", "green", "red", "nir", "swir16", "swir22"
# In ten-thousandths of surface reflectance.
LAKE = 500, 450, 300, 150, 80, 50
FLOOD = 800, 1100, 1200, 700, 200, 100
FOREST = 250, 450, 250, 3500, 1500, 600
CONIFERS = 200, 300, 200, 1800, 900, 400
CROP = 450, 900, 600, 4500, 2200, 1100
STUMPS = 550, 900, 950, 3400, 2600, 1500
SOIL = 900, 1300, 1700, 2300, 3200, 2700
SAND = 1900, 3000, 4200, 4900, 6000, 5500
BURNT = 400, 500, 600, 1100, 1900, 1800
ASPHALT = 900, 950, 950, 1050, 1200, 1100
SHADE = 700, 550, 400, 300, 250, 200
HAZE = 660, 360, 190, 0, 0, 0


def field(cover, patch=None, where=np.s_[20:40, 20:40], size=(64, 64)):
    pixels = np.full((*size, len(BANDS)), cover, np.uint16)
    if patch:
        pixels[where] = patch
    return pixels


def scene_of(land, pixels, day="2020-07-01", bands=4, metres=10):
    transform = Affine(metres, 0, 500_000, 0, -metres, 5_000_000)
    return land.scene(
        pixels[..., :bands], day, bands=BANDS[:bands], transform=transform, resolution_m=metres
    )
