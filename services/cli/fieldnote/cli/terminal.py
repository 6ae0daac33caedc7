"""What the commands print. Results go to stdout, and everything else to stderr."""

import json
import re
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, SpinnerColumn, TextColumn
from rich.table import Column, Table

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

_out = Console(markup=False, emoji=False, highlight=False)
_err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: str) -> str:
    """Names and answers hold users' words, which must not steer the terminal."""
    return _CONTROL.sub(" ", text)


def some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def say(text: str = "", style: str | None = None) -> None:
    _out.print(plain(text), style=style, soft_wrap=True)


def say_prose(text: str) -> None:
    """Wrapped between words on a terminal, and left whole in a pipe."""
    _out.print(plain(text), soft_wrap=not _out.is_terminal)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(plain, row))
    (_out if _out.is_terminal else Console(markup=False, emoji=False, width=1000)).print(table)


def note(text: str, style: str = "dim") -> None:
    _err.print(plain(text), style=style, soft_wrap=True)


def progress(*columns: ProgressColumn) -> Progress:
    """A bar that shows only on a terminal, and leaves no trace."""
    return Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        *columns,
        console=_err,
        transient=True,
        redirect_stdout=False,
        disable=not _err.is_terminal,
    )
