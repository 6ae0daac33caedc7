"""Options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

if TYPE_CHECKING:
    from fieldnote.cli.home import Home

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _to_home(_context: click.Context, _option: click.Parameter, folder: Path | None) -> Home:
    from fieldnote.cli.home import Home

    return Home(folder)


home = click.option(
    "--home",
    type=FOLDER,
    envvar="FIELDNOTE_HOME",
    callback=_to_home,
    help="The folder that holds all state. Default: your user's data folder.",
)
port = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8700,
    envvar="FIELDNOTE_PORT",
    metavar="N",
    help="The API's port on 127.0.0.1. Default: 8700; 0 picks a free one.",
)


def _to_setting(_context: click.Context, option: click.Parameter, value: object) -> None:
    """The services read it as they do any other setting."""
    if value:
        os.environ[str(option.envvar)] = str(value.absolute() if isinstance(value, Path) else value)


def https(command: Callable[..., None]) -> Callable[..., None]:
    for flag, setting, kind, meaning in (
        ("--private-key", "TLS_KEY", FILE, "The certificate's key, unless its file holds that."),
        ("--certificate", "TLS_CERTIFICATE", FILE, "Serve HTTPS at that URL, on all interfaces."),
        ("--public-url", "PUBLIC_URL", str, "Where phones reach the app: https://NAME[:PORT]."),
    ):
        command = click.option(
            flag,
            type=kind,
            envvar=f"FIELDNOTE_{setting}",
            callback=_to_setting,
            expose_value=False,
            help=meaning,
        )(command)
    return command


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
region = click.option("--region", "-r", metavar="NAME", help='The region that "here" means.')
plot = click.option("--plot", "-p", metavar="NAME", help="The plot that is meant, or its id.")
language = click.option(
    "--language", type=click.Choice(["en", "hi", "te"]), help="Default: the one that you write in."
)
date_order = click.option(
    "--dates",
    "date_order",
    type=click.Choice(["day-first", "month-first"]),
    callback=lambda _context, _option, order: order and order.replace("-", "_"),
    help="How to read 05/06/2025. Default: day first, unless the file shows otherwise.",
)
continuing = click.option(
    "--continue", "-c", "continuing", is_flag=True, help="Go on with your last conversation."
)


def day(name: str, meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option that takes a date as people write it, and gives it in ISO form."""

    def read(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
        if text is None:
            return None
        from fieldnote.common.vocabulary.dates import read_date

        return str(read_date(text))

    return click.option(name, metavar="DATE", callback=read, help=meaning)


def server(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command --home and --url. A typed home beats a URL in the environment."""

    @home
    @click.option(
        "--url",
        envvar="FIELDNOTE_URL",
        metavar="URL",
        help="Another Fieldnote server. Put its key in FIELDNOTE_KEY.",
    )
    @wraps(command)
    def chosen(url: str | None, **arguments: Any) -> None:
        command(url=None if _is_typed("home") and not _is_typed("url") else url, **arguments)

    return chosen


def client(command: Callable[..., None]) -> Callable[..., None]:
    """Passes a command the `api` that --home and --url lead to."""

    @server
    @wraps(command)
    def connected(home: Home, url: str | None, **arguments: Any) -> None:
        from fieldnote.cli.client.api import connect

        with connect(home, url, os.environ.get("FIELDNOTE_KEY", "").strip()) as api:
            command(api, **arguments)

    return connected


def _is_typed(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.COMMANDLINE
