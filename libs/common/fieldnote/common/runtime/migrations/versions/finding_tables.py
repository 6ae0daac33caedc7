"""Searches of the imagery catalogue."""

from fieldnote.common.runtime.migrations import execute

revision = "0016"
down_revision = "0015"

_SQL = """
CREATE TABLE imagery.searches (
    id uuid PRIMARY KEY,
    made_at timestamptz NOT NULL,
    found jsonb NOT NULL
)
"""


def upgrade() -> None:
    execute(_SQL)
