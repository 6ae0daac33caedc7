"""What a STAC item offers, however its catalogue names things."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any
from urllib.parse import urljoin, urlsplit

from shapely import box
from shapely.errors import ShapelyError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from fieldnote.common.contracts.catalogue import REFLECTIVE
from fieldnote.imagery.intake.metadata import stac_bands, stac_product
from fieldnote.imagery.intake.products import Product, first
from fieldnote.imagery.intake.sensors import band_named

DAMAGE = (
    KeyError,
    IndexError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    ShapelyError,
)
"""What reading a document of the wrong shape raises."""
MASKS = ("scl", "qa_pixel", "pixel_qa")

_NO_MEASUREMENTS = {"visual", "thumbnail", "overview"}
_VERSION_KEYS = (
    "s2:processing_baseline",
    "s2:generation_time",
    "s2:sequence",
    "updated",
    "created",
)
_TILE_KEYS = ("grid:code", "s2:mgrs_tile", "landsat:wrs_row")
_UNKNOWN_CLOUD = 50

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Asset:
    url: str
    index: int
    """Of the band in the file, counted from 1."""
    pixel_m: float
    """0 if the item does not say."""


@dataclass(frozen=True, eq=False)
class Item:
    id: str
    collection: str
    day: date
    footprint: BaseGeometry
    cloud: float
    """The share of the whole tile, which is only a hint for a part of it."""
    tile: str
    version: tuple[str, ...]
    """Greater for a later processing."""
    assets: Mapping[str, Asset]
    """By the name of a band or a mask."""
    product: Product

    @property
    def mask(self) -> str | None:
        return first(name for name in MASKS if name in self.assets)


def read_item(feature: Json, base_url: str) -> Item | None:
    """None if it is malformed: one bad item must not spoil a search."""
    try:
        return _read(feature, base_url)
    except DAMAGE:
        return None


def _read(feature: Json, base_url: str) -> Item:
    said = feature["properties"]
    own_url = first(link["href"] for link in feature.get("links", ()) if link["rel"] == "self")
    sensor = stac_product({**feature, "assets": {}}).sensor
    offered = [*_offered(feature, sensor, urljoin(base_url, own_url))]
    # Of one band in several sizes, the finest comes last, and so stays.
    offered.sort(
        key=lambda offer: (-offer[1].pixel_m if offer[1].pixel_m else -1e9, -offer[1].index)
    )
    assets = {name: asset for name, asset, _ in offered}
    described = {name: {"bands": [band | {"common_name": name}]} for name, _, band in offered}
    if "nir08" in assets:
        assets.setdefault("nir", assets["nir08"])
    cloud = said.get("eo:cloud_cover")
    return Item(
        id=_plain(feature["id"]),
        collection=_plain(feature.get("collection", "")),
        day=date.fromisoformat((said.get("datetime") or said["start_datetime"])[:10]),
        footprint=shape(feature["geometry"]) if feature.get("geometry") else box(*feature["bbox"]),
        cloud=float(_UNKNOWN_CLOUD if cloud is None else cloud) / 100,
        tile=str(first(map(said.get, _TILE_KEYS))),
        version=tuple(str(said.get(key, "")) for key in _VERSION_KEYS),
        assets=assets,
        product=stac_product({**feature, "assets": described}),
    )


def _offered(
    feature: Json, sensor: str | None, base_url: str
) -> Iterator[tuple[str, Asset, dict[str, Any]]]:
    """Each band that can be read, with the item's fields for it."""
    for key, asset in feature["assets"].items():
        url = _web_url(asset, base_url)
        if not url or key in _NO_MEASUREMENTS or _NO_MEASUREMENTS & set(asset.get("roles", ())):
            continue
        for index, band in enumerate(stac_bands(asset, feature), 1):
            labels = filter(None, (band.get("name"), band.get("common_name"), key))
            name = first(band_named(label, sensor) for label in labels)
            if name and name in (*REFLECTIVE, *MASKS):
                pixel_m = band.get("spatial_resolution") or asset.get("gsd")
                pixel_m = pixel_m or feature["properties"].get("gsd") or 0
                yield name, Asset(url, index, float(pixel_m)), band


def _web_url(asset: Json, base_url: str) -> str | None:
    """Of a GeoTIFF. An asset in a bucket may give a web address as its alternate."""
    hrefs = (each["href"] for each in (asset, *asset.get("alternate", {}).values()))
    urls = (urljoin(base_url, href) for href in hrefs)
    url = first(url for url in urls if urlsplit(url).scheme in ("http", "https"))
    return url if url and "tif" in (asset.get("type") or urlsplit(url).path[-5:]).lower() else None


def _plain(name: object) -> str:
    """A catalogue's names appear in answers."""
    return re.sub(r"[^\w.-]+", "_", str(name)[:120], flags=re.ASCII)
