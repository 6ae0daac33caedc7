"""The measures and patches of a piece of evidence."""

import numpy as np

from fieldnote.common.contracts.evidence import Compass, Patch
from fieldnote.imagery.grid import Floats, PixelGrid, wrap
from fieldnote.imagery.kernel import DROPPED, Tally
from fieldnote.imagery.legend import DIRECTIONS, patch_classes
from fieldnote.imagery.patches import CLASS, COLUMN_MOMENT, HECTARES, ROW_MOMENT, Census

Measures = dict[str, int | float]

_SECTORS: tuple[Compass, ...] = (
    "north-west", "north", "north-east",
    "west", "centre", "east",
    "south-west", "south", "south-east",
)  # fmt: skip
# A pixel of 10 cm is a millionth of a hectare.
_DECIMALS = 8


def measures_of(tally: Tally, census: Census, region_ha: float, dates: int) -> Measures:
    means = ("mean",) if dates == 1 else ("mean_before", "mean_after")
    measures: Measures = {
        "region_ha": region_ha,
        "valid_ha": tally.valid_ha,
        "unseen_percent": 100 * (1 - tally.valid_ha / region_ha),
        "valid_pixels": tally.valid_pixels,
        "dropped_pixels": int(tally.fates[:, DROPPED].sum()),
        **{name: tally.index_sums[date] / tally.valid_pixels for date, name in enumerate(means)},
    }
    for kind in patch_classes(dates):
        direction, hectares = DIRECTIONS[kind], census.sector_ha[kind].sum()
        area, prefix = (direction, f"{direction}_") if direction else ("area", "")
        measures |= {
            f"{area}_ha": hectares,
            f"{area}_percent": 100 * hectares / tally.valid_ha,
            f"{prefix}patches": int(census.counts[kind]),
            f"{prefix}largest_ha": census.largest[kind][:, HECTARES].max(initial=0),
        }
        for sector, sector_ha in zip(_SECTORS, census.sector_ha[kind].flat, strict=True):
            measures[f"{area}_{sector.replace('-', '_')}_ha"] = sector_ha
    return {
        name: value if isinstance(value, int) else round(float(value), _DECIMALS)
        for name, value in measures.items()
    }


def place(patches: Floats, grid: PixelGrid) -> list[Patch]:
    """Rows of a table of patches, each with its centroid and its ninth of the grid."""
    hectares = patches[:, HECTARES]
    columns, rows = patches[:, COLUMN_MOMENT] / hectares, patches[:, ROW_MOMENT] / hectares
    sectors = (rows * 3 // grid.height * 3 + columns * 3 // grid.width).astype(int)
    longitudes, latitudes = grid.to_lonlat(columns, rows)
    facts = np.column_stack([patches[:, CLASS], hectares, wrap(longitudes), latitudes])
    return [
        Patch(
            direction=DIRECTIONS[int(kind)],
            area_ha=area_ha,
            longitude=longitude,
            latitude=latitude,
            position=_SECTORS[sector],
        )
        for (kind, area_ha, longitude, latitude), sector in zip(
            facts.round(_DECIMALS).tolist(), sectors, strict=True
        )
    ]
