"""The measures and patches of a piece of evidence."""

from collections.abc import Iterable
from itertools import zip_longest

import numpy as np

from fieldnote.common.contracts.evidence import Compass, Patch
from fieldnote.imagery.grid import Floats, PixelGrid, wrap
from fieldnote.imagery.kernel import Tally
from fieldnote.imagery.legend import Legend
from fieldnote.imagery.patches import (
    CLASS,
    COLUMN_MOMENT,
    DECIMALS,
    HECTARES,
    ROW_MOMENT,
    Census,
    Integers,
)

Measures = dict[str, int | float]

SECTORS: tuple[Compass, ...] = (
    "north-west", "north", "north-east",
    "west", "centre", "east",
    "south-west", "south", "south-east",
)  # fmt: skip


def sight_measures(tally: Tally, region_ha: float) -> Measures:
    return {
        "region_ha": region_ha,
        "valid_ha": tally.valid_ha,
        "unseen_percent": 100 * (1 - tally.valid_ha / region_ha),
        "valid_pixels": tally.valid_pixels,
    }


def index_means(tally: Tally, dates: int) -> Measures:
    names = ("mean",) if dates == 1 else ("mean_before", "mean_after")
    return {name: tally.index_sums[date] / tally.valid_pixels for date, name in enumerate(names)}


def class_measures(census: Census, code: int, name: str | None, valid_ha: float) -> Measures:
    """`NAME_ha`, `NAME_patches` and so on. With no name: `area_ha`, `patches` and so on."""
    area, prefix = (name, f"{name}_") if name else ("area", "")
    hectares = census.sector_ha[code].sum()
    return {
        f"{area}_ha": hectares,
        f"{area}_percent": 100 * hectares / valid_ha,
        f"{prefix}patches": int(census.counts[code]),
        f"{prefix}largest_ha": census.largest[code][:, HECTARES].max(initial=0),
        **{
            f"{area}_{sector.replace('-', '_')}_ha": sector_ha
            for sector, sector_ha in zip(SECTORS, census.sector_ha[code].flat, strict=True)
        },
    }


def drawn_measures(census: Census, legend: Legend, valid_ha: float) -> Measures:
    """Those of each direction, or of a state's one class, and `NAME_ha` for each grade."""
    measures: Measures = {f"{kind.name}_ha": kind.area_ha for kind in legend if kind.direction}
    for kind in census.filled_legend():
        measures |= class_measures(census, kind.code, kind.direction, valid_ha)
    return measures


def rounded(measures: Measures) -> Measures:
    return {
        name: value if isinstance(value, int) else round(float(value), DECIMALS)
        for name, value in measures.items()
    }


def sectors_of(columns: Floats, rows: Floats, grid: PixelGrid) -> Integers:
    """Positions in `SECTORS`."""
    return (rows * 3 // grid.height * 3 + columns * 3 // grid.width).astype(int)


def place(
    patches: Floats, grid: PixelGrid, legend: Legend, confidences: Iterable[float] = ()
) -> list[Patch]:
    """Rows of a table of patches, each with its centroid and its ninth of the grid."""
    kinds, hectares = {kind.code: kind for kind in legend}, patches[:, HECTARES]
    columns, rows = patches[:, COLUMN_MOMENT] / hectares, patches[:, ROW_MOMENT] / hectares
    longitudes, latitudes = grid.to_lonlat(columns, rows)
    facts = np.column_stack([patches[:, CLASS], hectares, wrap(longitudes), latitudes])
    return [
        Patch(
            direction=kinds[code].direction,
            label=kinds[code].name,
            area_ha=area_ha,
            longitude=longitude,
            latitude=latitude,
            position=SECTORS[sector],
            confidence=confidence,
        )
        for (code, area_ha, longitude, latitude), sector, confidence in zip_longest(
            facts.round(DECIMALS).tolist(), sectors_of(columns, rows, grid), confidences
        )
    ]
