"""Strikes a Fieldnote of its own with seeded faults under load. docs/faults.md explains it."""

import argparse
import asyncio
import math
import os
import shutil
import signal
import sys
import time
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from tests.chaos.disk import rerun_on_own_disk
from tests.chaos.faults import FAULTS, schedule
from tests.chaos.report import describe
from tests.integration.stack import isolated_environment


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=8 * len(FAULTS), help="how many")
    parser.add_argument("--minutes", type=float, default=math.inf, help="begin no round later")
    kinds = {"nargs": "+", "choices": FAULTS, "metavar": "KIND"}
    parser.add_argument("--only", default=list(FAULTS), help=", ".join(FAULTS), **kinds)
    parser.add_argument("--without", default=[], **kinds)
    parser.add_argument("--folder", type=Path, help="an empty one, for the logs")
    options = parser.parse_args()
    chosen = [kind for kind in options.only if kind not in options.without]
    folder = (options.folder or Path(mkdtemp(prefix="fieldnote-chaos-"))).resolve()
    folder.mkdir(exist_ok=True)
    if "fill-disk" in chosen:
        rerun_on_own_disk(folder / "disk", ["tests.chaos", *sys.argv[1:], "--folder", str(folder)])

    environment = isolated_environment()
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    from tests.chaos.run import run  # It imports every service, so not before the rerun.

    started = time.monotonic()

    def say(news):
        print(f"{time.strftime('%T')} {time.monotonic() - started:5.0f} s  {news}", flush=True)

    say(f"Seed {options.seed}. The logs are in {folder / 'logs'}")
    try:
        random, last_start = Random(options.seed), started + options.minutes * 60
        rounds = schedule(chosen, options.faults, random)
        in_time = takewhile(lambda _: time.monotonic() < last_start, rounds)
        result = asyncio.run(run(folder, in_time, random, say))
    finally:
        shutil.rmtree(folder / "disk", ignore_errors=True)
    say("Stopped")
    print(*describe(result), sep="\n")
    return bool(result.history.violations or result.blind_checks)


if __name__ == "__main__":
    sys.exit(main())
