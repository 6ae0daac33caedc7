"""The `models` subcommands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fieldnote.cli import options

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api


@click.group()
def models() -> None:
    """Add, list and remove the models that find things in imagery."""


@models.command("add")
@click.argument("source", metavar="FOLDER_OR_REPO")
@click.option("--revision", help="A branch, tag or commit of the repository. Default: main.")
@click.option("--subfolder", help="Where the manifest is in the repository.")
@options.as_json
@options.client
def add_model(api: Api, source: str, as_json: bool, **on_hub: str | None) -> None:
    """Add your own ONNX model, from a folder or from OWNER/NAME on the model hub.

    A manifest.json beside the graph describes it. It replaces any added model of its name.

    \b
      {"name": "ships", "classes": ["ship"], "output": "boxes", "resolution_m": 3}
    """
    from fieldnote.cli import terminal
    from fieldnote.cli.client import models

    model = models.add(api, source, on_hub)
    if as_json:
        terminal.say_json(model)
    else:
        terminal.say(
            f"Added {model['name']}: it finds {models.classes_of(model)} in pixels of "
            f"{model['coarsest_m']:g} m or finer."
        )


@models.command("list")
@options.as_json
@options.client
def list_models(api: Api, as_json: bool) -> None:
    """List the models, shipped and added."""
    from fieldnote.cli.client import catalogue, models

    catalogue.list_all(api, "model", models.show, as_json)


@models.command("remove")
@click.argument("references", metavar="MODEL...", nargs=-1, required=True)
@options.as_json
@options.client
def remove_models(api: Api, references: tuple[str, ...], as_json: bool) -> None:
    """Remove added models, each given by its id or name."""
    from fieldnote.cli.client import catalogue

    catalogue.remove(api, "model", references, as_json)
