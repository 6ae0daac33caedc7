"""Products' own descriptions: Landsat MTL, ESPA and Sentinel-2 XML, STAC items, raster tags."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.dates import dates_in_text
from fieldnote.imagery.intake.products import Factors, Product, first, product_named
from fieldnote.imagery.intake.sensors import MSI, NUMBERED_BANDS, band_named
from fieldnote.imagery.intake.uploads import File

MAX_METADATA_BYTES = 8 * 2**20
_HEAD_BYTES = 2**16

_DATE_KEYS = (
    *("DATE_ACQUIRED", "ACQUISITION_DATE", "ACQUISITIONDATETIME", "ACQUISITION_TIME", "ACQUIRED"),
    *("PRODUCT_START_TIME", "SENSING_TIME", "SENSING_DATE", "DATETIME", "START_DATETIME", "DATE"),
)
_IDENTITY_KEYS = (
    *("SPACECRAFT_ID", "SPACECRAFT_NAME", "SATELLITE", "PLATFORM", "EO:PLATFORM", "SENSOR"),
    *("CONSTELLATION", "COLLECTION", "ID", "PRODUCT_ID", "PRODUCT_URI", "S2:PRODUCT_URI"),
    *("PRODUCT_TYPE", "PROCESSING_LEVEL", "LANDSAT_PRODUCT_ID", "TILE_ID"),
)
_MTL_ROOTS = ("LANDSAT_METADATA_FILE", "L1_METADATA_FILE")

Groups = Mapping[str, Mapping[str, Any]]


def read_metadata(files: Iterable[File]) -> list[Product]:
    """The products that the files describe, a provider's own word ahead of a catalogue's."""
    products = []
    for file in sorted(files, key=lambda file: (file.suffix.endswith("json"), file.sha256)):
        try:
            products.append(_read(file))
        except (KeyError, IndexError, TypeError, ValueError, AttributeError, ArithmeticError) as e:
            raise Refusal(
                f"The metadata in {file} is incomplete or damaged. Download it again."
            ) from e
    return [product for product in products if product]


def product_from_fields(fields: Mapping[str, Any]) -> Product:
    """From keys in upper case, which raster tags share with the formats that they came from."""
    identity = " ".join(str(fields[key])[:200] for key in _IDENTITY_KEYS if key in fields)
    product = product_named(identity)
    dates = (dates_in_text(str(fields.get(key, ""))) for key in _DATE_KEYS)
    baseline = str(fields.get("PROCESSING_BASELINE") or fields.get("S2:PROCESSING_BASELINE"))
    major = re.fullmatch(r"(\d\d?)\.\d+", baseline)
    return replace(
        product,
        acquired=first(found[0] for found in dates if len(found) == 1),
        has_offset=int(major[1]) >= 4 if major else product.has_offset,
    )


def _read(file: File) -> Product | None:
    """Formats are told by content. Files that are none of them are left unparsed."""
    head = file.head(_HEAD_BYTES).decode("utf-8-sig", errors="replace").lstrip()
    is_mtl = any(root in head for root in _MTL_ROOTS)
    if head.startswith("<"):
        if is_mtl:
            root = file.xml(MAX_METADATA_BYTES)
            return _landsat({group.tag: _fields(group) for group in root})
        if "<espa_metadata" in head:
            return _espa(file.xml(MAX_METADATA_BYTES))
        if re.search(r"<(\w+:)?Level-(1C|2A)_(User_Product|Tile_ID)", head):
            return _sentinel_2(file.xml(MAX_METADATA_BYTES))
    elif head.startswith("{"):
        if is_mtl:
            document = file.json(MAX_METADATA_BYTES)
            return _landsat(document.get(_MTL_ROOTS[0]) or document[_MTL_ROOTS[1]])
        if '"assets"' in head or '"stac_version"' in head:
            item = file.json(MAX_METADATA_BYTES)
            return stac_product(item) if item.get("type") == "Feature" else None
    elif is_mtl and head.startswith("GROUP"):
        return _landsat(_mtl_groups(file.text(MAX_METADATA_BYTES)))
    return None


def _fields(root: Element) -> dict[str, str]:
    return {element.tag.upper(): (element.text or "").strip() for element in root.iter()}


def _mtl_groups(text: str) -> Groups:
    groups: dict[str, dict[str, str]] = {}
    group: dict[str, str] = {}
    for line in text.splitlines():
        key, _, value = (part.strip(' \t"') for part in line.partition("="))
        if key == "GROUP":
            group = groups.setdefault(value, {})
        else:
            group[key] = value
    return groups


def _landsat(groups: Groups) -> Product:
    # A Level 2 file goes on to repeat its keys for the Level 1 product that it was made from.
    fields = {key: value for group in groups.values() for key, value in group.items()}
    if fields.get("SENSOR_ID") == "MSS":
        raise Refusal("Landsat MSS is not supported. Leave out its MTL file and give `bands`.")
    product = product_from_fields(fields)
    if surface := groups.get("LEVEL2_SURFACE_REFLECTANCE_PARAMETERS"):
        product = replace(product, level="surface", encoding="landsat_level_2")
        fields, sun = dict(surface), 1.0
    else:
        product = replace(product, level="top_of_atmosphere", encoding="landsat_level_1")
        sun = math.sin(math.radians(float(fields["SUN_ELEVATION"])))
        if sun <= 0:
            raise Refusal("This Landsat scene was taken at night, so it holds no reflectance.")
    factors = {
        name: _factors(
            float(fields[f"REFLECTANCE_MULT_BAND_{number[1:]}"]) / sun,
            float(fields[f"REFLECTANCE_ADD_BAND_{number[1:]}"]) / sun,
        )
        for number, name in NUMBERED_BANDS[product.sensor].items()
        if f"REFLECTANCE_MULT_BAND_{number[1:]}" in fields
    }
    return replace(product, factors=factors)


def _espa(root: Element) -> Product:
    product = product_from_fields(_fields(root))
    bands = [band for band in root.iter("band") if band.get("product") == "sr_refl"]
    factors = {
        name: _factors(band.attrib["scale_factor"], band.get("add_offset", 0))
        for band in bands
        if "scale_factor" in band.attrib
        and (name := band_named(band.attrib["name"], product.sensor))
    }
    if not factors:
        return product
    return replace(product, level="surface", encoding="espa", factors=factors)


def _sentinel_2(root: Element) -> Product:
    fields = _fields(root)
    product = product_from_fields(fields)
    prefixes = ("BOA_", "L2A_BOA_", "")
    steps = first(fields.get(f"{prefix}QUANTIFICATION_VALUE") for prefix in prefixes)
    if steps is None:
        return product
    offsets = {
        int(element.attrib["band_id"]): float(element.text or "")
        for element in root.iter()
        if element.tag in ("BOA_ADD_OFFSET", "RADIO_ADD_OFFSET")
    }
    usual = -1000 if product.has_offset else 0
    factors = {
        name: _factors(1 / float(steps), offsets.get(band_id, usual) / float(steps))
        for band_id, name in enumerate(MSI.values())
    }
    return replace(product, factors=factors)


def stac_product(item: Mapping[str, Any]) -> Product:
    """Links are only compared with the names of the uploaded files, never followed."""
    fields = {key.upper(): value for key, value in {**item, **item["properties"]}.items()}
    product = product_from_fields(fields)
    factors: dict[str, Factors] = {}
    labels = {}
    for key, asset in item.get("assets", {}).items():
        bands = stac_bands(asset, item)
        named = (band.get("common_name") or band.get("name") or key for band in bands)
        file_name = PurePosixPath(asset.get("href", "").partition("?")[0]).name.lower()
        labels[file_name] = tuple(map(str, named))
        for label, band in zip(labels[file_name], bands, strict=True):
            if "scale" in band and (name := band_named(label, product.sensor)):
                factors.setdefault(name, _factors(band["scale"], band.get("offset", 0)))
    if "nir08" in factors:
        factors.setdefault("nir", factors["nir08"])
    removed = fields.get("EARTHSEARCH:BOA_OFFSET_APPLIED") is True
    return replace(product, factors=factors, labels=labels, offset_said_removed=removed)


def stac_bands(asset: Mapping[str, Any], item: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each band's fields without their prefixes, whether laid out as in STAC 1.0 or 1.1."""
    lists = [asset.get(key) or [] for key in ("eo:bands", "raster:bands", "bands")]
    inherited = {**item["properties"], **asset}
    shared = {key: value for key, value in inherited.items() if key.startswith(("eo:", "raster:"))}
    bands = [dict(shared) for _ in range(max(1, *map(len, lists)))]
    for entries in lists:
        for band, entry in zip(bands, entries, strict=False):
            if isinstance(entry, dict):
                band.update(entry)
    return [{key.rpartition(":")[2]: value for key, value in band.items()} for band in bands]


def _factors(scale: str | float, offset: str | float) -> Factors:
    in_stored_units = float(offset) == -1000  # As Sentinel-2's own metadata gives it.
    factors = Factors(float(scale), -0.1 if in_stored_units else float(offset))
    if not (0 < factors.scale < math.inf and math.isfinite(factors.offset)):
        raise ValueError(f"impossible calibration: {factors}")
    return factors
