"""From a user's files to a Scene."""

import math
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

import numpy as np

from fieldnote.common.contracts.catalogue import AddScene, Band, CloudBand, Scene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake import provenance
from fieldnote.imagery.intake.bands import Naming, name_as_given, name_from_files
from fieldnote.imagery.intake.calibration import Calibration, Clues, calibrate, check_given
from fieldnote.imagery.intake.clouds import find_cloud_band
from fieldnote.imagery.intake.dates import parse_acquired
from fieldnote.imagery.intake.footprints import check_one_place, footprint, resolution_m
from fieldnote.imagery.intake.guesses import is_transparency
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.intake.metadata import read_metadata
from fieldnote.imagery.intake.nodata import nodata_values, piled_up
from fieldnote.imagery.intake.products import Product
from fieldnote.imagery.intake.rasters import Layer, Pixels, sample
from fieldnote.imagery.intake.selection import image_layers
from fieldnote.imagery.intake.sensors import REFLECTIVE
from fieldnote.imagery.intake.storage import MAX_SCENE_BYTES, check_scene_size, store_layers
from fieldnote.imagery.intake.uploads import unpack


def read_scene(command: AddScene, store: ObjectStore) -> Scene:
    """Read the staged files and keep their bands in the store, or refuse and keep nothing."""
    check_given(command.scale, command.offset)
    given_date = parse_acquired(command.acquired) if command.acquired else None
    with store.scratch() as scratch:
        files = unpack(command.files, store, scratch, MAX_SCENE_BYTES)
        layers = image_layers(files)
        rasters = list(dict.fromkeys(layer.raster for layer in layers))
        provenance.check_one_date(rasters)
        metadata = provenance.matching_metadata(read_metadata(files), rasters, given_date)
        check_one_place(rasters)
        acquired = given_date or provenance.find_date(metadata, rasters)

        transparent = [layer for layer in layers if is_transparency(layer)]
        naming = _name(command.bands, layers, transparent, metadata)
        bands = {name: layer for name, layer in naming.layers.items() if name in REFLECTIVE}
        cloud, cloud_doubts = find_cloud_band(naming.layers)
        check_scene_size(naming.layers)

        main = bands.get("red") or next(iter(bands.values()))
        bounds = footprint(main.raster)
        product = provenance.merge(metadata, main, naming.sensor, acquired)
        nodata, calibration = _read_values(command, bands, product, metadata)

        alphas = {each.raster: each for each in transparent if each not in bands.values()}
        used = bands | dict([cloud] if cloud else [])
        stored = store_layers(used, alphas, store, scratch)

    return Scene(
        id=content_id(
            acquired,
            [(name, layer.file.sha256, layer.index) for name, layer in used.items()],
            [f"{each.scale:.9g} {each.offset + 0.0:.9g}" for each in calibration.factors.values()],
        ),
        name=_scene_name([layer.file.name for layer in bands.values()]) or str(acquired),
        acquired=acquired.day,
        date_precision=acquired.precision,
        sensor=product.sensor,
        level=calibration.level,
        bands=tuple(
            Band(
                name=name,
                file=stored[layer].key,
                index=stored[layer].index,
                scale=calibration.factors[name].scale,
                offset=calibration.factors[name].offset,
                nodata=_with_fill(nodata[name], stored[layer].fill),
            )
            for name, layer in bands.items()
        ),
        cloud_band=CloudBand(
            scheme=cloud[0], file=stored[cloud[1]].key, index=stored[cloud[1]].index
        )
        if cloud
        else None,
        bounds=bounds,
        resolution_m=resolution_m(main.raster),
        assumptions=naming.assumptions + calibration.assumptions + cloud_doubts,
    )


def _name(
    field: str | None, layers: Sequence[Layer], alphas: Sequence[Layer], metadata: Sequence[Product]
) -> Naming:
    sensor = provenance.find_sensor(metadata, layers)
    if field and field.strip():
        return name_as_given(field, layers, alphas, sensor)
    return name_from_files([layer for layer in layers if layer not in alphas], metadata, sensor)


def _read_values(
    command: AddScene, bands: Mapping[str, Layer], product: Product, metadata: Sequence[Product]
) -> tuple[dict[str, set[float]], Calibration]:
    """Each band's nodata values, and the calibration of the rest."""
    telling = [name for name in ("red", "green", "blue", "nir") if name in bands] or list(bands)[:1]
    raw = {name: sample(bands[name]) for name in telling}
    undeclared = set[float]().union(*map(piled_up, raw.values()))
    nodata = {name: nodata_values(layer, product) | undeclared for name, layer in bands.items()}
    samples = {name: _measurements(values, nodata[name]) for name, values in raw.items()}
    clues = Clues(bands, product, metadata, samples)
    return nodata, calibrate(clues, command.scale, command.offset)


def _measurements(values: Pixels, nodata: set[float]) -> Pixels:
    return np.where(np.isin(values, [0, *nodata]), np.nan, values)


def _with_fill(nodata: set[float], fill: float | None) -> tuple[float, ...]:
    return tuple(sorted(nodata if fill is None or math.isnan(fill) else nodata | {fill}))


def _scene_name(names: Sequence[PurePosixPath]) -> str:
    """What the band files' names have in common, or else their folder's name."""
    stems = sorted({name.stem for name in names})
    if len(stems) == 1:
        return stems[0][:200]
    prefix = os.path.commonprefix(stems)[:200]  # noqa: RUF071
    shared = re.sub(r"(_SR|_sr)?[-_. ]?[^-_. ]*$", "", prefix)
    return shared or names[0].parent.name.removesuffix(".zip")[:200]
