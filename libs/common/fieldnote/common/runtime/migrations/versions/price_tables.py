"""Price series, track records and decisions."""

from fieldnote.common.runtime.migrations import execute

revision = "0011"
down_revision = "0010"

_SQL = """
CREATE TABLE analyst.price_series (
    id uuid PRIMARY KEY,
    subject text NOT NULL,
    added_at timestamptz NOT NULL,
    series jsonb NOT NULL
);
CREATE INDEX price_series_of_subject ON analyst.price_series (subject);
CREATE INDEX price_series_by_time ON analyst.price_series (added_at, id);
CREATE TABLE analyst.prices (
    series_id uuid,
    day date,
    price double precision NOT NULL,
    PRIMARY KEY (series_id, day)
);
CREATE VIEW analyst.published_price_series AS
    SELECT id, subject, added_at, series, days, first, last
    FROM analyst.price_series, LATERAL (
        SELECT count(*) AS days, min(day) AS first, max(day) AS last
        FROM analyst.prices WHERE series_id = id
    ) span;
CREATE VIEW analyst.published_prices AS SELECT series_id, day, price FROM analyst.prices;

CREATE TABLE analyst.track_records (
    id uuid PRIMARY KEY,
    record jsonb NOT NULL
);
CREATE TABLE analyst.decisions (
    id uuid PRIMARY KEY,
    belief_id uuid NOT NULL,
    noted_at timestamptz NOT NULL,
    decision jsonb NOT NULL
);
CREATE INDEX decisions_of_belief ON analyst.decisions (belief_id);
CREATE VIEW analyst.published_decisions AS
    SELECT id, belief_id, noted_at, decision FROM analyst.decisions
"""


def upgrade() -> None:
    execute(_SQL)
