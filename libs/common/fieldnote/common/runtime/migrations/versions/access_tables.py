"""Sessions and invitations."""

from fieldnote.common.runtime.migrations import execute

revision = "0019"
down_revision = "0018"

_SQL = """
SELECT 1;
"""


def upgrade() -> None:
    execute(_SQL)
