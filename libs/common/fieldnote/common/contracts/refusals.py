"""Saying no, in words for the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

RefusalKind = Literal[
    "invalid", "forbidden", "not_found", "conflict", "too_large", "unavailable", "failed"
]
"""Only two are worth another try: `unavailable`, an outage, and `failed`, a fault of ours."""


class Refusal(Exception):
    """`detail` names the cause, in words that can be shown to the user."""

    def __init__(self, detail: str, kind: RefusalKind = "invalid") -> None:
        super().__init__(detail)
        self.detail = detail
        self.kind = kind


@contextmanager
def unless_unavailable() -> Iterator[None]:
    """For work that is tried again anyway: an outage ends the block quietly."""
    try:
        yield
    except Refusal as refusal:
        if refusal.kind != "unavailable":
            raise
