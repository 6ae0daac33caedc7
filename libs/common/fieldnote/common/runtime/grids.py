"""From a CSV file or a workbook to lines of text. Everything here blocks."""

import csv
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from bs4.dammit import UnicodeDammit
from pydantic_core import from_json

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import workbook

MAX_COLUMNS = 200

_MAX_TITLE_LINES = 30
"""The headings are looked for in this many filled lines."""
_DITTO = "〃"
_DITTO_WORDS = ("do", "-do-", "- do -", "ditto", "same", "same as above", "वही")
_DITTOS = frozenset([_DITTO, '"', "''", "”", "“", ",,", *_DITTO_WORDS])
_BLANKS = frozenset(["", "-", "--", "–", "—", "?", "na", "n/a", "n.a.", "nil", "null"])
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_DEFUSED = re.compile(r"^'(?='*[-=+@])")
"""The apostrophe with which an export keeps text from being run as a formula."""
_MAX_UNPACKED_BYTES = 2**27
_MAX_LINES = 2**20
"""As many as Excel has, since it may save the empty ones too."""
_MAX_LINE_CHARACTERS = 100_000
_MAX_SECONDS = 60
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCODINGS = ["utf-8", "cp1252"]
"""What Excel saves, besides UTF-16, which a byte order mark announces."""
_TOO_LARGE = "The workbook holds too many cells. Delete any stray far from the table, or split it."
_DAMAGED = "The file is damaged, or is no Excel workbook. Save it again as xlsx or CSV."
_LOCKED = "The workbook has a password. Save a copy without one."

Line = tuple[int, list[str]]
Recogniser = Callable[[str], object]
"""Gives something true for a heading that it knows."""


@dataclass(frozen=True)
class Grid:
    name: str
    lines: Iterable[Line]

    def split(
        self, known: Callable[[list[str]], int]
    ) -> tuple[list[Line], list[str], Iterator[Line]]:
        """Its title, its headings and the lines below, less empty ones.

        The headings are the first line in which `known` counts the most. An empty grid has none.
        """
        lines = (line for line in self.lines if any(map(str.strip, line[1])))
        top = list(islice(lines, _MAX_TITLE_LINES))
        if not top:
            return [], [], lines
        at = max(range(len(top)), key=lambda at: known(top[at][1]))
        return top[:at], top[at][1], chain(top[at + 1 :], lines)


def clean_cell(text: str) -> str:
    return _DEFUSED.sub("", " ".join(_CONTROL.sub(" ", text).split()))


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def repeats_above(cell: str) -> bool:
    """Whether it is a ditto mark, or merged with the cell above."""
    return cell == workbook.MERGED or cell.lower() in _DITTOS


def read_grids(path: Path, recognise: Recogniser) -> list[Grid]:
    """A grid for each sheet. The content decides what kind of file it is, never the name."""
    with path.open("rb") as file:
        if file.read(4) in _WORKBOOKS:
            return _read_workbook(path)
    text = UnicodeDammit(path.read_bytes(), user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text[:1000]:
        raise Refusal("The file is neither CSV text nor an Excel workbook.")
    return [Grid("", _read_csv(text, recognise))]


def _read_csv(text: str, recognise: Recogniser) -> Iterator[Line]:
    lines = max(text.count("\n"), text.count("\r"))
    if lines > _MAX_LINES or max(map(len, text.splitlines()), default=0) > _MAX_LINE_CHARACTERS:
        raise Refusal(
            f"The file has over {_MAX_LINES:,} lines, "
            f"or one of over {_MAX_LINE_CHARACTERS:,} characters.",
            "too_large",
        )
    top = text[:20_000].splitlines()[:_MAX_TITLE_LINES]
    separator = max(",;\t|", key=lambda sign: _headings(top, sign, recognise))
    rows = csv.reader(
        StringIO(_mark_dittos(text, separator), newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    start = 1
    try:
        for cells in rows:
            yield start, cells
            start = rows.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"The file cannot be read as CSV from line {start}. Is a quotation mark left open?"
        ) from error


def _headings(lines: list[str], separator: str, recognise: Recogniser) -> int:
    return sum(bool(recognise(cell)) for line in lines for cell in line.split(separator)[:100])


def _mark_dittos(text: str, separator: str) -> str:
    """A `"` typed as a ditto mark would open a quotation, and swallow the cells that follow."""
    end = re.escape(separator) + r"\r\n"
    lone = rf'"(?![^{end}])(?![^"\r\n]*[^"{end}]")'
    quoted = r'"(?:[^"]|"")*+"'
    cell = re.compile(rf"(?<![^{end}])(?:({lone})|{quoted})")
    return cell.sub(lambda match: _DITTO if match[1] else match[0], text)


def _read_workbook(path: Path) -> list[Grid]:
    if _unpacked_bytes(path) > _MAX_UNPACKED_BYTES:
        raise Refusal(f"The workbook unpacks to over {_MAX_UNPACKED_BYTES:,} bytes.", "too_large")
    program = [sys.executable, "-P", workbook.__file__]
    try:
        with path.open("rb") as file:
            done = subprocess.run(program, stdin=file, capture_output=True, timeout=_MAX_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise Refusal(_TOO_LARGE, "too_large") from error
    # The reader aborts when it is denied memory.
    if done.returncode == workbook.TOO_LARGE or done.returncode < 0:
        raise Refusal(_TOO_LARGE, "too_large")
    if done.returncode:
        raise Refusal(_LOCKED if done.returncode == workbook.LOCKED else _DAMAGED)
    return [Grid(name, enumerate(rows, 1)) for name, rows in from_json(done.stdout).items()]


def _unpacked_bytes(path: Path) -> int:
    try:
        with ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        return 0  # An older workbook is no archive.
