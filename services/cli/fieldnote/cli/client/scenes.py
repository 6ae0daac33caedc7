"""`fieldnote scenes`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID
from fieldnote.cli.client.uploads import upload, walk
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.grouping import into_scenes

Files = dict[str, Path]
"""By the name that the server is told, which keeps the folders: they may hold the date."""


def gather(paths: Sequence[Path], as_one: bool = False) -> list[Files]:
    """The files of each scene among `paths`."""
    paths = [Path(os.path.normpath(path.absolute())) for path in paths]
    files = _named(paths)
    groups = into_scenes(list(files))
    if not groups and any(path.is_dir() for path in paths):
        raise Refusal("Found no GeoTIFF, JPEG 2000, zip or tar file there.")
    grouped = {name for group in groups for name in group}
    # A file that the user named is always sent. If it is of no use, the server says why.
    strays = [name for name, file in files.items() if name not in grouped and file in paths]
    if as_one or len(groups) <= 1:
        groups = [[name for name in files if name in grouped or name in strays]]
    else:
        groups += [[name] for name in strays]
    return [{str(name): files[name] for name in group} for group in groups]


def add(api: Api, scenes: Sequence[Files], fields: Mapping[str, object], as_json: bool) -> bool:
    """Whether every scene was added. One that is refused does not hold up the rest."""
    if fields.get("acquired") and len(scenes) > 1:
        raise Refusal(
            f"These files look like {len(scenes)} scenes, and --acquired gives one date. Add them"
            " one at a time, or pass --one if they are the bands of a single scene."
        )
    added = []
    for files in scenes:
        label = _label(files)
        try:
            scene = upload(api, "/v1/scenes", label, files, fields)
        except Refusal as refusal:
            if len(scenes) == 1 or refusal.kind == "unavailable":
                raise
            terminal.note(f"Not added: {label}. {refusal.detail}", "red")
            continue
        added.append(scene)
        if not as_json:
            terminal.say(f"Added {scene['name']}: {_date(scene)}, {', '.join(scene['bands'])}")
            for assumption in scene["assumptions"]:
                terminal.say(f"  {assumption}", "yellow")
    if as_json:
        terminal.say_json(added)
    elif len(scenes) > 1:
        terminal.say(f"{len(added)} of {len(scenes)} scenes added.")
    return len(added) == len(scenes)


def show(scenes: Sequence[Json]) -> None:
    terminal.say_table(
        ("id", "acquired", "name", "sensor", "pixel", "bands"),
        (
            (
                scene["id"][:SHORT_ID],
                _date(scene),
                scene["name"],
                scene["sensor"] or "unknown",
                f"{scene['resolution_m']:.3g} m",
                ", ".join(scene["bands"]),
            )
            for scene in sorted(scenes, key=lambda scene: scene["acquired"])
        ),
    )


def _named(paths: Sequence[Path]) -> dict[PurePosixPath, Path]:
    base = os.path.commonpath([path.parent for path in paths])
    files = (file for path in paths for file in (walk(path) if path.is_dir() else [path]))
    return {PurePosixPath(file).relative_to(base): file for file in files}


def _date(scene: Json) -> str:
    """No more of it than is known."""
    length = {"year": 4, "month": 7}.get(scene["date_precision"])
    return str(scene["acquired"][:length])


def _label(files: Files) -> str:
    first, *rest = files
    return f"{first} and {len(rest)} more" if rest else first
