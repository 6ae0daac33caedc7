"""Saying no, in words for the user."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Literal

RefusalKind = Literal[
    "invalid", "forbidden", "not_found", "conflict", "too_large", "too_many", "unavailable",
    "failed",
]  # fmt: skip
"""Worth another try: `unavailable`, an outage; `failed`, a fault of ours; and for a user,
`too_many`, which asks them to slow down."""

BUSY_PROBLEM = "urn:fieldnote:busy"
"""The `type` of an HTTP problem whose request did nothing, and may be sent again as it is."""


class Refusal(Exception):
    """`detail` names the cause, in words that can be shown to the user."""

    def __init__(self, detail: str, kind: RefusalKind = "invalid") -> None:
        super().__init__(detail)
        self.detail = detail
        self.kind = kind


@contextmanager
def unless(kind: RefusalKind) -> Iterator[None]:
    """A refusal of this kind ends the block quietly."""
    try:
        yield
    except Refusal as refusal:
        if refusal.kind != kind:
            raise


def unless_unavailable() -> AbstractContextManager[None]:
    """For work that is tried again anyway."""
    return unless("unavailable")
