"""API keys. Only their hashes leave this process."""

import hashlib
import secrets
from pathlib import Path

from fieldnote.common.runtime.files import replacing


def new_key() -> str:
    return f"fn_{secrets.token_urlsafe(32)}"


def hash_key(key: str) -> str:
    """A key holds 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode()).hexdigest()


def write_key(path: Path, key: str) -> None:
    with replacing(path) as file:
        file.write(f"{key}\n")
