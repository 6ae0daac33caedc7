"""The home: one folder that holds all of an installation's state."""

import fcntl
import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import IO

import platformdirs

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.files import replacing

_CLAIM_WAIT_S = 1
_ORPHAN_WAIT_S = 30


@dataclass(frozen=True, repr=False)
class Secrets:
    postgres: str = field(default_factory=token_hex)
    database: str = field(default_factory=token_hex)
    nats: str = field(default_factory=token_hex)
    hindsight: str = field(default_factory=token_hex)
    hindsight_database: str = field(default_factory=token_hex)


@dataclass(frozen=True, repr=False)
class Addresses:
    """Where a running home can be reached."""

    url: str
    database_url: str
    nats_url: str
    hindsight_url: str
    hindsight_key: str


class Home:
    def __init__(self, folder: Path | None = None) -> None:
        default = platformdirs.user_data_path("fieldnote")
        self.folder = (folder or default).expanduser().resolve()
        self.is_default = self.folder == default.resolve()
        self.admin_key = self.folder / "admin.key"
        self.objects = self.folder / "objects"
        self.postgres = self.folder / "postgres"
        self.nats = self.folder / "nats"
        self.logs = self.folder / "logs"
        self.transient = self.folder / ".transient"
        """Emptied at every start."""
        self._addresses = self.transient / "addresses.json"
        self._lock = self.folder / ".lock"

    def exists(self) -> bool:
        return self._lock.exists() or (self.postgres / "PG_VERSION").exists()

    @contextmanager
    def claim(self) -> Iterator[int]:
        """Be the only supervisor of this home, making it if need be.

        Yields a descriptor for every child to inherit. It holds a second lock, which outlives a
        killed supervisor until the last of its children has gone too.
        """
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._lock.open("ab") as ours, (self.folder / ".children.lock").open("ab") as theirs:
            if not _acquire(ours, fcntl.LOCK_EX, _CLAIM_WAIT_S):
                raise Refusal(f"Fieldnote is already running in {self.folder}.")
            self._addresses.unlink(missing_ok=True)
            if not _acquire(theirs, fcntl.LOCK_EX, _ORPHAN_WAIT_S):
                raise Refusal(f"Processes of an earlier run are still using {self.folder}.")
            shutil.rmtree(self.transient, ignore_errors=True)
            for folder in (self.transient, self.logs, self.objects):
                folder.mkdir(mode=0o700, exist_ok=True)
            try:
                yield theirs.fileno()
            finally:
                shutil.rmtree(self.transient, ignore_errors=True)

    def secrets(self) -> Secrets:
        """Generated once. Only the supervisor that has claimed the home may ask."""
        path = self.folder / "secrets.json"
        if not path.exists():
            if self.postgres.exists():
                raise Refusal(
                    f"{path} is missing, and {self.postgres} cannot be opened without it."
                )
            with replacing(path) as file:
                json.dump(asdict(Secrets()), file)
        return Secrets(**json.loads(path.read_bytes()))

    def publish(self, addresses: Addresses) -> None:
        with replacing(self._addresses) as file:
            json.dump(asdict(addresses), file)

    def addresses(self) -> Addresses | None:
        """None unless the home is running: after a crash, its ports may be anyone's."""
        try:
            with self._lock.open("rb") as lock:
                if _acquire(lock, fcntl.LOCK_SH, 0):
                    return None
            return Addresses(**json.loads(self._addresses.read_bytes()))
        except FileNotFoundError:
            return None

    def log(self, child: str) -> Path:
        return self.logs / f"{child}.log"

    def pid_file(self, child: str) -> Path:
        return self.transient / f"{child}.pid"


def _acquire(lock: IO[bytes], kind: int, wait_s: float) -> bool:
    deadline = time.monotonic() + wait_s
    while True:
        try:
            fcntl.flock(lock, kind | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.05)
