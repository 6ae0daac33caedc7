"""Tables of articles: JSON, JSON Lines, CSV or Excel, with one article a row."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.grids import is_blank, read_grids
from fieldnote.common.vocabulary.dates import Order, read_date

_JSON = (".json", ".jsonl", ".ndjson")
TABLES = (*_JSON, ".csv", ".tsv", ".xlsx", ".xls", ".ods")
_HEADINGS = {
    "title": ("title", "headline", "heading"),
    "text": ("text", "body", "content", "article", "articlebody", "fulltext", "story", "summary"),
    "published_on": (
        "publishedon", "published", "publishedat", "publisheddate", "datepublished",
        "publicationdate", "publishdate", "pubdate", "date",
    ),
    "publisher": ("publisher", "publication", "newspaper", "outlet", "source"),
    "url": ("url", "link"),
}  # fmt: skip
"""What each field may be called, in letters alone. The first that a row fills is taken."""
_KNOWN = {heading for headings in _HEADINGS.values() for heading in headings}


@dataclass(frozen=True)
class Article:
    where: str
    fields: Mapping[str, str]
    fault: str | None = None

    def body(self, defaults: Mapping[str, str], order: Order) -> dict[str, str]:
        if self.fault:
            raise Refusal(self.fault)
        body = {**defaults, **self.fields}
        if "published_on" in self.fields:
            body["published_on"] = str(read_date(self.fields["published_on"], order))
        return body


def read_articles(path: Path) -> list[Article]:
    articles = list(_objects(path) if path.suffix.lower() in _JSON else _rows(path))
    if all(article.fault for article in articles):
        raise Refusal(
            f"{path} holds no article. Give one a line, with `title`, `text` and `published_on`."
        )
    return articles


def _objects(path: Path) -> Iterator[Article]:
    """One array, or else an object on each line."""
    try:
        whole = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        yield from _json_lines(path)
        return
    for number, item in enumerate(whole if isinstance(whole, list) else [whole], start=1):
        yield _article(f"{path}, item {number}", item.items() if isinstance(item, dict) else ())


def _json_lines(path: Path) -> Iterator[Article]:
    with path.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            where = f"{path}, line {number}"
            try:
                if line.strip():
                    yield _article(where, json.loads(line).items())
            except (ValueError, AttributeError, RecursionError):
                yield Article(where, {}, "It is not a JSON object in UTF-8.")


def _rows(path: Path) -> Iterator[Article]:
    for grid in read_grids(path, _is_heading):
        _, headings, lines = grid.split(lambda cells: sum(map(_is_heading, cells)))
        for number, cells in lines if any(map(_is_heading, headings)) else ():
            where = ", ".join(filter(None, (str(path), grid.name, f"line {number}")))
            if any(map(str.strip, cells[len(headings) :])):
                yield Article(where, {}, "It has more cells than headings. Is its text in quotes?")
            elif cells != headings:
                yield _article(where, zip(headings, cells, strict=False))


def _article(where: str, cells: Iterable[tuple[str, object]]) -> Article:
    filled = {
        _letters(heading): cell.strip()
        for heading, cell in cells
        if isinstance(cell, str) and not is_blank(cell.strip())
    }
    fields = {
        field: filled[heading]
        for field, headings in _HEADINGS.items()
        for heading in reversed(headings)
        if heading in filled
    }
    is_empty = fields.keys().isdisjoint({"text", "title", "url"})
    return Article(where, fields, "It has no `text`, `title` or `url`." if is_empty else None)


def _is_heading(cell: str) -> bool:
    return _letters(cell[:100]) in _KNOWN


def _letters(heading: str) -> str:
    return re.sub("[^a-z]", "", heading.lower())
