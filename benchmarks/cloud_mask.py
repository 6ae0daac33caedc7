"""What is left out as cloud when real scenes come without their cloud bands.

    python -m benchmarks.cloud_mask DATA_FOLDER

Run it with the `clouds` extra and without, to see what the model adds to the tests by colour.
`benchmarks.reference_values` names the sources of DATA_FOLDER.
"""

import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import rasterio
from numpy.typing import NDArray

from benchmarks.client import add, analyse
from benchmarks.reference_values import AARGAU, FIRE, HARVEY, MARBURG, romania
from benchmarks.stack import running_stack
from fieldnote.imagery.clouds import flag_table
from fieldnote.imagery.kernel import FLAGGED
from fieldnote.imagery.legend import OUTSIDE, UNSEEN
from tests.cloud_model import without_cloud_band

_CLEAR_DAYS = "2016-08-05", "2017-07-01", "2018-07-01", "2019-07-01", "2020-07-05"
CLEAR = {
    "Romania, clear-cuts": romania(*_CLEAR_DAYS),
    "Cold Springs, burn scar": FIRE[1:],
    "Aargau, harvested fields": AARGAU[2:],
    "Marburg, Level 1": MARBURG,
}
CLIPPED = "israel-series/*/*.tif"
CHANGES = {
    "Romania 2018-07-01 to 2019-07-01": romania("2018-07-01", "2019-07-01"),
    "Romania 2018-07-01 to 2019-07-16": romania("2018-07-01", "2019-07-16"),
    "Romania 2018-07-01 to 2020-09-03": romania("2018-07-01", "2020-09-03"),
    "Cold Springs": FIRE,
    "Harvey": HARVEY,
}
FLOODS = {
    "Harvey, muddy water": np.s_[700:1000, 560:720],
    "Harvey, dark water": np.s_[595:635, 985:1065],
}
"""Rows and columns that are flooded, and in the sun, on the later date. Chosen by a model's eye."""


@dataclass(frozen=True)
class Bench:
    client: httpx.Client
    data: Path
    scratch: Path

    def add(self, files: str) -> str:
        paths = [
            without_cloud_band(path, self.scratch) if "romania" in files else path
            for path in self.data.glob(files)
            if "qa" not in path.name.lower()
        ]
        return add(self.client, "scenes", paths)

    def measure(self, *scenes: str) -> dict[str, Any] | None:
        evidence: dict[str, Any] | None
        evidence = analyse(self.client, list(map(self.add, scenes)), None)["evidence"]
        return evidence

    def classes(self, evidence: dict[str, Any] | None) -> NDArray[np.uint8]:
        """A refusal counts as one pixel that was not seen."""
        if evidence is None:
            return np.full((1, 1), UNSEEN, np.uint8)
        raster = self.client.get(f"/v1/evidence/{evidence['id']}/raster.tif").raise_for_status()
        with rasterio.MemoryFile(raster.content) as file, file.open() as classes:
            return np.asarray(classes.read(1))

    def hidden(self, scene: str) -> float:
        classes = self.classes(self.measure(scene))
        return float(np.mean(classes[classes != OUTSIDE] == UNSEEN))


def agreement(bench: Bench, name: str, scene: str, flags: str, band: int, scheme: str) -> None:
    with rasterio.open(next(bench.data.glob(flags))) as file:
        flagged = flag_table(scheme)[file.read(band)] == FLAGGED
    hidden = np.broadcast_to(bench.classes(bench.measure(scene)) == UNSEEN, flagged.shape)
    print(
        f"{name:36}{flagged.mean():.1%} flagged; left out: {hidden[flagged].mean():.1%} of that, "
        f"and {hidden[~flagged].mean():.1%} of the rest"
    )


def false_cloud(bench: Bench, name: str, scenes: Iterable[str]) -> None:
    shares = [bench.hidden(scene) for scene in scenes]
    some = np.count_nonzero(shares)
    print(f"{name:36}{some} of {len(shares)} scenes lose any, and at most {max(shares):.2%}")


def change(bench: Bench, name: str, scenes: Sequence[str]) -> None:
    if (evidence := bench.measure(*scenes)) is None:
        print(f"{name:36}refused")
        return
    figures = ("decrease_ha", "increase_ha", "unseen_percent")
    print(f"{name:36}" + ", ".join(f"{key} {evidence['measures'][key]:g}" for key in figures))


def floods(bench: Bench) -> None:
    """It comes after other analyses, so that its time leaves out the start of the services."""
    scene_ids = list(map(bench.add, HARVEY))
    start = time.perf_counter()
    evidence = analyse(bench.client, scene_ids, None, threshold=0.21)["evidence"]
    print(f"{'Harvey, time':36}{time.perf_counter() - start:.1f} s")
    classes = bench.classes(evidence)
    for name, place in FLOODS.items():
        print(f"{name:36}{np.mean(classes[place] == UNSEEN):.1%} left out")


def main(data: Path) -> None:
    with running_stack() as client, TemporaryDirectory() as scratch:
        bench = Bench(client, data, Path(scratch))
        for day in ("2019-07-16", "2020-09-03"):
            (scene,) = romania(day)
            agreement(bench, f"Romania {day}", scene, scene, 5, "scl")
        agreement(bench, "Cold Springs 2016-07-07", FIRE[0], f"{FIRE[0]}pixel_qa*", 1, "pixel_qa")
        for name, scenes in CLEAR.items():
            false_cloud(bench, name, scenes)
        clipped = (str(path.relative_to(data)) for path in sorted(data.glob(CLIPPED)))
        false_cloud(bench, "Israel, fields cut out", clipped)
        for name, scenes in CHANGES.items():
            change(bench, name, scenes)
        floods(bench)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
