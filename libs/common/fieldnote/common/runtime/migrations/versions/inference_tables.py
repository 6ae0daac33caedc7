"""The large jobs that inference has under way."""

from fieldnote.common.runtime.migrations import execute

revision = "0007"
down_revision = "0006"

_SQL = """
CREATE TABLE inference.jobs (
    id uuid PRIMARY KEY,
    inquiry_id uuid NOT NULL,
    job jsonb NOT NULL,
    finished integer NOT NULL,
    objects integer NOT NULL
)
"""


def upgrade() -> None:
    execute(_SQL)
