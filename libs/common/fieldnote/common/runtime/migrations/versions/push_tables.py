"""Browsers that asked for notices."""

from fieldnote.common.runtime.migrations import execute

revision = "0020"
down_revision = "0019"

_SQL = """
CREATE TABLE scheduler.push_subscriptions (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL,
    session_id uuid,
    added_at timestamptz NOT NULL,
    subscription jsonb NOT NULL
);
CREATE INDEX push_subscriptions_of_user ON scheduler.push_subscriptions (user_id);
CREATE TABLE scheduler.push_key (
    id integer PRIMARY KEY,
    pem text NOT NULL
)
"""


def upgrade() -> None:
    execute(_SQL)
