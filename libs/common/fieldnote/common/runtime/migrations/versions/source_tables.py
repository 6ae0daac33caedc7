"""The analyst's sources, and the signals read in them."""

from fieldnote.common.runtime.migrations import execute

revision = "0008"
down_revision = "0007"

_SQL = """
CREATE SCHEMA analyst;
CREATE TABLE analyst.sources (
    id uuid PRIMARY KEY,
    added_at timestamptz NOT NULL,
    published_on date NOT NULL,
    url text,
    reader text,
    card jsonb NOT NULL,
    text text NOT NULL
);
CREATE INDEX sources_by_time ON analyst.sources (added_at, id);
CREATE INDEX sources_by_url ON analyst.sources USING hash (url);
CREATE TABLE analyst.signals (
    id uuid PRIMARY KEY,
    source_id uuid NOT NULL,
    position integer NOT NULL,
    published_on date NOT NULL,
    head text NOT NULL,
    measure text NOT NULL,
    tags text[] NOT NULL,
    signal jsonb NOT NULL
);
CREATE INDEX signals_of_source ON analyst.signals (source_id);
CREATE INDEX signals_by_head ON analyst.signals (head, published_on, source_id);
CREATE TABLE analyst.removed_sources (
    id uuid PRIMARY KEY,
    url text
);
CREATE INDEX removed_sources_by_url ON analyst.removed_sources USING hash (url);
CREATE VIEW analyst.published_sources AS
    SELECT id, added_at, published_on, card, text FROM analyst.sources;
CREATE VIEW analyst.published_signals AS
    SELECT id, source_id, position, signal FROM analyst.signals
"""


def upgrade() -> None:
    execute(_SQL)
