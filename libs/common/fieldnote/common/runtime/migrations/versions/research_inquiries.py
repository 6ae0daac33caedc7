"""Research among the inquiries."""

from fieldnote.common.runtime.migrations import execute

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    execute("ALTER TABLE gateway.inquiries ADD COLUMN research jsonb")
