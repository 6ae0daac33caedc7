"""Runs the application on its port, and with a certificate on a public one too."""

import asyncio
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from fastapi import FastAPI

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log
from fieldnote.common.runtime.tls import server_context

_RENEWAL_CHECK_S = 60


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The runner owns the process's signals."""
        yield


async def listen(app: FastAPI, settings: Settings) -> None:
    # With the usual 1,024 open files, connections would be dropped before the gate could refuse.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    async with asyncio.TaskGroup() as servers:
        servers.create_task(_serve(app, settings.host, settings.port))
        if settings.tls_certificate:
            servers.create_task(_serve_https(app, settings))


async def _serve_https(app: FastAPI, settings: Settings) -> None:
    """A renewed certificate is taken up while it runs."""
    newest = listening = server_context(settings)
    listening.sni_callback = lambda connection, *_: setattr(connection, "context", newest)
    https = {"ssl_context_factory": lambda *_: listening}
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_serve(app, settings.tls_host, settings.public_port(), **https))
        while True:
            await asyncio.sleep(_RENEWAL_CHECK_S)
            try:
                newest = server_context(settings)
            except Refusal as refusal:
                log.warning("the earlier certificate stays in use", cause=refusal.detail)


async def _serve(app: FastAPI, host: str, port: int, **options: Any) -> None:
    server = _Server(
        uvicorn.Config(
            app,
            host=host,
            port=port,
            log_config=None,
            access_log=False,
            lifespan="off",
            # Longer than clients keep an idle connection, so they never reuse one as it closes.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
            **options,
        )
    )
    try:
        await server.serve()
    finally:
        if server.started:
            await server.shutdown()
