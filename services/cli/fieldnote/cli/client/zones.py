"""`fieldnote zones`."""

from collections.abc import Sequence
from pathlib import Path

from fieldnote.cli import terminal
from fieldnote.cli.client import catalogue
from fieldnote.cli.client.api import Api
from fieldnote.cli.client.waiting import inquire


def tabulate(
    api: Api,
    *,
    region: str,
    scenes: Sequence[str],
    least: bool,
    top: int | None,
    csv: Path | None,
    as_json: bool,
    **asked: str | None,
) -> bool:
    """Whether it was answered."""
    scene_ids = [scene["id"] for scene in catalogue.find(api, "scene", scenes)] if scenes else None
    body = {
        **asked,
        "region_id": catalogue.find(api, "region", [region])[0]["id"],
        "scene_ids": scene_ids,
        "by_zone": True,
        "ranking": {"order": "least" if least else "most", "top": top},
    }
    result = inquire(api, "/v1/analyses", body, "Choosing scenes")
    table = result["evidence"] and f"/v1/evidence/{result['evidence']['id']}/table"
    if as_json:
        terminal.say_json(result | {"rows": list(api.items(f"{table}/rows")) if table else []})
    else:
        terminal.say_prose(result["text"])
    if table and csv:
        api.download(f"{table}.csv", csv)
        terminal.note(f"Saved {csv}")
    return bool(table)
