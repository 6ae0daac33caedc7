"""The home and the cache, as they lie on the disk."""

import json
import os
import shlex
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from fieldnote.cli.doctor.findings import Check, Finding
from fieldnote.cli.doctor.machine import nearest
from fieldnote.cli.home import Home, Secrets
from fieldnote.cli.stack import postgres
from fieldnote.common.contracts.refusals import Refusal

_PROGRAMS = {
    "postgres-*": "bin/postgres",
    "nats-server": "bin/nats-server",
    "hindsight-[0-9a-f]*": "bin/hindsight-api",
    "hindsight-model": "onnx/model.onnx",
}
_RESTORE = "Put it back from a copy of the home, or `fieldnote restore` a backup into a new home."


def home_faults(home: Home) -> Iterator[Finding]:
    check, secrets = Check("home"), home.folder / "secrets.json"
    if not _is_writable(home.folder):
        fix = "Run Fieldnote as the user who owns it, on a disk that can be written."
        yield check.problem(f"{home.folder} cannot be written.", fix)
    elif home.postgres.exists():
        if not (home.postgres / "PG_VERSION").exists():
            yield check.problem(f"{home.postgres} holds no whole database.", _RESTORE)
        if not _holds_secrets(secrets):
            detail = f"{secrets} is missing or damaged, and the database needs its passwords."
            yield check.problem(detail, _RESTORE)


def secrecy(*files: Path | None) -> Iterator[Finding]:
    check = Check("secrets")
    present = [file for file in files if file and os.path.exists(file)]  # noqa: PTH110
    exposed = [file for file in present if file.stat().st_mode & 0o007]
    for file in exposed:
        fix = f"chmod 600 {shlex.quote(str(file))}, and replace the secret if it may have leaked."
        yield check.problem(f"{file} is open to every user of this machine.", fix)
    if present and not exposed:
        yield check.ok("Their files are closed to other users.")


def cache(folder: Path) -> list[Finding]:
    return list(_cache_faults(folder)) or [Check("cache").ok(f"Nothing in {folder} is damaged.")]


def _cache_faults(folder: Path) -> Iterator[Finding]:
    check = Check("cache")
    if not _is_writable(folder):
        fix = "Set FIELDNOTE_CACHE to a folder that you may write."
        yield check.problem(f"{folder} cannot be written.", fix)
        return
    for pattern, program in _PROGRAMS.items():
        for fetched in filter(Path.is_dir, folder.glob(pattern)):
            if not (fetched / ".complete").exists():
                fix = "Let `fieldnote up` run, with a way to the internet: it fetches it again."
                yield check.warning(f"The download of {fetched} has not finished.", fix)
            elif not (fetched / program).exists():
                fix = f"Stop Fieldnote and delete {fetched}. The next start fetches it again."
                yield check.problem(f"{fetched / program} is missing.", fix)
    try:
        postgres.require_reachable(folder.resolve() / "postgres")
    except Refusal as refusal:
        yield check.problem(*refusal.detail.rsplit(". ", 1))


def _is_writable(folder: Path) -> bool:
    return nearest(folder).is_dir() and os.access(nearest(folder), os.W_OK | os.X_OK)


def _holds_secrets(file: Path) -> bool:
    try:
        return set(json.loads(file.read_bytes())) == {field.name for field in fields(Secrets)}
    except (OSError, ValueError, TypeError):
        return False
