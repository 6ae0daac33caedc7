"""Objects in an S3 bucket, read through local copies."""

import hashlib
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from uuid import uuid4
from weakref import WeakValueDictionary

from obstore.exceptions import BaseError
from obstore.store import S3Store

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.objects import disk
from fieldnote.common.runtime.objects.copies import Copies
from fieldnote.common.runtime.objects.records import BucketUnavailable, Listed, Record
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.telemetry import log

if TYPE_CHECKING:
    from obstore import ObjectMeta
    from obstore.store import S3Config, S3Credential, S3CredentialProvider

_PART_BYTES, _PARTS_AT_ONCE = 8 * 2**20, 4
"""S3 takes 10,000 parts, and so 78 GiB."""
_LOOK_UP_S, _TRANSFER_S = 10, 60
"""For how long the server may be silent."""
_MOST_IDLE_S = 3600
_HASHED = re.compile(r"(?:sha256|scratch)/.*([0-9a-f]{64})")
_KEY_VARIABLES = "FIELDNOTE_S3_KEY_ID and FIELDNOTE_S3_SECRET"
_REGION = "Check FIELDNOTE_S3_URL and FIELDNOTE_S3_REGION."
_ADVICE = {
    "NoSuchBucket": "Create the bucket, or correct FIELDNOTE_S3_URL.",
    "AccessDenied": "The key must be allowed to list, read, write and delete there.",
    "InvalidAccessKeyId": f"Check {_KEY_VARIABLES}.",
    "SignatureDoesNotMatch": f"Check {_KEY_VARIABLES}.",
    "AuthorizationHeaderMalformed": _REGION,
    "RequestTimeTooSkewed": "Set this machine's clock.",
}


class _Failure(BucketUnavailable):
    """Only a status and a code are told: S3's errors quote the key's id and its session token."""

    def __init__(self, error: Exception) -> None:
        text = str(error)
        status = re.search(r"status code: (\d{3})", text)
        code = re.search(r"<Code>(\w{1,60})</Code>", text)
        self.code = code[1] if code else ""
        self.is_lasting = bool(status and status[1] < "500" and status[1] not in ("408", "429"))
        if status:
            self.cause = f"it answered {status[1]} {self.code}".strip()
        elif "redirect" in text:
            self.cause, self.is_lasting = "it answered with a redirect", True
        elif "certificate" in text.lower():
            self.cause, self.is_lasting = "its certificate is not trusted", True
        else:
            self.cause = "it does not answer"
        super().__init__(f"The object store is unavailable: {self.cause}.")


