"""API keys. Only their hashes leave this process."""

import hashlib
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile


def new_key() -> str:
    return f"fn_{secrets.token_urlsafe(32)}"


def hash_key(key: str) -> str:
    """A key holds 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode()).hexdigest()


def write_key(path: Path, key: str) -> None:
    """The file appears whole, and is never readable by anyone but its owner."""
    with NamedTemporaryFile("w", dir=path.parent, prefix=".key", delete=False) as file:
        file.write(f"{key}\n")
    Path(file.name).replace(path)
