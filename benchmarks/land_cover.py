"""Score land cover and its change through the HTTP API.

    python -m benchmarks.land_cover LABELLED SCENES

LABELLED is laid out as for training (docs/models.md), with EuroSAT by Helber et al. under
`scenes/val`, and the Dubai set of Humans in the Loop under `landcover/val`. SCENES holds the sets
that benchmarks/reference_values.py credits. Those have no labels of cover, so their figures are
agreement with an index or a mapped outline, not accuracy.
"""

import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import rasterio
from affine import Affine

from benchmarks.client import add, request_analysis
from benchmarks.pictures import Result, analyse, upload
from benchmarks.reference_values import AARGAU, FIRE, HARVEY, MARBURG, NAIP, migda, romania
from benchmarks.stack import running_stack
from training.imagery.labelled import COVER_OF_PATCH, FINE_COVER, Picture, pictures

PATCHES = "Forest", "SeaLake", "Residential", "Industrial", "AnnualCrop", "Pasture"
LEAST_RIGHT = 0.93
AT_ONCE = 4
FOREST, BURNT = "aargau-forest/wa.*", "cold-springs-fire/perimeter/*"
CASES = {
    "Aargau's mapped forest": (AARGAU[2:3], FOREST),
    "Aargau's mapped forest, a year on": (AARGAU[2:], FOREST),
    "All Aargau, a year on": (AARGAU[2:], None),
    "Romania": (romania("2018-07-01"), None),
    "Romania, logged": (romania("2018-07-01", "2019-07-01"), None),
    "Colorado": (FIRE[1:], None),
    "Colorado, the fire's perimeter": (FIRE, BURNT),
    "Migda, green": (migda("20220209"), None),
    "Migda, dry": (migda("20220425"), None),
    "Migda, green to dry": (migda("20220209", "20220425"), None),
    "Marburg, twelve years on": (MARBURG, None),
    "Harvey, flooded": (HARVEY, None),
    "Riverside, an orchard felled": (NAIP, None),
}


def score_patches(client: httpx.Client, data: Path) -> float:
    def largest_class(patch: Picture) -> str:
        scene = upload(client, patch.pixels, patch.resolution_m)
        legend = analyse(client, "landcover", None, scene).evidence["legend"]
        return str(max(legend, key=lambda kind: kind["area_ha"])["name"])

    patches = [p for p in pictures(data, "scenes", "val") if p.record["label"] in PATCHES]
    right = defaultdict(list)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for patch, found in zip(patches, pool.map(largest_class, patches), strict=True):
            right[patch.record["label"]].append(found == COVER_OF_PATCH[patch.record["label"]])
    share = float(np.concatenate(list(right.values())).mean())
    each = ", ".join(f"{label} {sum(right[label])}/{len(right[label])}" for label in PATCHES)
    print(f"EuroSAT: the largest class is right on {share:.1%} ({each})")
    return share


def score_pixels(client: httpx.Client, data: Path) -> None:
    kinds = len(FINE_COVER)
    counts, labelled = np.zeros((kinds, kinds)), np.zeros(kinds)
    for picture in pictures(data, "landcover", "val"):
        scene, truth = upload(client, picture.pixels, picture.resolution_m), picture.layers["mask"]
        masks = analyse(client, "landcover", None, scene).masks()
        counts += [np.bincount(truth[masks[name]], minlength=kinds)[:kinds] for name in FINE_COVER]
        labelled += np.bincount(truth.ravel(), minlength=kinds)[:kinds]
    hits = counts.diagonal()
    ious = zip(FINE_COVER, hits / (labelled + counts.sum(axis=1) - hits), strict=True)
    each = ", ".join(f"{name} {iou:.3f}" for name, iou in ious)
    print(f"Dubai: {hits.sum() / labelled.sum():.1%} of pixels are right. IoU: {each}")


def ask(
    client: httpx.Client, data: Path, scenes: tuple[str, ...], region: str | None
) -> dict[str, Any]:
    answer = request_analysis(
        client,
        analysis="change" if scenes[1:] else "landcover",
        target="landcover" if scenes[1:] else None,
        scene_ids=[add(client, "scenes", data.glob(files)) for files in scenes],
        region_id=region and add(client, "regions", data.glob(region), name=region.split("/")[0]),
    )
    return dict(answer["evidence"])


def describe(evidence: dict[str, Any]) -> str:
    measures = evidence["measures"]
    totals = [f"{n} {measures[n]:.2f}" for n in measures if n in ("changed_ha", "seasonal_ha")]
    largest = sorted(evidence["legend"], key=lambda kind: -kind["area_ha"])[:8]
    areas = [f"{kind['name']} {kind['area_ha']:.2f}" for kind in largest if kind["area_ha"]]
    return f"of {measures['valid_ha']:.2f} ha seen, {', '.join(totals + areas)}"


def score_flood(client: httpx.Client, data: Path) -> None:
    masks = Result(client, ask(client, data, HARVEY[1:], None), Affine.identity()).masks()
    green, nir = (next(data.glob(f"{HARVEY[1]}_{band}.jp2")) for band in ("B3", "B8"))
    with rasterio.open(green) as green_file, rasterio.open(nir) as nir_file:
        wet, water = green_file.read(1) > nir_file.read(1), masks["water"]
    both = (wet & water).sum()
    print(
        f"Harvey: {both / wet.sum():.1%} of the pixels with an NDWI above 0 are water, and "
        f"{both / water.sum():.1%} of the water has such an NDWI"
    )


def main(labelled: Path, scenes: Path) -> int:
    with running_stack() as client:
        share = score_patches(client, labelled)
        for name, case in CASES.items():
            print(f"{name}: {describe(ask(client, scenes, *case))}")
        score_flood(client, scenes)
        score_pixels(client, labelled)
    return 0 if share >= LEAST_RIGHT else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
