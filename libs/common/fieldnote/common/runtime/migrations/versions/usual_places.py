"""The place that a user wants assumed."""

from fieldnote.common.runtime.migrations import execute

revision = "0023"
down_revision = "0022"

_SQL = """
ALTER TABLE understanding.preferences ADD COLUMN usual_place jsonb;
CREATE OR REPLACE VIEW understanding.published_preferences AS
    SELECT user_id, unit, major_ha, usual_place FROM understanding.preferences
"""


def upgrade() -> None:
    execute(_SQL)
