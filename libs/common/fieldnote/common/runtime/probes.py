"""What an orchestrator and Prometheus ask of one process."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from fieldnote.common.runtime.telemetry import metrics_registry

Readiness = Callable[[], Awaitable[Mapping[str, bool]]]


@asynccontextmanager
async def answering_probes(host: str, port: int, readiness: Readiness) -> AsyncIterator[None]:
    """It shares the services' event loop, so a frozen loop fails `/healthz`."""

    async def alive(_: web.Request) -> web.Response:
        return web.json_response({"status": "alive"})

    async def ready(_: web.Request) -> web.Response:
        services = await readiness()
        status = 200 if all(services.values()) else 503
        return web.json_response({"services": services}, status=status)

    async def metrics(_: web.Request) -> web.Response:
        body = await asyncio.to_thread(generate_latest, metrics_registry())
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes(
        [web.get("/healthz", alive), web.get("/readyz", ready), web.get("/metrics", metrics)]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()
