"""The feeds that research reads."""

from fieldnote.common.runtime.migrations import execute

revision = "0009"
down_revision = "0008"

_SQL = """
CREATE TABLE analyst.feeds (
    id uuid PRIMARY KEY,
    added_at timestamptz NOT NULL,
    url text NOT NULL,
    title text NOT NULL
);
CREATE VIEW analyst.published_feeds AS SELECT id, added_at, url, title FROM analyst.feeds
"""


def upgrade() -> None:
    execute(_SQL)
