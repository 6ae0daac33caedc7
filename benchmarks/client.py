"""The calls of the HTTP API that the imagery benchmarks make."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx

_WAIT_S = 300


def add(client: httpx.Client, collection: str, paths: Iterable[Path], **fields: str) -> str:
    """Upload a scene or a region, and return its id."""
    with ExitStack() as stack:
        files = [("file", (p.name, stack.enter_context(p.open("rb")))) for p in sorted(paths)]
        response = client.post(f"/v1/{collection}", files=files, data=fields, timeout=_WAIT_S)
    return str(_body(response)["id"])


def analyse(
    client: httpx.Client,
    scene_ids: Sequence[str],
    region_id: str | None,
    threshold: float = 0.2,
    target: str = "vegetation",
) -> dict[str, Any]:
    """The state of an index in one scene, or its change in two, counting every pixel."""
    return request_analysis(
        client,
        analysis="change" if len(scene_ids) == 2 else "state",
        target=target,
        scene_ids=scene_ids,
        region_id=region_id,
        threshold=threshold,
        min_index=-1,
        min_patch_ha=0,
    )


def request_analysis(client: httpx.Client, **request: Any) -> dict[str, Any]:
    headers = {"Prefer": f"wait={_WAIT_S}"}
    return _body(client.post("/v1/analyses", json=request, headers=headers, timeout=_WAIT_S))


def _body(response: httpx.Response) -> dict[str, Any]:
    if response.is_error:
        raise RuntimeError(f"{response.url.path} answered {response.status_code}: {response.text}")
    return dict(response.json())
