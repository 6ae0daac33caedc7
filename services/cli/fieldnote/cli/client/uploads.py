"""Streams files to the server, behind a progress bar."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from rich.progress import DownloadColumn

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json


def upload(
    api: Api, path: str, label: str, files: Mapping[str, Path], fields: Mapping[str, object]
) -> Json:
    """POST `files`, each under the name that the server is to know it by."""
    total = sum(file.stat().st_size for file in files.values())
    with terminal.progress(DownloadColumn()) as bar, ExitStack() as opened:
        parts = []
        task = bar.add_task(terminal.plain(label), total=total)
        for name, file in files.items():
            content = bar.wrap_file(opened.enter_context(file.open("rb")), total, task_id=task)
            parts.append(("file", (name, content)))
        given = {name: str(value) for name, value in fields.items() if value is not None}
        return api.post(path, files=parts, data=given)
