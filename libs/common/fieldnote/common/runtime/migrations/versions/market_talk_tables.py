"""Each conversation's market focus, the requests that wait for a run, and whose an answer is."""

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
CREATE OR REPLACE VIEW gateway.published_answers AS
    SELECT id AS inquiry_id, conversation_id, asked_at, answer, user_id
    FROM gateway.inquiries WHERE answer IS NOT NULL;
"""


def upgrade() -> None:
    execute(_SQL)
