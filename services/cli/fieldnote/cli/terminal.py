"""What the commands print. Results go to stdout, and everything else to stderr."""

import json
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    ProgressColumn,
    SpinnerColumn,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)
from rich.table import Column, Table

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NOTE_EVERY_S = 10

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


@contextmanager
def counting(verb: str, noun: str) -> Iterator[Callable[[int, float | None], None]]:
    """Takes a count and the fraction done. Off a terminal, it writes a line now and then."""
    noted_at = time.monotonic()
    with progress(TaskProgressColumn(), TimeRemainingColumn()) as bar:
        task = bar.add_task("Reading", total=None)

        def show(count: int, fraction: float | None) -> None:
            nonlocal noted_at
            said = f"{verb} {some(count, noun)}"
            bar.update(task, description=said, completed=fraction, total=fraction and 1)
            if bar.disable and time.monotonic() - noted_at >= _NOTE_EVERY_S:
                note(f"{said} ({fraction:.0%})" if fraction else said)
                noted_at = time.monotonic()

        yield show
