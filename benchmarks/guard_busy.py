"""Time a guard check through the HTTP API: idle, during imagery jobs, and with a crowd as well.

    python -m benchmarks.guard_busy

The crowd is 16 readers of tiles and 2 uploaders, who ask again as soon as they are answered.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click

from fieldnote.common.contracts.inquiries import StepPlanned
from fieldnote.common.contracts.runs import PartQueued
from tests.integration.limits.crowding import LongJobs, crowd, jobs_in_hand
from tests.integration.product.farming import check, story_plot
from tests.integration.product.using import new_user
from tests.integration.stack import Stack, wait_for

PAUSE_S = 0.05


@contextmanager
def supplied(ask: Callable[[], None], jobs: LongJobs) -> Iterator[None]:
    """Keeps four jobs open."""
    over = threading.Event()

    def supply() -> None:
        while not over.wait(0.2):
            if jobs.running() < 4:
                ask()

    with ThreadPoolExecutor(1) as thread:
        supplying = thread.submit(supply)
        try:
            yield
        finally:
            over.set()
    supplying.result()
    jobs.cancel()


def measure(stack: Stack, folder: Path, checks: int, side_px: int) -> None:
    with stack.client() as admin, new_user(stack, "farmer") as farmer:
        plot = story_plot(farmer)
        measuring, counting = LongJobs(admin, folder, side_px), LongJobs(admin, folder, 64)

        def at_work() -> tuple[bool, bool]:
            kinds = (("imagery", StepPlanned), ("inference", PartQueued))
            imagery, inference = (bool(jobs_in_hand(stack, *kind)) for kind in kinds)
            return imagery, inference

        def report(label: str) -> None:
            times, seen = [], []
            for _ in range(checks):
                seen.append(at_work())
                sleep(PAUSE_S)
                started = perf_counter()
                check(farmer, plot)
                times.append(1000 * (perf_counter() - started))
            imagery, inference = (sum(column) / checks for column in zip(*seen, strict=True))
            p95 = quantiles(times, n=20, method="inclusive")[-1]
            click.echo(
                f"| {label} | {median(times):.1f} | {p95:.1f} | {max(times):.1f}"
                f" | {imagery:.0%} | {inference:.0%} |"
            )

        for _ in range(5):
            check(farmer, plot)
        click.echo("| While | Median, ms | 95th | Worst | Imagery at work | Inference at work |")
        click.echo("|---|---|---|---|---|---|")
        report("idle")
        with supplied(measuring.measure, measuring), supplied(counting.count_ships, counting):
            wait_for(lambda: all(at_work()), 600)
            report("jobs run")
            with crowd(admin, measuring.scene, readers=16, uploaders=2) as statuses:
                report("jobs run, with the crowd")
        click.echo(f"The crowd's answers: {dict(statuses)}")


@click.command()
@click.option("--checks", default=200, type=click.IntRange(2), help="In each row.")
@click.option("--side-px", default=8000, help="Of the scene that is measured.")
def main(checks: int, side_px: int) -> None:
    with TemporaryDirectory() as folder, Stack(Path(folder, "home")) as stack:
        measure(stack.wait_for_hindsight(), Path(folder, "model"), checks, side_px)


if __name__ == "__main__":
    main()
