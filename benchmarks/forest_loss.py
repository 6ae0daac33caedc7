"""Forest loss on real scenes, beside the decrease of all vegetation, through the HTTP API.

    python -m benchmarks.forest_loss DATA_FOLDER

reference_values.py names the sets and their sources. An outline only splits a result afterwards:
the rule that finds trees looks past a region's edge, and gives the same map with or without one.
"""

import sys
import time
from pathlib import Path

import httpx

from benchmarks.client import add, request_analysis
from benchmarks.reference_values import AARGAU, FIRE, HARVEY, NAIP, migda, romania
from benchmarks.stack import running_stack

FOREST, PERIMETER = "aargau-forest/wa.*", "cold-springs-fire/perimeter/*"
CUTS = "2018-07-01", "2019-07-01"
CASES = (
    ("Aargau 2020-2021", AARGAU[:2], None),
    ("  in the mapped forest", AARGAU[:2], FOREST),
    ("Aargau 2025-2026", AARGAU[2:], None),
    ("  in the mapped forest", AARGAU[2:], FOREST),
    ("Romania 2018-2019", romania(*CUTS), None),
    ("  then 2019-07-16, cloudy", romania(*CUTS, "2019-07-16"), None),
    ("  then 2020-07-05", romania(*CUTS, "2020-07-05"), None),
    ("Romania 2017-2019, hazy start", romania("2017-07-01", "2019-07-01"), None),
    ("Romania 2019-2020", romania("2019-07-01", "2020-07-05"), None),
    ("fire", FIRE, None),
    ("  in its perimeter", FIRE, PERIMETER),
    ("Migda, February to April", migda("20220209", "20220425"), None),
    ("Migda, February to February", migda("20220209", "20230219"), None),
    ("flood", HARVEY, None),
    ("NAIP orchard", NAIP, None),
)
MEASURES = "valid_ha", "forest_ha", "decrease_ha", "confirmed_ha"


def row(client: httpx.Client, scene_ids: list[str], region_id: str | None) -> list[str]:
    asked = {"analysis": "change", "region_id": region_id}
    plants = request_analysis(client, target="vegetation", scene_ids=scene_ids[:2], **asked)
    start = time.perf_counter()
    forest = request_analysis(client, target="forest", scene_ids=scene_ids, **asked)
    seconds = time.perf_counter() - start
    if not forest["evidence"]:
        return ["refused"]
    figures = [forest["evidence"]["measures"][name] for name in MEASURES]
    figures += plants["evidence"]["measures"]["decrease_ha"], seconds
    return [f"{figure:.2f}" for figure in figures]


def main(data: Path) -> None:
    print(f"{'':32}", *(f"{name:>13}" for name in (*MEASURES, "vegetation", "seconds")))
    with running_stack() as client:
        for number, (name, scenes, outline) in enumerate(CASES):
            scene_ids = [add(client, "scenes", data.glob(files)) for files in scenes]
            region = outline and add(client, "regions", data.glob(outline), name=f"Case {number}")
            print(f"{name:32}", *(f"{cell:>13}" for cell in row(client, scene_ids, region)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
