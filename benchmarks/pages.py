"""Score the text that is taken from saved pages, and time the reading of saved feeds.

    python -m benchmarks.pages FOLDER

FOLDER has `pages/`, with gzipped HTML and an `expected.json` in the form of
github.com/scrapinghub/article-extraction-benchmark, and may have `feeds/`. As there, the score
compares runs of four words, and every page weighs the same.
"""

import gzip
import json
import re
import statistics
import time
from collections import Counter
from datetime import UTC
from pathlib import Path

import click

from fieldnote.analyst.gathering.documents import read_document
from fieldnote.analyst.gathering.entries import read_feed
from fieldnote.analyst.gathering.replies import Reply


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(max(len(words) - 3, 1)))


def score_pages(folder: Path) -> None:
    precisions, recalls = [], []
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        content = gzip.decompress((folder / name).read_bytes())
        read_document(content, name)  # Libraries load on first use.
        started = time.perf_counter()
        document = read_document(content, name, url=expected["url"])
        ms = (time.perf_counter() - started) * 1000
        found, wanted = shingles(document.text), shingles(expected["articleBody"])
        precisions.append((found & wanted).total() / found.total())
        recalls.append((found & wanted).total() / wanted.total())
        click.echo(
            f"{name:24} precision {precisions[-1]:.3f}  recall {recalls[-1]:.3f}  {ms:4.0f} ms  "
            f"{document.published_on}  {document.publisher}"
        )
    precision, recall = statistics.mean(precisions), statistics.mean(recalls)
    f1 = statistics.harmonic_mean([precision, recall])
    click.echo(f"{len(recalls)} pages: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


def time_feeds(folder: Path) -> None:
    for path in sorted(folder.glob("*.xml")):
        reply = Reply(f"https://example.org/{path.name}", 200, {}, None, path.read_bytes(), True)
        started = time.perf_counter()
        entries = read_feed(reply, UTC).leads
        ms = (time.perf_counter() - started) * 1000
        dated = sum(entry.published_on is not None for entry in entries)
        click.echo(f"{path.name:28} {len(entries):3} entries, {dated:3} dated  {ms:4.0f} ms")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    score_pages(folder / "pages")
    time_feeds(folder / "feeds")


if __name__ == "__main__":
    main()
