"""`fieldnote serve` and `fieldnote migrate`."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import aclosing
from functools import partial
from importlib import import_module
from typing import Any, get_args

from fieldnote.cli.settings import read_settings
from fieldnote.common.contracts.messages import ServiceName
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import migrations, runner
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import configure_logs, log

NAMES: tuple[str, ...] = get_args(ServiceName)


def serve(names: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        raise Refusal(f"There is no service {unknown[0]}. Choose from {', '.join(NAMES)}.")
    settings = read_settings()
    runner.serve(load(dict.fromkeys(names)), settings)


def migrate() -> None:
    async def bring_up_to_date() -> None:
        async with aclosing(Database(settings.database_url.get_secret_value())) as database:
            await runner.patiently(partial(migrations.migrate, database))

    settings = read_settings(nats_url="", objects="")
    configure_logs(settings.log_level)
    asyncio.run(bring_up_to_date())
    log.info("the database is up to date")


def load(names: Iterable[str] = NAMES) -> list[Service[Any]]:
    """By name, since a process should pay only for the services that it runs."""
    return [import_module(f"fieldnote.{name}.service").service for name in names]
