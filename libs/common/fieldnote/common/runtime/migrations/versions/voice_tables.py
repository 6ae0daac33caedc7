"""Voice notes."""

from fieldnote.common.runtime.migrations import execute

revision = "0021"
down_revision = "0020"

_SQL = """
CREATE TABLE gateway.voice_notes (
    id uuid PRIMARY KEY,
    speaker_id uuid NOT NULL,
    plot_id uuid,
    recorded_at timestamptz NOT NULL,
    handled_at timestamptz,
    audio text NOT NULL,
    seconds double precision NOT NULL,
    note jsonb NOT NULL
);
CREATE INDEX ix_gateway_voice_notes_speaker_id ON gateway.voice_notes (speaker_id)
"""


def upgrade() -> None:
    execute(_SQL)
