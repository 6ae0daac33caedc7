"""People and their keys."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Personal
from fieldnote.common.contracts.sessions import OfUser

Role = Literal["admin", "staff", "farmer"]


class UserRegistered(Event, type="user.registered", owner="gateway"):
    user_id: UUID
    name: Personal
    role: Role

    @property
    def key(self) -> UUID:
        return self.user_id


class KeyIssued(Event, type="key.issued", owner="gateway"):
    user_id: UUID
    key_hash: str
    name: Personal = ""

    @property
    def key(self) -> UUID:
        return self.user_id


class KeysRevoked(OfUser, Event, type="keys.revoked", owner="gateway"):
    key_ids: tuple[UUID, ...]


class RegisterUser(OfUser, Command[UserRegistered], type="user.register", owner="gateway"):
    name: Personal
    role: Role
    key_hash: str


class IssueKey(OfUser, Command[KeyIssued], type="key.issue", owner="gateway"):
    key_hash: str
    name: Personal = ""
    replaces: bool = False
    """It ends the user's other keys, and their sessions."""


class RevokeKeys(OfUser, Command[KeysRevoked], type="keys.revoke", owner="gateway"):
    key_id: UUID | None = None
    """None: all of them, with every session."""
