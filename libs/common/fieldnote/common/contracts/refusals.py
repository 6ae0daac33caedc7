"""Saying no. A refusal is an answer for the user, so only `unavailable` is retried."""

from typing import Literal

RefusalKind = Literal["invalid", "forbidden", "not_found", "conflict", "too_large", "unavailable"]


class Refusal(Exception):
    """`detail` names the cause, in words that can be shown to the user."""

    def __init__(self, detail: str, kind: RefusalKind = "invalid") -> None:
        super().__init__(detail)
        self.detail = detail
        self.kind = kind
