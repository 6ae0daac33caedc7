"""Small scenes and archives, made in memory."""

import io
import tarfile
import zipfile

import numpy as np
import pyogrio
import rasterio
from affine import Affine
from rasterio.enums import ColorInterp
from rasterio.io import MemoryFile

GRID = Affine(10, 0, 500_000, 0, -10, 5_000_000)


def landscape(shape=(40, 50)):
    """Reflectance times 10,000 of land that runs from bare soil to full cover."""
    cover = np.random.default_rng(0).random(shape)
    ends = {"blue": (700, 250), "green": (1000, 550), "red": (1400, 250), "nir": (2200, 4500)}
    return {
        name: (soil + (leaf - soil) * cover).astype("uint16") for name, (soil, leaf) in ends.items()
    }


BLUE, GREEN, RED, NIR = landscape().values()
DESERT_RED, DESERT_NIR = RED + 2000, RED + 2400
CLASSES = np.full(RED.shape, 4, "uint8")


def image(
    *bands, names=(), colours=(), tags=None, band_tags=(), factors=None, mask=None, **profile
):
    pixels = np.stack(bands)
    count, height, width = pixels.shape
    profile = {"driver": "GTiff", "crs": "EPSG:32633", "transform": GRID, **profile}
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True), MemoryFile() as memory:
        with memory.open(
            count=count, height=height, width=width, dtype=pixels.dtype, **profile
        ) as file:
            if colours:
                file.colorinterp = [ColorInterp[colour] for colour in colours]
            file.write(pixels)
            if names:
                file.descriptions = names
            if factors:
                file.scales, file.offsets = ([factor] * count for factor in factors)
            if mask is not None:
                file.write_mask(mask)
            for domain, items in (tags or {}).items():
                file.update_tags(ns=domain, **items)
            for index, items in enumerate(band_tags, 1):
                file.update_tags(index, **items)
        return memory.read()


def red_and_nir(red=RED, nir=NIR, **options):
    return image(red, nir, names=("red", "nir"), **options)


def jp2(band, **options):
    return image(band, driver="JP2OpenJPEG", codec="JP2", quality=100, reversible=True, **options)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, mode="w:gz", links=None):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, str(target)
            archive.addfile(member)
    return buffer.getvalue()


def band(scene, name):
    return next(each for each in scene.bands if each.name == name)


def factors_of(scene, name="red"):
    return band(scene, name).scale, band(scene, name).offset


def write_vector(path, polygon, crs, **options):
    """The files of a shapefile or GeoPackage with one more layer, by name."""
    geometry = np.array([polygon.wkb], dtype=object)
    pyogrio.raw.write(path, geometry, [], [], crs=crs, geometry_type=polygon.geom_type, **options)
    return {part.name: part.read_bytes() for part in path.parent.glob(f"{path.stem}.*")}
