"""People and their keys."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Personal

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

    @property
    def key(self) -> UUID:
        return self.user_id


class RegisterUser(Command[UserRegistered], type="user.register", owner="gateway"):
    user_id: UUID
    name: Personal
    role: Role
    key_hash: str


class IssueKey(Command[KeyIssued], type="key.issue", owner="gateway"):
    user_id: UUID
    key_hash: str
