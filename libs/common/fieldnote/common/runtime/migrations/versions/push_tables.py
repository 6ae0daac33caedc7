"""Browsers that asked for notices."""

from fieldnote.common.runtime.migrations import execute

revision = "0020"
down_revision = "0019"

_SQL = """
SELECT 1;
"""


def upgrade() -> None:
    execute(_SQL)
