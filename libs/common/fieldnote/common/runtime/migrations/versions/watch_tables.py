"""Watches, and forgetting."""

from fieldnote.common.runtime.migrations import execute

revision = "0017"
down_revision = "0016"

_SQL = """
CREATE TABLE scheduler.watches (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL,
    added_at timestamptz NOT NULL,
    due_at timestamptz NOT NULL,
    woken boolean NOT NULL,
    checking_since timestamptz,
    checked_at timestamptz,
    trouble text NOT NULL,
    watch jsonb NOT NULL,
    state jsonb NOT NULL
);
CREATE INDEX watches_of_user ON scheduler.watches (user_id, added_at);
CREATE VIEW scheduler.published_watches AS
    SELECT id, user_id, added_at, due_at, checked_at, trouble, watch, state FROM scheduler.watches;
CREATE TABLE gateway.told_news (
    notice_id uuid PRIMARY KEY
);

CREATE VIEW understanding.published_preferences AS
    SELECT user_id, unit, major_ha FROM understanding.preferences;
CREATE TABLE memory.forgettings (
    user_id uuid PRIMARY KEY,
    forgotten_at timestamptz NOT NULL
);
CREATE TABLE memory.forgotten (
    note_id uuid PRIMARY KEY,
    user_id uuid NOT NULL,
    forgotten_at timestamptz NOT NULL
);
CREATE TABLE memory.purged (
    note_id uuid PRIMARY KEY,
    purged_at timestamptz NOT NULL
)
"""


def upgrade() -> None:
    execute(_SQL)
