"""`fieldnote serve`."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, get_args

from fieldnote.cli.settings import read_settings
from fieldnote.common.contracts.messages import ServiceName
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import runner
from fieldnote.common.runtime.service import Service

NAMES: tuple[str, ...] = get_args(ServiceName)


def serve(names: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        raise Refusal(f"There is no service {unknown[0]}. Choose from {', '.join(NAMES)}.")
    settings = read_settings()
    runner.serve(load(dict.fromkeys(names)), settings)


def load(names: Iterable[str] = NAMES) -> list[Service[Any]]:
    """By name, since a process should pay only for the services that it runs."""
    return [import_module(f"fieldnote.{name}.service").service for name in names]
