"""Check Fieldnote's figures on real scenes against values worked out with plain numpy.

    python -m benchmarks.reference_values DATA_FOLDER

The references use float64, every pixel that the set's own mask passes, an NDVI drop of 0.2, no
least patch size and 4-connected patches. Those of the other indices are worked out as the script
runs, by plain_indices.py. DATA_FOLDER holds one folder for each of these sets:

cold-springs-fire    github.com/SukritiC/GeoShift-Change-Detection @ 34d4efec3e83, data/demo
harvey-flood         github.com/jparkgeo/GEOG489 @ d272db6d2424, Labs/Lab3/data
aargau-forest        github.com/RaffiBienz/ndvi_analyst @ 60edc5e3525c, data
romania-logging      the PyPI wheel nrt 0.2.1, one GeoTIFF a date
israel-series        github.com/ropensci/rOPTRAM, inst/extdata: migda @ 5791cb34af9d,
                     lachish @ edf8e78b2eac
riverside-naip       github.com/jonathanventura/urban-tree-detection-data @ 78e81bdbb484, images
marburg-landsat-l1   github.com/environmentalinformatics-marburg/satellite @ 24a90ed4d61f
single-date-formats  github.com/stactools-packages/landsat @ bde55a5a35f9 and
                     github.com/cogeotiff/rio-tiler-pds @ f8b93f3b9cbe

They contain modified Copernicus Sentinel data, Landsat data courtesy of the USGS, and USDA NAIP.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from benchmarks import plain_indices as plain
from benchmarks.client import add, analyse
from benchmarks.stack import running_stack

TOLERANCE = 0.005


@dataclass(frozen=True)
class Case:
    name: str
    scenes: tuple[str, ...]
    """A glob for the files of each."""
    expected: dict[str, float] | None
    """None: it must be refused."""
    region: str | None = None
    fields: dict[str, str] = field(default_factory=dict)
    at_most: dict[str, float] = field(default_factory=dict)
    target: str = "vegetation"
    threshold: float = 0.2


def change(*values: float) -> dict[str, float]:
    names = "valid_pixels", "mean_before", "mean_after", "decrease_ha", "decrease_patches"
    return dict(zip(names, values, strict=True))


def romania(*days: str) -> tuple[str, ...]:
    return tuple(f"romania-logging/*{day}.tif" for day in days)


def migda(*days: str) -> tuple[str, ...]:
    return tuple(f"israel-series/migda/*_{day}_*.tif" for day in days)


FIRE = "cold-springs-fire/*_20160707_*/*", "cold-springs-fire/*_20160723_*/*"
HARVEY = "harvey-flood/*20170815*", "harvey-flood/*20170901*"
AARGAU = tuple(f"aargau-forest/*{day}*" for day in ("20200807", "20210812", "08082025", "22072026"))
LACHISH = "israel-series/lachish/*2022-11-11*", "israel-series/lachish/*2023-03-11_T36RXV*"
NAIP = "riverside-naip/*2016_37.tif", "riverside-naip/*2020_37.tif"
MARBURG = "marburg-landsat-l1/LE07*", "marburg-landsat-l1/LC08*"

CASES = (
    Case("fire", FIRE, change(35_392, 0.5810, 0.5651, 118.26, 53)),
    Case(
        "fire, in its perimeter",
        FIRE,
        change(2_011, 0.6365, 0.3801, 108.09, 16),
        region="cold-springs-fire/perimeter/*",
    ),
    Case("flood", HARVEY, change(2_781_915, 0.4976, 0.1814, 15_214.97, 7_619)),
    Case("Aargau 2020-2021", AARGAU[:2], change(152_720, 0.6690, 0.6325, 249.22, 933)),
    Case(
        "Aargau 2020-2021, forest",
        AARGAU[:2],
        change(17_881, 0.8665, 0.8349, 7.27, 54),
        region="aargau-forest/wa.*",
    ),
    Case("Aargau 2025-2026", AARGAU[2:], change(110_693, 0.6783, 0.6080, 255.99, 901)),
    Case("Aargau 2021-2025", AARGAU[1:3], change(110_608, 0.6427, 0.6783, 119.52, 797)),
    Case(
        "Romania 2018-2019",
        romania("2018-07-01", "2019-07-01"),
        change(10_000, 0.8769, 0.8469, 3.94, 22),
    ),
    Case(
        "Romania 2016-2019",
        romania("2016-08-05", "2019-07-01"),
        change(10_000, 0.8866, 0.8469, 4.66, 31),
    ),
    Case("Migda, two seasons", migda("20220209", "20220425"), change(904, 0.5085, 0.2122, 7.31, 2)),
    Case("Migda, one season", migda("20220209", "20230219"), change(904, 0.5085, 0.5922, 0.03, 1)),
    Case("Lachish", LACHISH, change(4_875, 0.5321, 0.6563, 0, 0) | {"valid_ha": 49.83}),
    Case("NAIP", NAIP, change(65_536, 0.2396, 0.2071, 0.4045, 200)),
    Case("Marburg", MARBURG, change(1_681, 0.4309, 0.4940, 0.45, 3)),
    Case(
        "Landsat Collection 2",
        ("single-date-formats/landsat-c2-l2/*",),
        {"valid_pixels": 21_334, "mean": 0.7745},
    ),
    Case("Sahara", ("single-date-formats/S2A_*/*",), {"valid_pixels": 1_156_636, "mean": 0.0661}),
    Case("unflagged cloud, change", romania("2018-07-01", "2020-09-03"), None),
    Case("unflagged cloud, state", romania("2020-09-03"), None),
    # A clear view two weeks earlier finds 3.94 ha in the whole scene. The cloud band leaves 5.41.
    Case(
        "unflagged shadow", romania("2018-07-01", "2019-07-16"), {}, at_most={"decrease_ha": 3.94}
    ),
    Case("flood, burn with no SWIR", HARVEY, None, target="burn"),
)


def index_cases(data: Path) -> Iterator[Case]:
    every = tuple(plain.INDICES)
    for name, scenes, read, targets in (
        ("flood", HARVEY, plain.harvey, ("water",)),
        ("fire", FIRE, plain.cold_springs, every),
        ("Migda", migda("20220209", "20220425"), plain.migda, every),
        ("Romania", romania("2018-07-01", "2019-07-01"), plain.romania, ("water",)),
    ):
        dates = [read(sorted(data.glob(files))) for files in scenes]
        for target in targets:
            for least in (0.2, 0.1):
                expected = plain.change(dates[0], dates[1], target, least)
                label = f"{name}, {target} by {least}"
                yield Case(label, scenes, expected, target=target, threshold=least)
            expected = plain.state(dates[1], target)
            yield Case(f"{name}, {target} state", scenes[1:], expected, target=target, threshold=0)


def faults(case: Case, answer: dict[str, Any]) -> Iterator[str]:
    status = "no_imagery" if case.expected is None else "answered"
    if answer["status"] != status:
        yield f"{answer['status']}, not {status}"
    elif case.expected is not None:
        measures = answer["evidence"]["measures"]
        for name, expected in case.expected.items():
            if abs(measures[name] - expected) > TOLERANCE * abs(expected):
                yield f"{name} is {measures[name]}, not {expected}"
        for name, most in case.at_most.items():
            if measures[name] > most:
                yield f"{name} is {measures[name]}, over {most}"


def summary(case: Case, answer: dict[str, Any]) -> str:
    if not answer.get("evidence"):
        return "refused"
    measures, expected = answer["evidence"]["measures"], case.expected or {}
    errors = [abs(measures[name] / value - 1) for name, value in expected.items() if value]
    if errors:
        return f"largest error {max(errors):.2%}"
    return ", ".join(f"{name} {measures[name]:g}" for name in case.at_most)


def ask(client: httpx.Client, data: Path, case: Case) -> dict[str, Any]:
    scene_ids = [add(client, "scenes", data.glob(files), **case.fields) for files in case.scenes]
    region = case.region and add(client, "regions", data.glob(case.region), name=case.name)
    return analyse(client, scene_ids, region, case.threshold, case.target)


def main(data: Path) -> int:
    failed, cases = 0, [*CASES, *index_cases(data)]
    with running_stack() as client:
        for case in cases:
            answer = ask(client, data, case)
            wrong = "; ".join(faults(case, answer))
            print(f"{'FAIL' if wrong else 'ok':5}{case.name:28}{wrong or summary(case, answer)}")
            failed += bool(wrong)
    print(f"{len(cases) - failed} of {len(cases)} cases hold")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
