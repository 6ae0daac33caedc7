"""Replay a large log into a new home and export it again, through the command line.

    python -m benchmarks.replay                       # 100,000 events, then 1,000,000
    python -m benchmarks.replay --events 20000 --like events.jsonl

Times are of the whole command, with the start of Python and of Postgres. Peak memory is that of
the command's own process.
"""

import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.memory import peak_mb
from tests.grown_logs import SAMPLE_LOG, write_grown
from tests.integration.stack import FIELDNOTE, isolated_environment


def measure(*arguments: object) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    started, peak = time.perf_counter(), 0.0
    command = [*FIELDNOTE, *map(str, arguments)]
    with subprocess.Popen(command, env=isolated_environment(), stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(IndexError):  # It has just ended.
                peak = peak_mb(run.pid)
            time.sleep(0.05)
    if run.returncode:
        raise click.ClickException(f"`{arguments[0]}` exited with {run.returncode}.")
    return time.perf_counter() - started, peak


def require_same(log: Path, exported: Path) -> None:
    with log.open("rb") as given, exported.open("rb") as got:
        for one, other in zip(given, got, strict=True):
            before, after = json.loads(one), json.loads(other)
            if (before["id"], before["data"]) != (after["id"], after["data"]):
                raise click.ClickException(f"Event {before['id']} did not come back as it went.")


@click.command()
@click.option("--events", "sizes", multiple=True, default=(100_000, 1_000_000), show_default=True)
@click.option("--like", default=SAMPLE_LOG, type=click.Path(exists=True, path_type=Path))
def main(sizes: tuple[int, ...], like: Path) -> None:
    print("| Events | Log | Command | Time | Events a second | Peak memory |")
    print("|---|---|---|---|---|---|")
    for size in sizes:
        with TemporaryDirectory() as folder:
            log, exported, home = (Path(folder, name) for name in ("in", "out", "home"))
            megabytes = write_grown(log, size, like).stat().st_size / 2**20
            for name, file in (("replay", log), ("events export", exported)):
                seconds, peak = measure(*name.split(), file, "--home", home)
                print(
                    f"| {size:,} | {megabytes:,.0f} MB | `{name}` | {seconds:.1f} s"
                    f" | {size / seconds:,.0f} | {peak:.0f} MB |",
                    flush=True,
                )
            require_same(log, exported)


if __name__ == "__main__":
    main()
