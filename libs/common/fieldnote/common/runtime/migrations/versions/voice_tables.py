"""Voice notes."""

from fieldnote.common.runtime.migrations import execute

revision = "0021"
down_revision = "0020"

_SQL = """
SELECT 1;
"""


def upgrade() -> None:
    execute(_SQL)
