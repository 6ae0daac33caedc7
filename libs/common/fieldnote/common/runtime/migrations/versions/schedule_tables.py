"""Recurring research."""

from fieldnote.common.runtime.migrations import execute

revision = "0012"
down_revision = "0011"

_SQL = """
CREATE TABLE scheduler.schedules (
    id uuid PRIMARY KEY,
    user_id uuid NOT NULL,
    added_at timestamptz NOT NULL,
    due_at timestamptz NOT NULL,
    last_run_id uuid,
    schedule jsonb NOT NULL
);
CREATE INDEX schedules_by_time ON scheduler.schedules (due_at);
CREATE INDEX schedules_of_user ON scheduler.schedules (user_id, added_at);
CREATE VIEW scheduler.published_schedules AS
    SELECT id, user_id, added_at, due_at, last_run_id, schedule FROM scheduler.schedules;
CREATE TABLE scheduler.told_beliefs (
    user_id uuid,
    about jsonb,
    direction text NOT NULL,
    told_at timestamptz NOT NULL,
    PRIMARY KEY (user_id, about)
)
"""


def upgrade() -> None:
    execute(_SQL)
