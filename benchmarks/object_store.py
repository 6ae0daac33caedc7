"""Time a folder against a bucket: storing a large file, first reading it, and each later look-up.

    python -m benchmarks.object_store [--mib 8192]

The bucket is a SeaweedFS on this machine, so no network is in the figures. The disk needs room for
three times the size. Needs Linux, for the peak of memory.
"""

import argparse
import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from os import environ
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.memory import peak_mb
from fieldnote.common.runtime.objects import ObjectStore, open_store
from fieldnote.common.runtime.settings import Settings
from tests.integration.s3 import S3Server


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def store_in(folder: Path, variables: dict[str, str]) -> ObjectStore:
    environ.update({"FIELDNOTE_S3_URL": "", "FIELDNOTE_OBJECTS": str(folder)} | variables)
    return open_store(Settings.model_validate({"database_url": "", "nats_url": ""}))


def measure(folder: Path, variables: dict[str, str], mib: int) -> str:
    writer, reader = store_in(folder, variables), store_in(folder, variables)
    writer.keep_all([b"A new server holds back its first write."])
    before, block = peak_mb(), random.Random(0).randbytes(2**20)
    with writer.scratch() as scratch:
        with (path := scratch / "large").open("wb") as file:
            file.writelines(block for _ in range(mib))
        start, key = time.perf_counter(), writer.keep(path)
        storing = time.perf_counter() - start
    first = seconds(lambda: reader.path(key))
    later = median(seconds(lambda: reader.path(key)) for _ in range(200))
    return (
        f"store {storing:6.1f} s   first read {first:6.1f} s   "
        f"later {later * 1000:5.2f} ms   memory +{peak_mb() - before:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=8192)
    mib = parser.parse_args().mib
    for name in ("folder", "bucket"):
        with (
            TemporaryDirectory() as folder,
            S3Server(Path(folder, "s3")) as s3,
            ProcessPoolExecutor(1, get_context("spawn")) as process,
        ):
            variables = s3.environment if name == "bucket" else {}
            print(name, process.submit(measure, Path(folder, "own"), variables, mib).result())


if __name__ == "__main__":
    main()
