"""For supervisors and monitors. These need no key."""

import asyncio
from typing import get_args

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from fieldnote.common.contracts.memory import CheckMemory, HindsightState
from fieldnote.common.contracts.messages import ServiceName
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.bus import Bus
from fieldnote.common.runtime.telemetry import metrics_registry
from fieldnote.gateway.http.problems import RETRY_SOON

router = APIRouter(tags=["health"])


class Readiness(BaseModel):
    services: dict[str, bool]
    hindsight: HindsightState


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz", responses={503: {"model": Readiness}})
async def ready(request: Request, response: Response) -> Readiness:
    """200 once every service consumes, whatever the state of Hindsight."""
    bus: Bus = request.app.state.platform.bus
    names = get_args(ServiceName)
    hindsight, consuming = await asyncio.gather(
        _hindsight(bus), asyncio.gather(*map(bus.is_ready, names))
    )
    if not all(consuming):
        response.status_code = 503
        response.headers.update(RETRY_SOON)
    return Readiness(services=dict(zip(names, consuming, strict=True)), hindsight=hindsight)


@router.get("/metrics", response_class=Response)
def metrics(request: Request) -> Response:
    # With a port for them, it is behind a proxy, which may not say how it was reached.
    if request.url.scheme == "https" or request.app.state.platform.settings.metrics_port:
        raise Refusal("Metrics are not served on the public address.", "not_found")
    return Response(generate_latest(metrics_registry()), media_type=CONTENT_TYPE_LATEST)


async def _hindsight(bus: Bus) -> HindsightState:
    try:
        return (await bus.ask(CheckMemory(), timeout=3)).hindsight
    except Refusal:
        return "down"
