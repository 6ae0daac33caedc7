"""Research runs, and the calls that they made."""

from fieldnote.common.runtime.migrations import execute

revision = "0010"
down_revision = "0009"

_SQL = """
CREATE TABLE analyst.runs (
    id uuid PRIMARY KEY,
    started_at timestamptz NOT NULL,
    brief jsonb NOT NULL,
    gathering jsonb NOT NULL,
    extraction jsonb,
    insight jsonb,
    critique jsonb,
    conclusion jsonb
);
CREATE INDEX runs_by_time ON analyst.runs (started_at);
CREATE TABLE analyst.calls (
    id uuid PRIMARY KEY,
    run_id uuid NOT NULL,
    subject text NOT NULL,
    measure text NOT NULL,
    place text,
    period text,
    direction text NOT NULL,
    held_on date NOT NULL,
    as_of date NOT NULL,
    learned_at timestamptz NOT NULL,
    call jsonb NOT NULL
);
CREATE INDEX calls_of_subject ON analyst.calls (subject, measure, held_on);
CREATE TABLE analyst.votes (
    call_id uuid,
    source_id uuid,
    signal_id uuid NOT NULL,
    weight double precision NOT NULL,
    PRIMARY KEY (call_id, source_id)
);
CREATE INDEX votes_of_source ON analyst.votes (source_id);
CREATE VIEW analyst.published_runs AS
    SELECT id, started_at, brief, conclusion FROM analyst.runs;
CREATE VIEW analyst.published_calls AS
    SELECT id, run_id, subject, held_on, as_of, learned_at, call, measure, place, period, direction
    FROM analyst.calls
    WHERE id NOT IN (
        SELECT call_id
        FROM analyst.votes LEFT JOIN analyst.removed_sources removed ON removed.id = source_id
        WHERE call_id IN (
            SELECT call_id FROM analyst.votes
            WHERE weight > 0 AND source_id = ANY (ARRAY(SELECT id FROM analyst.removed_sources))
        )
        GROUP BY call_id
        HAVING coalesce(sum(weight) FILTER (WHERE removed.id IS NULL), 0) <= 0
    )
"""


def upgrade() -> None:
    execute(_SQL)
