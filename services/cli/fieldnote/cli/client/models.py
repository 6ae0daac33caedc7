"""`fieldnote models`."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.uploads import upload
from fieldnote.common.contracts.models import DEFAULT_GRAPH, MANIFEST
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.analyses import BACKGROUND

_REPOSITORY = re.compile(r"(?:https://huggingface\.co/)?(\w[\w.-]*/\w[\w.-]*)/?")


def add(api: Api, source: str, on_hub: Mapping[str, str | None]) -> Json:
    path = Path(source)
    if path.exists():
        if any(on_hub.values()):
            raise Refusal("--revision and --subfolder are for a model on the hub, not a folder.")
        folder = path if path.is_dir() else path.parent
        return upload(api, "/v1/models", folder.resolve().name, files_in(folder), {})
    # A slip in the name of a folder here must not fetch a stranger's model.
    repository = None if path.parent.is_dir() else _REPOSITORY.fullmatch(source)
    if not repository:
        raise Refusal(
            f"There is no folder {source}. For a model on the hub, give OWNER/NAME or its address."
        )
    with terminal.progress() as bar:
        bar.add_task(repository[1], total=None)
        return api.post("/v1/models", json={"repository": repository[1], **on_hub})


def files_in(folder: Path) -> dict[str, Path]:
    """The manifest and what it names: the folder may also hold checkpoints and training data."""
    if not (folder / MANIFEST).is_file():
        raise Refusal(f"There is no {MANIFEST} in {folder}. Write one beside the ONNX file.")
    named = [MANIFEST]
    with suppress(ValueError, TypeError):  # The server says what is wrong with it.
        fields = json.loads((folder / MANIFEST).read_text("utf-8-sig"))
        named += ({"onnx": DEFAULT_GRAPH} | fields).values()
    return {file.name: file for file in folder.iterdir() if file.name in named and file.is_file()}


def classes_of(model: Json) -> str:
    return ", ".join(name for name in model["classes"] if name != BACKGROUND)


def show(models: Sequence[Json]) -> None:
    terminal.say_table(
        ("id", "name", "origin", "coarsest pixel", "classes"),
        (
            (
                model["id"][:SHORT_ID],
                model["name"],
                model["origin"],
                f"{model['coarsest_m']:g} m",
                classes_of(model),
            )
            for model in models
        ),
    )
