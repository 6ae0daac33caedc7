"""Purchases."""

from fieldnote.common.runtime.migrations import execute

revision = "0022"
down_revision = "0021"

_SQL = """
SELECT 1;
"""


def upgrade() -> None:
    execute(_SQL)
