"""From an item to a scene of a region, calibrated by the same rules as an upload."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath
from uuid import uuid4

from fieldnote.common.contracts.catalogue import Band, CloudBand, Scene
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.finding.area import Area
from fieldnote.imagery.finding.clips import Clip, read_clip
from fieldnote.imagery.finding.drafts import new_file
from fieldnote.imagery.finding.items import Item
from fieldnote.imagery.finding.remote import Link
from fieldnote.imagery.finding.together import together
from fieldnote.imagery.intake import provenance
from fieldnote.imagery.intake.calibration import Given
from fieldnote.imagery.intake.clouds import find_cloud_band
from fieldnote.imagery.intake.dates import Acquired
from fieldnote.imagery.intake.footprints import footprint, resolution_m
from fieldnote.imagery.intake.rasters import Layer, Pixels
from fieldnote.imagery.intake.storage import Ready
from fieldnote.imagery.intake.uploads import File
from fieldnote.imagery.intake.values import read_values, telling_bands

_SCREENED_BY = ("blue", "red", "nir")
"""The tests for cloud that a mask has missed need these."""


def fetch(item: Item, wanted: Collection[str], area: Area, link: Link) -> Scene:
    """A draft."""
    names = sorted({*wanted, *_SCREENED_BY} & item.assets.keys())
    parts = [*names, item.mask] if item.mask else names
    # Bands that share a file share its blocks, which the first to be read leaves in the cache.
    at_once = 4 if len({item.assets[name].url for name in parts}) == len(parts) else 1
    saved = together(lambda name: _save(item, name, area, link), parts, at_once)
    layers, keys, samples = (
        dict(zip(parts, each, strict=True)) for each in zip(*saved, strict=True)
    )

    bands = {name: layers[name] for name in names}
    raw = {name: samples[name] for name in telling_bands(names)}
    main, described = bands[next(iter(raw))], [item.product]
    product = provenance.merge(described, main, item.product.sensor, Acquired(item.day))
    ready = {name: Ready(layer) for name, layer in bands.items()}
    nodata, calibration = read_values(Given(None, None), bands, ready, raw, product, described)
    scheme, cloud_doubts = find_cloud_band(layers)
    source = f"Imagery was read from the catalogue's collection {item.collection}."
    return Scene(
        id=uuid4(),
        name=item.id,
        acquired=item.day,
        date_precision="day",
        sensor=product.sensor,
        level=calibration.level,
        bands=tuple(
            Band(name=name, file=keys[name], index=1, nodata=nodata[name], **vars(factors))
            for name, factors in calibration.factors.items()
        ),
        cloud_band=scheme and CloudBand(scheme=scheme, file=keys[scheme], index=1),
        bounds=footprint(main.raster),
        resolution_m=resolution_m(main.raster),
        assumptions=(source, *calibration.assumptions, *cloud_doubts),
        eight_bit=all(layer.dtype == "uint8" for layer in bands.values()),
        origin="catalogue",
    )


def _save(item: Item, name: str, area: Area, link: Link) -> tuple[Layer, str, Pixels]:
    clip = read_clip(item, name, area, link)
    if clip is None:
        raise Refusal("a file does not lie where its item says")
    path, key = new_file(link.store, link.scratch)
    clip.write(path)
    return _as_saved(clip, path), key, clip.sample


def _as_saved(clip: Clip, path: Path) -> Layer:
    """It keeps the remote file's tags, which may state a calibration."""
    grid, source = clip.grid, clip.source
    file = File(PurePosixPath(source.file.name), path, sha256="")
    raster = replace(
        source.raster, file=file, transform=grid.transform, width=grid.width, height=grid.height
    )
    return replace(source, raster=replace(raster, count=1), index=1)
