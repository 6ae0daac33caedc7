"""Browsers that are signed in, and the links that sign them in."""

from datetime import datetime
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Personal, Value


class OfUser(Value):
    user_id: UUID

    @property
    def key(self) -> UUID:
        return self.user_id


class UserInvited(OfUser, Event, type="user.invited", owner="gateway"):
    """It replaces the user's earlier invitation."""

    secret_hash: str
    expires_at: datetime
    key_id: UUID | None = None
    """The key that made it, directly or through a session."""
    sessions_end_by: datetime | None = None
    """Of a link that a browser made for its own user: when that browser's session ends."""


class SessionOpened(OfUser, Event, type="session.opened", owner="gateway"):
    session_id: UUID
    secret_hash: str
    device: Personal
    expires_at: datetime
    by_invitation: bool
    key_id: UUID | None = None
    """The key that it came from."""


class SessionsEnded(OfUser, Event, type="sessions.ended", owner="gateway", to=("scheduler",)):
    session_ids: tuple[UUID, ...]
    ends_invitation: bool = False
    """Even one that is unused, since a browser that is shut out may have made it."""


class InviteUser(OfUser, Command[UserInvited], type="user.invite", owner="gateway"):
    secret_hash: str
    expires_at: datetime
    ends_sessions: bool
    farmer_name: Personal = ""
    """Of an enrolled farmer, who becomes a user if they are none yet."""
    made_with: UUID | None = None
    """The caller's key or session."""
    keeps_keys: bool = False
    """Even though it ends the sessions."""


class OpenSession(OfUser, Command[SessionOpened], type="session.open", owner="gateway"):
    session_id: UUID
    secret_hash: str
    device: Personal
    expires_at: datetime
    invitation_hash: str | None = None
    key_id: UUID | None = None


class EndSession(OfUser, Command[SessionsEnded], type="session.end", owner="gateway"):
    session_id: UUID
    ends_invitation: bool = False
