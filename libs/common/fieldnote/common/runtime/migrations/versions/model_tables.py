"""Users' own models."""

from fieldnote.common.runtime.migrations import execute

revision = "0006"
down_revision = "0005"

_SQL = """
CREATE SCHEMA inference;
CREATE TABLE inference.models (
    digest text PRIMARY KEY,
    id uuid NOT NULL,
    added_at timestamptz NOT NULL,
    removed boolean NOT NULL,
    card jsonb NOT NULL,
    files jsonb NOT NULL
);
CREATE VIEW inference.published_models AS
    SELECT id, added_at, card FROM inference.models WHERE NOT removed
"""


def upgrade() -> None:
    execute(_SQL)
