"""Fieldnote's own services, grouped into processes."""

import os
import sys
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import get_args

from fieldnote.cli.home import Home
from fieldnote.cli.stack.cache import Cache
from fieldnote.cli.stack.packages import fetch_onnxruntime
from fieldnote.cli.stack.processes import Command
from fieldnote.common.contracts.messages import ServiceName
from fieldnote.common.runtime.telemetry import PROCESS_NAME

_HEAVY: tuple[tuple[ServiceName, ...], ...] = (("imagery",), ("inference", "analyst"))
"""Each group has a process at lower priority, so that its jobs never slow a conversation."""
_HEAVY_NICENESS = 5


async def commands(home: Home, cache: Cache, settings: Mapping[str, object]) -> list[Command]:
    """`settings` are fields of `Settings`, and beat the variables that we inherit."""
    models = Path(os.environ.get("FIELDNOTE_MODELS") or cache.folder / "models").absolute()
    settings = {
        **settings,
        "objects": home.objects,
        "admin_key_file": home.admin_key,
        "models": models,
        # The gateway serves the metrics of every process.
        "metrics_port": "",
    }
    if catalogue := os.environ.get("FIELDNOTE_CATALOGUE"):
        settings["catalogue"] = Path(catalogue).absolute()  # The services run in another folder.
    environment = {
        **os.environ,
        **{f"FIELDNOTE_{name.upper()}": str(value) for name, value in settings.items()},
        "NUMBA_CACHE_DIR": str(cache.folder / "numba"),
    }
    for variable, name in (("TMPDIR", "tmp"), ("PROMETHEUS_MULTIPROC_DIR", "metrics")):
        (home.transient / name).mkdir()
        environment[variable] = str(home.transient / name)
    if onnxruntime := await fetch_onnxruntime(cache):
        path = [str(onnxruntime), os.environ.get("PYTHONPATH")]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, path))

    serve = [sys.executable, "-P", "-m", "fieldnote.cli", "serve"]
    light = [name for name in get_args(ServiceName) if name not in chain(*_HEAVY)]
    processes = [("core", light, 0), *((each[0], list(each), _HEAVY_NICENESS) for each in _HEAVY)]
    return [
        Command(name, [*serve, *group], environment | {PROCESS_NAME: name}, niceness=niceness)
        for name, group, niceness in processes
    ]
