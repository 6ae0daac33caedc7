"""How far a replay has come, what it has found, and when Hindsight was last emptied."""

from fieldnote.common.runtime.migrations import execute

revision = "0026"
down_revision = "0025"

_SQL = """
CREATE TABLE log.replay (
    id integer PRIMARY KEY,
    last_event_id uuid NOT NULL,
    digest bytea NOT NULL,
    verifying boolean NOT NULL,
    finished_at timestamptz
);
CREATE TABLE log.findings (
    id uuid PRIMARY KEY,
    line bigint NOT NULL,
    service text NOT NULL,
    outcome text NOT NULL,
    why text NOT NULL,
    finding jsonb
);
CREATE INDEX ix_log_findings_line ON log.findings (line);
CREATE TABLE memory.emptied (id integer PRIMARY KEY, emptied_at timestamptz NOT NULL);
INSERT INTO memory.emptied VALUES (1, now())
"""


def upgrade() -> None:
    execute(_SQL)
