"""Sessions and invitations."""

from fieldnote.common.runtime.migrations import execute

revision = "0019"
down_revision = "0018"

_SQL = """
CREATE TABLE gateway.invitations (
    user_id uuid PRIMARY KEY,
    hash text NOT NULL,
    expires_at timestamptz NOT NULL,
    session_id uuid
);
CREATE UNIQUE INDEX invitations_by_hash ON gateway.invitations (hash);
CREATE TABLE gateway.sessions (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL,
    hash text NOT NULL,
    device text NOT NULL,
    opened_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX sessions_by_hash ON gateway.sessions (hash);
CREATE INDEX sessions_of_user ON gateway.sessions (user_id);
"""


def upgrade() -> None:
    execute(_SQL)
