"""Messages and views: all that services know of each other.

Importing any part registers every message type, so that any envelope can be unwrapped.
"""

from fieldnote.common.contracts import catalogue, evidence, focus, inquiries, memory, users

__all__ = ["catalogue", "evidence", "focus", "inquiries", "memory", "users"]
