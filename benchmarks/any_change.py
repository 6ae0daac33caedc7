"""Score `change` of `any` through the HTTP API, and time it, beside a plain script.

    python -m benchmarks.any_change DATA_FOLDER [--sets oscd airchange] [--side PIXELS] [--runs N]

The script standardises each date's RGB, takes the distance, blurs it by a pixel and cuts it at the
mean plus two standard deviations. DATA_FOLDER holds change/SPLIT/NAME.restricted.tar, each with an
index.json that names every pair's `before`, `after`, `mask` and `gsd_m`. Both sets are for research
only, and were taken from github.com/ChenHongruixuan/ChangeDetectionRepository @ 020f7702f235:

oscd       Daudt et al., ONERA. Sentinel-2, stored as 255 * sqrt(reflectance), with `*_nir`.
airchange  Benedek and Sziranyi, SZTAKI. Aerial RGB.
"""

import argparse
import json
import statistics
import tarfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import httpx
import numpy as np
import rasterio
from affine import Affine
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter

from benchmarks.pictures import Upload, analyse, upload
from benchmarks.stack import running_stack

Pixels = NDArray[Any]

SETS, SPLITS = ("oscd", "airchange"), ("train", "val")
DAYS = "2020-06-01", "2022-06-01"
FORMS: dict[str, Callable[[Pixels], Pixels]] = {
    "RGB": lambda pixels: pixels[:3],
    "with NIR": lambda pixels: pixels,
    "reflectance": lambda pixels: (pixels.astype(np.float32) / 255) ** 2,
}


class Labelled(NamedTuple):
    name: str
    split: str
    dates: list[Pixels]
    changed: Pixels
    resolution_m: float


def labelled(data: Path, split: str, name: str) -> Iterator[Labelled]:
    with tarfile.open(data / "change" / split / f"{name}.restricted.tar") as tar:
        files: dict[str, Any] = {member.name: tar.extractfile(member) for member in tar}
        for record in json.load(files["index.json"]):
            before, after, mask = (
                np.dstack(
                    [Image.open(files[record[k]]) for k in (key, f"{key}_nir") if k in record]
                )
                for key in ("before", "after", "mask")
            )
            dates = [np.moveaxis(date, 2, 0) for date in (before, after)]
            yield Labelled(record["id"], split, dates, mask[..., 0] > 0, record["gsd_m"])


def plain_script(dates: list[Pixels]) -> Pixels:
    before, after = (
        (rgb - rgb.mean((1, 2), keepdims=True)) / rgb.std((1, 2), keepdims=True)
        for rgb in (date[:3].astype(np.float32, order="C") for date in dates)
    )
    distance = gaussian_filter(np.linalg.norm(after - before, axis=0), 1)
    return np.asarray(distance > distance.mean() + 2 * distance.std())


def upload_both(client: httpx.Client, dates: list[Pixels], resolution_m: float) -> list[Upload]:
    return [
        upload(client, pixels, resolution_m, acquired=day)
        for pixels, day in zip(dates, DAYS, strict=True)
    ]


def f1_parts(client: httpx.Client, pair: Labelled, forms: list[str]) -> Pixels:
    """The numerator and denominator of F1, for the script and then for each form."""
    found = [plain_script(pair.dates)]
    for form in forms:
        scenes = upload_both(client, list(map(FORMS[form], pair.dates)), pair.resolution_m)
        found.append(analyse(client, "change", "any", *scenes).masks()["changed"])
    return np.array([(2 * (x & pair.changed).sum(), x.sum() + pair.changed.sum()) for x in found]).T


def f1(parts: Pixels) -> Pixels:
    """Over all the pixels of some pairs."""
    return np.asarray(parts[:, 0].sum(0) / parts[:, 1].sum(0))


def score(client: httpx.Client, title: str, pairs: list[Labelled]) -> bool:
    """Whether every form beats the script in each split."""
    forms = list(FORMS) if len(pairs[0].dates[0]) > 3 else ["RGB"]
    parts = np.array([f1_parts(client, pair, forms) for pair in pairs])
    each = {pair.name: f1(parts[[at]]) for at, pair in enumerate(pairs)}
    splits = {split: f1(parts[[pair.split == split for pair in pairs]]) for split in SPLITS}
    overall = {"mean of pairs": np.mean(list(each.values()), axis=0), "all": f1(parts)}
    print(f"\n{title:18}", *(f"{column:>12}" for column in ("script", *forms)))
    for name, scores in (each | splits | overall).items():
        print(f"{name:18}", *(f"{value:12.3f}" for value in scores), flush=True)
    return all(min(ours) > script for script, *ours in splits.values())


def race(client: httpx.Client, pair: Labelled, side: int, runs: int) -> None:
    """On a pair mirrored out to `side` pixels. The script finds no patches, and writes nothing."""
    grown = [(0, 0), *((0, side - size) for size in pair.changed.shape)]
    dates = [np.pad(date, grown, "symmetric") for date in pair.dates]
    scenes, seconds = upload_both(client, dates, pair.resolution_m), []
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{day}.tif") for day in DAYS]
        for path, pixels in zip(paths, dates, strict=True):
            layout = "GTiff", side, side, 3, None, Affine.scale(2), "uint8"
            with rasterio.open(path, "w", *layout) as file:
                file.write(pixels)
        for run in range(runs):
            start = time.perf_counter()
            plain_script([read(path) for path in paths])
            between = time.perf_counter()
            # The very same threshold would be answered from stored evidence.
            analyse(client, "change", "any", *scenes, threshold=1 + run * 1e-9)
            seconds.append((between - start, time.perf_counter() - between))
    script, ours = map(statistics.median, zip(*seconds, strict=True))
    print(f"\n{side:,} px square: script {script:.2f} s, Fieldnote {ours:.2f} s")
    print(f"{script / ours:.2f} times as fast")


def read(path: Path) -> Pixels:
    with rasterio.open(path) as file:
        return np.asarray(file.read())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="*", default=SETS, help="none skips the scores")
    parser.add_argument("--side", type=int, default=6000)
    parser.add_argument("--runs", type=int, default=5, help="0 skips the timing")
    options = parser.parse_args()
    with running_stack() as client:
        beaten = []
        for name in options.sets:
            pairs = [pair for split in SPLITS for pair in labelled(options.data, split, name)]
            beaten.append(score(client, name, pairs))
        if options.runs:
            pair = next(labelled(options.data, "val", "airchange"))
            race(client, pair, options.side, options.runs)
    if not all(beaten):
        raise SystemExit("The script scored higher.")


if __name__ == "__main__":
    main()
