"""Each conversation's market focus, and the requests that wait for a research run."""

from fieldnote.common.runtime.migrations import execute

revision = "0014"
down_revision = "0013"

_SQL = """
CREATE TABLE understanding.market_focuses (
    conversation_id uuid PRIMARY KEY,
    focus jsonb NOT NULL
);
CREATE TABLE router.market_plans (
    inquiry_id uuid PRIMARY KEY,
    request jsonb NOT NULL
);
"""


def upgrade() -> None:
    execute(_SQL)
