"""`fieldnote report`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="report.html")
@click.option("--conversation", "wanted", type=click.UUID, help="Its id. Default: your latest.")
@options.client
def report(api: Api, file: Path, wanted: UUID | None) -> None:
    """Save a conversation as one HTML file, with its maps and methods."""
    from fieldnote.cli import terminal
    from fieldnote.cli.client.conversation import Conversation

    conversation = Conversation(api, str(wanted)) if wanted else Conversation.latest(api)
    terminal.note(f"Saved {conversation.save_report(file)}")
