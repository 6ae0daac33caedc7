"""From a user's files to a Scene."""

import os
import re
from collections.abc import Mapping, Sequence
from uuid import UUID

from fieldnote.common.contracts.catalogue import REFLECTIVE, AddScene, Band, CloudBand, Scene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake import provenance
from fieldnote.imagery.intake.bands import Naming, name_as_given, name_from_files
from fieldnote.imagery.intake.calibration import Calibration, given_factors
from fieldnote.imagery.intake.clouds import find_cloud_band
from fieldnote.imagery.intake.dates import Acquired, parse_acquired
from fieldnote.imagery.intake.footprints import check_one_place, footprint, resolution_m
from fieldnote.imagery.intake.guesses import is_transparency
from fieldnote.imagery.intake.identity import content_id
from fieldnote.imagery.intake.metadata import read_metadata
from fieldnote.imagery.intake.products import Product
from fieldnote.imagery.intake.rasters import Layer, sample
from fieldnote.imagery.intake.selection import image_layers
from fieldnote.imagery.intake.storage import MAX_SCENE_BYTES, prepare
from fieldnote.imagery.intake.uploads import unpack
from fieldnote.imagery.intake.values import read_values, telling_bands

_MAX_NAME_LENGTH = 200
_TURNED = "A rotated grid was resampled to north-up, which can split or join small patches."


def read_scene(command: AddScene, store: ObjectStore) -> Scene:
    """Read the staged files and keep their bands in the store, or refuse and keep nothing."""
    given = given_factors(command.scale, command.offset)
    given_date = parse_acquired(command.acquired) if command.acquired else None
    with store.scratch() as scratch:
        files = unpack(command.files, store, scratch, MAX_SCENE_BYTES)
        layers = image_layers(files)
        rasters = list(dict.fromkeys(layer.raster for layer in layers))
        provenance.check_one_date(rasters, given_date)
        check_one_place(rasters)
        metadata = provenance.matching_metadata(read_metadata(files), rasters, given_date)
        acquired = given_date or provenance.find_date(metadata, rasters)

        transparent = [layer for layer in layers if is_transparency(layer)]
        naming = _name_layers(command.bands, layers, transparent, metadata)
        bands = {name: layer for name, layer in naming.layers.items() if name in REFLECTIVE}
        scheme, cloud_doubts = find_cloud_band(naming.layers)
        used = bands | ({scheme: naming.layers[scheme]} if scheme else {})
        alphas = {layer.raster: layer for layer in transparent if layer not in used.values()}
        main = bands.get("red") or next(iter(bands.values()))
        product = provenance.merge(metadata, main, naming.sensor, acquired)

        ready = prepare(used, alphas, scratch)
        raw = {name: sample(ready[name].layer) for name in telling_bands(bands)}
        nodata, calibration = read_values(given, bands, ready, raw, product, metadata)
        turned = (_TURNED,) if main.raster.is_rotated else ()
        return Scene(
            id=_scene_id(used, acquired, calibration),
            name=_shared_name(bands) or f"{product.sensor or 'Scene'} {acquired}",
            acquired=acquired.day,
            date_precision=acquired.precision,
            sensor=product.sensor,
            level=calibration.level,
            bounds=footprint(main.raster),
            resolution_m=resolution_m(main.raster),
            assumptions=naming.assumptions + calibration.assumptions + cloud_doubts + turned,
            eight_bit=all(layer.dtype == "uint8" for layer in bands.values()),
            bands=tuple(
                Band(
                    name=name,
                    file=ready[name].keep(store),
                    index=ready[name].layer.index,
                    scale=factors.scale,
                    offset=factors.offset,
                    nodata=nodata[name],
                )
                for name, factors in calibration.factors.items()
            ),
            cloud_band=scheme
            and CloudBand(
                scheme=scheme, file=ready[scheme].keep(store), index=ready[scheme].layer.index
            ),
        )


def _name_layers(
    field: str | None, layers: Sequence[Layer], alphas: Sequence[Layer], metadata: Sequence[Product]
) -> Naming:
    sensor = provenance.find_sensor(metadata, layers)
    if field and field.strip():
        return name_as_given(field, layers, alphas, sensor)
    return name_from_files([layer for layer in layers if layer not in alphas], metadata, sensor)


def _scene_id(layers: Mapping[str, Layer], acquired: Acquired, calibration: Calibration) -> UUID:
    content = [(name, layer.file.sha256, layer.index) for name, layer in layers.items()]
    # Rounded, since 1 / 10000 from an XML file and a typed 0.0001 are one calibration.
    factors = [f"{each.scale:.9g} {each.offset + 0.0:.9g}" for each in calibration.factors.values()]
    rasters = (layer.raster for layer in layers.values())
    places = [(each.crs.to_wkt(), each.transform[:6]) for each in rasters if each.has_sidecar]
    return content_id(acquired, content, factors, *places)


def _shared_name(bands: Mapping[str, Layer]) -> str:
    """What the band files' names have in common, or else their folder's or archive's name."""
    names = [layer.file.name for layer in bands.values()]
    stems = sorted({name.stem[:_MAX_NAME_LENGTH] for name in names})
    if len(stems) == 1:
        return stems[0]
    prefix = os.path.commonprefix(stems)  # noqa: RUF071
    whole_words = re.sub(r"(?i)(_sr)?[-_. ]?[^-_. ]*$", "", prefix)
    return whole_words or names[0].parent.name.removesuffix(".zip")[:_MAX_NAME_LENGTH]