class Bucket(Record):
    """A copy is lent only once the bucket has confirmed it, so none is ever stale."""

    def __init__(self, settings: Settings) -> None:
        self._url, self._scratch = settings.s3_url, settings.objects.absolute() / "scratch"
        self._has_key = settings.s3_key_id is not None
        self._look_ups = _client(settings, _LOOK_UP_S)
        self._transfers = _client(settings, _TRANSFER_S)
        self._copies = Copies(self._scratch, settings.s3_cache_bytes)
        self._downloads: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def check(self) -> None:
        folder = f"scratch/{uuid4().hex}"
        try:
            # First, since some servers make a missing bucket at the first write.
            self.clear(folder)
            with _asking():
                self._transfers.put(f"{folder}/check", b"")
                self._transfers.get(f"{folder}/check")
            self.clear(folder)
        except _Failure as failure:
            problem = f"The bucket at {self._url} cannot be used: {failure.cause}."
            if not self._has_key:
                problem += f" Without {_KEY_VARIABLES}, this machine needs an AWS role."
            if failure.is_lasting:
                raise Refusal(f"{problem} {_ADVICE.get(failure.code, _REGION)}") from None
            raise BucketUnavailable(problem) from None

    def has(self, key: str) -> bool:
        return self._look_up(key) is not None

    def find(self, key: str) -> Path | None:
        if not (found := self._look_up(key)):
            return None
        with self._lock:
            download = self._downloads.setdefault(key, threading.Lock())
        with download:
            return self._copies.lend(key, _version(found)) or self._download(key)

    def add(self, key: str, file: Path) -> None:
        if not self.has(key):
            self.put(key, file)

    def put(self, key: str, file: Path) -> None:
        self._copies.adopt(key, self._upload(key, file), file)
        self._copies.trim()

    def share(self, key: str, file: Path) -> None:
        self._look_up(key)  # A stalled server is found out sooner by this.
        self._upload(key, file)

    def remove(self, key: str) -> None:
        with _asking():
            self._look_ups.delete(key)
        self._copies.drop(key)

    def list(self, folder: str) -> Iterator[Listed]:
        pages = iter(self._look_ups.list(folder, chunk_size=1000))
        with _asking():
            for page in pages:
                for each in page:
                    yield Listed(each["path"], each["size"], each["last_modified"].timestamp())

    def clear(self, folder: str) -> None:
        for each in self.list(folder):
            self.remove(each.key)

    def tidy(self) -> None:
        self._copies.drop_idle(_MOST_IDLE_S)
        self._copies.trim()
        for key in self._copies.held():
            self._look_up(key)

    def make_room(self) -> None:
        self._copies.drop_idle(0)

    def _look_up(self, key: str) -> "ObjectMeta | None":
        """The copy of an object that has been removed goes too."""
        asked = time.monotonic()
        with _asking():
            try:
                return self._look_ups.head(key)
            except FileNotFoundError:
                self._copies.drop(key, unless_used_since=asked)
                return None

    def _upload(self, key: str, file: Path) -> str:
        with file.open("rb") as content, _asking():
            stored = self._transfers.put(
                key, content, chunk_size=_PART_BYTES, max_concurrency=_PARTS_AT_ONCE
            )
        return stored["e_tag"] or ""

    def _download(self, key: str) -> Path | None:
        with _asking():
            try:
                reply = self._transfers.get(key)
            except FileNotFoundError:
                return None
        found, digest = reply.meta, hashlib.sha256()
        self._copies.trim(room_for=found["size"])
        with disk.scratch(self._scratch) as folder:
            with (folder / "part").open("wb") as file, _asking():
                for chunk in reply.stream(_PART_BYTES):
                    digest.update(chunk)
                    file.write(chunk)
            if (hashed := _HASHED.fullmatch(key)) and hashed[1] != digest.hexdigest():
                log.error("an object is damaged", key=key)
                raise Refusal(f"The file {key} is damaged in the object store.", "failed")
            return self._copies.adopt(key, _version(found), folder / "part")


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except (BaseError, FileNotFoundError) as error:
        failure = _Failure(error)
        log.warning("the object store failed", cause=failure.cause)
        raise failure from None


def _version(found: "ObjectMeta") -> str:
    return found["e_tag"] or str(found["last_modified"])


def _own_key(settings: Settings) -> "S3CredentialProvider | None":
    """Given as plain options, it would be joined by any `AWS_SESSION_TOKEN` of another key."""
    key_id, secret = settings.s3_key_id, settings.s3_secret
    if not (key_id and secret):
        return None
    key: S3Credential = {
        "access_key_id": key_id.get_secret_value(),
        "secret_access_key": secret.get_secret_value(),
        "expires_at": None,
    }
    return lambda: key


def _client(settings: Settings, silence_s: float) -> S3Store:
    url = urlsplit(settings.s3_url or "")
    bucket, _, prefix = url.path.strip("/").partition("/")
    endpoint = f"{url.scheme}://{url.netloc}"
    config: S3Config = {
        "endpoint": endpoint,
        # The variable of this name would else beat the line above.
        "aws_endpoint_url_s3": endpoint,
        "region": settings.s3_region,
        "virtual_hosted_style_request": False,
        # Not every server has it.
        "disable_bulk_delete": True,
    }
    return S3Store(
        bucket,
        prefix=prefix or None,
        config=config,
        credential_provider=_own_key(settings),
        client_options={
            "allow_http": url.scheme == "http",
            "read_timeout": timedelta(seconds=silence_s),
            # The default, 30 s, covers a whole download.
            "timeout": timedelta(days=1),
        },
        # A longer outage is waited out by the queues, which hold no thread meanwhile.
        retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=silence_s)},
    )
