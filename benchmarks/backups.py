"""The time and peak memory of `fieldnote backup` and `restore`, at one size and at ten times it.

    python -m benchmarks.backups [--events 100000] [--files 1000] [--megabytes 200]

The log is the sample events over and over, under new ids. The files are random bytes, and half of
their bulk is in one.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.integration.backups.keeping import SAMPLES, Site
from tests.integration.product.using import sql
from tests.integration.servers import PostgresServer

EVENTS = Path(__file__).parents[1] / "tests/samples/events.jsonl"
REPEAT = """
    INSERT INTO log.events (id, type, time, key, correlation_id, data)
    SELECT uuidv7(), event ->> 'type', now(), uuidv4(), uuidv4(), event -> 'data'
    FROM generate_series(1, $2), unnest($1::text[]::jsonb[]) event LIMIT $2
"""
MEASURED = """
import atexit
from benchmarks.memory import peak_mb
from fieldnote.cli.main import main
atexit.register(lambda: print(peak_mb()))
main()
"""


def fill(site: Site, events: int, files: int, megabytes: int) -> None:
    site.succeed("restore", SAMPLES[-1] / "backup.tar")
    # The files that they cite are not here.
    lines = EVENTS.read_text("utf-8").replace("sha256/", "absent/").splitlines()
    sql(site.database_url, REPEAT, lines, events)
    half = megabytes * 10**6 // 2
    for size in (half, *[half // (files - 1)] * (files - 1)):
        with site.store.scratch() as scratch:
            with (scratch / "file").open("wb") as file:
                file.writelines(os.urandom(min(2**20, size - at)) for at in range(0, size, 2**20))
            site.store.keep(scratch / "file")


def measure(site: Site, *arguments: str | Path) -> tuple[float, float]:
    """Seconds, with the program's start, and its peak memory in MB."""
    command, started = [sys.executable, "-c", MEASURED, *arguments], time.perf_counter()
    printed = subprocess.check_output(command, env=site.environment, text=True)
    return time.perf_counter() - started, float(printed.split()[-1])


def report(postgres: PostgresServer, events: int, files: int, megabytes: int) -> None:
    with TemporaryDirectory() as folder:
        old, new = (Site(postgres.new_database(), Path(folder, name)) for name in ("old", "new"))
        fill(old, events, files, megabytes)
        backup = Path(folder, "backup.tar")
        for command, site in (("backup", old), ("restore", new)):
            seconds, peak_mb = measure(site, command, backup)
            size_mb = backup.stat().st_size / 1e6
            print(
                f"| `{command}` | {events:,} | {files:,} | {size_mb:,.0f} MB | {seconds:.1f} s"
                f" | {size_mb / seconds:.0f} MB/s | {peak_mb:.0f} MB |"
            )
        count = "SELECT count(*) FROM log.events"
        assert sql(new.database_url, count) == sql(old.database_url, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("events", 100_000), ("files", 1000), ("megabytes", 200)):
        parser.add_argument(f"--{name}", type=int, default=default)
    size = parser.parse_args()
    print(f"| Command | Events | Files | Backup | Time | Rate | Peak memory |\n{'|---' * 7}|")
    with TemporaryDirectory() as folder:
        (postgres := PostgresServer(Path(folder))).start()
        try:
            for times in (1, 10):
                report(postgres, size.events * times, size.files * times, size.megabytes * times)
        finally:
            postgres.stop()


if __name__ == "__main__":
    main()
