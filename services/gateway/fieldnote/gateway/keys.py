"""API keys and other secrets. Only their hashes leave this process."""

import hashlib
import secrets
from pathlib import Path
from uuid import UUID

from fieldnote.common.runtime.files import replacing

INVITATION_PREFIX = "fni_"


def new_key() -> str:
    return f"fn_{secrets.token_urlsafe(32)}"


def new_invitation() -> str:
    """Short enough for a QR code that a cheap camera can read."""
    return f"{INVITATION_PREFIX}{secrets.token_urlsafe(16)}"


def hash_key(key: str) -> str:
    """A secret holds at least 128 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode()).hexdigest()


def id_of_key(key_hash: str) -> UUID:
    return UUID(key_hash[:32])


def write_key(path: Path, key: str) -> None:
    with replacing(path) as file:
        file.write(f"{key}\n")
