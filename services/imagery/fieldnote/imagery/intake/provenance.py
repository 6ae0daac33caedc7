"""Weighing what metadata, tags and names say about a scene's date and product."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import combinations

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.dates import Acquired, dates_in_name
from fieldnote.imagery.intake.metadata import product_from_fields
from fieldnote.imagery.intake.products import Product, first, product_named
from fieldnote.imagery.intake.rasters import Layer, Raster

_ESA_FILE = re.compile(r"T\d\d[A-Z]{3}_\d{8}T\d{6}_B\w\w(_\d0m)?\.jp2")
_LEVEL_1_FILE = re.compile(r"L\w{3}_L1\w+_(T1|T2|RT)_B\d")
_OFFSET_INTRODUCED = date(2022, 1, 25)
_ONE_AT_A_TIME = "Add the files of each date as a scene of its own."


def _own_dates(raster: Raster) -> list[Acquired]:
    """Each reading of the date in its tags, or else of the most exact in its name and folders."""
    if tagged := product_from_fields(raster.tags).acquired:
        return [tagged]
    named = [found for part in reversed(raster.file.name.parts) if (found := dates_in_name(part))]
    agreeing = (found for found in named if any(found[0].agrees_with(near) for near in named[0]))
    return max(agreeing, key=lambda found: len(str(found[0])), default=[])


def check_one_date(rasters: Iterable[Raster], given: Acquired | None) -> None:
    """Any four digits may pass for a year, so against the user's word only whole dates count."""
    dated = {found[0]: raster for raster in rasters if len(found := _own_dates(raster)) == 1}
    certain = [acquired for acquired in dated if not given or acquired.precision == "day"]
    for one, other in combinations(certain, 2):
        if not one.agrees_with(other):
            raise Refusal(
                f"{dated[one].file} is of {one}, but {dated[other].file} is of {other}. "
                + _ONE_AT_A_TIME
            )


def matching_metadata(
    metadata: Sequence[Product], rasters: Sequence[Raster], given: Acquired | None
) -> list[Product]:
    """Leave out other dates' metadata, whose calibration would be wrong for these pixels."""
    named = (day for raster in rasters for day in dates_in_name(str(raster.file)))
    dates = [day for day in named if day.precision == "day"]
    wanted = [*dates, given] if given else dates
    matching = [
        product
        for product in metadata
        if not product.acquired or any(product.acquired.agrees_with(day) for day in wanted)
    ]
    described = sorted({str(product.acquired) for product in metadata if product.acquired})
    if any(product.acquired for product in matching):
        return matching
    if len(described) > 1:
        raise Refusal(f"The metadata is of {' and '.join(described[:3])}. {_ONE_AT_A_TIME}")
    if described and dates and not given:
        raise Refusal(
            f"The metadata is of {described[0]}, but the images are of {dates[0]}. "
            "Send their own metadata, or give `acquired` if it does belong to them."
        )
    return list(metadata)


def find_date(metadata: Sequence[Product], rasters: Sequence[Raster]) -> Acquired:
    if described := first(product.acquired for product in metadata):
        return described
    readings = [_own_dates(raster) for raster in rasters]
    if certain := [found[0] for found in readings if len(found) == 1]:
        return max(certain, key=lambda acquired: len(str(acquired)))
    if doubtful := max(readings, key=len):
        raise Refusal(
            f"The date in the file's name could be {doubtful[0]} or {doubtful[1]}. "
            "Give `acquired` to say which."
        )
    raise Refusal(
        "Neither the files nor their names say when the scene was taken. "
        "Give `acquired`, such as 2021-08-12, or a year."
    )


def _own_products(layer: Layer) -> list[Product]:
    """What a layer says of itself, from its tags outward to the name of its archive."""
    names = [layer.description, *reversed(layer.file.name.parts)]
    return [product_from_fields(layer.raster.tags), *map(product_named, names)]


def find_sensor(metadata: Sequence[Product], layers: Sequence[Layer]) -> str | None:
    own = {first(product.sensor for product in _own_products(layer)) for layer in layers}
    sensors = sorted(sensor for sensor in own if sensor)
    if len(sensors) > 1:
        raise Refusal(
            f"The files are from {' and '.join(sensors)}. Add each as a scene of its own."
        )
    return first(product.sensor for product in metadata) or first(sensors)


def merge(
    metadata: Sequence[Product], layer: Layer, sensor: str | None, acquired: Acquired
) -> Product:
    """One account of the product. A band file's own name tells its level best."""
    own = _own_products(layer)
    sources = [*metadata, *own]
    certain = [each for each in own if each.encoding in ("espa", "landsat_level_2")]
    has_offset = first(product.has_offset for product in sources)
    # The date alone proves nothing, but ESA has since issued no file without the offset.
    if has_offset is None and _ESA_FILE.fullmatch(str(layer.file)):
        has_offset = acquired.day >= _OFFSET_INTRODUCED or None
    kinds = [*certain, *sorted(metadata, key=lambda each: each.encoding != "espa"), *own]
    if _LEVEL_1_FILE.fullmatch(layer.file.name.stem):
        kinds.insert(0, product_named(str(layer.file)))
    return Product(
        sensor=sensor,
        level=first(product.level for product in kinds),
        encoding=first(product.encoding for product in kinds),
        acquired=acquired,
        has_offset=has_offset,
        offset_said_removed=any(product.offset_said_removed for product in metadata),
    )
