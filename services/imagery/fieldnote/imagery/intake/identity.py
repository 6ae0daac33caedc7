"""Ids that follow from content, so that the same thing added twice is one thing."""

import hashlib
import json
from uuid import UUID


def content_id(*parts: object) -> UUID:
    digest = hashlib.sha256(json.dumps(parts, default=str).encode()).digest()
    return UUID(bytes=digest[:16], version=5)
