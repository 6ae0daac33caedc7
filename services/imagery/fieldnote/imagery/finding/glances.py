"""What one overpass shows of a region, going by its cloud masks alone."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import BucketUnavailable
from fieldnote.imagery.clouds import Mask, flag_table
from fieldnote.imagery.finding.area import Area
from fieldnote.imagery.finding.clips import read_clip
from fieldnote.imagery.finding.items import Item
from fieldnote.imagery.finding.remote import Link
from fieldnote.imagery.kernel import CLEAR, NO_DATA, Bytes


@dataclass(frozen=True, eq=False)
class Overpass:
    """One sensor's items of one day: tiles, and versions of a tile."""

    day: date
    items: tuple[Item, ...]
    """The most useful first."""
    promise: float
    """The share of the region that its footprints and its tiles' cloud suggest is clear."""


@dataclass(frozen=True, eq=False)
class Glance:
    day: date
    items: tuple[Item, ...]
    """Those that add something."""
    clear: Mask
    """For each of the area's points."""

    @property
    def share(self) -> float:
        return float(self.clear.mean())

    @property
    def hope(self) -> float:
        """With no mask to read, a tile's cloud cover is all there is to go by."""
        return self.share * min((1 - i.cloud for i in self.items if not i.mask), default=1)


def overpasses(items: Iterable[Item], area: Area) -> list[Overpass]:
    """Oldest first."""
    reach = {item: area.within(item.footprint) for item in items}
    days = defaultdict(list)
    for item in (item for item in reach if reach[item].any()):
        days[item.day, item.collection, item.product.sensor or ""].append(item)

    def worth(item: Item) -> tuple[float, str, tuple[str, ...], str]:
        # Where tiles overlap, every date should come from the same one, and so share its grid.
        return round(float(reach[item].mean()), 1), item.tile, item.version, item.id

    def overpass(day: date, tiles: list[Item]) -> Overpass:
        chances = np.max([reach[item] * (1 - item.cloud) for item in tiles], axis=0)
        return Overpass(day, tuple(sorted(tiles, key=worth, reverse=True)), float(chances.mean()))

    return [overpass(key[0], tiles) for key, tiles in sorted(days.items())]


def glance_at(overpass: Overpass, area: Area, link: Link) -> Glance:
    """An item is read only if it reaches ground that those before it left blank."""
    sky = np.full(len(area.points[0]), NO_DATA, np.uint8)
    used, failure = [], None
    for item in overpass.items:
        blank = (sky == NO_DATA) & area.within(item.footprint)
        try:
            seen = _sky(item, area, link) if blank.any() else sky
        except BucketUnavailable:
            raise
        except Refusal as refusal:
            failure = refusal
            continue
        if (adds := (sky == NO_DATA) & (seen != NO_DATA)).any():
            sky[adds] = seen[adds]
            used.append(item)
    if failure and (sky == NO_DATA).any():
        raise failure
    return Glance(overpass.day, tuple(used), sky == CLEAR)


def _sky(item: Item, area: Area, link: Link) -> Bytes:
    if item.mask is None:
        return np.where(area.within(item.footprint), CLEAR, NO_DATA).astype(np.uint8)
    sky = np.full(len(area.points[0]), NO_DATA, np.uint8)
    if clip := read_clip(item, item.mask, area, link):
        columns, rows = clip.grid.from_lonlat(*area.points)
        inside = (
            (columns >= 0) & (columns < clip.grid.width) & (rows >= 0) & (rows < clip.grid.height)
        )
        codes = clip.values[rows[inside].astype(int), columns[inside].astype(int)]
        sky[inside] = flag_table(item.mask)[codes.astype(np.uint16)]
    return sky
