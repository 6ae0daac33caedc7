"""Keys have ids, and whatever came from a key names it."""

from fieldnote.common.runtime.migrations import execute

revision = "0025"
down_revision = "0024"

_SQL = """
ALTER TABLE gateway.keys
    ADD id uuid, ADD name text NOT NULL DEFAULT '', ADD issued_at timestamptz;
UPDATE gateway.keys SET id = left(hash, 32)::uuid, issued_at = events.time
    FROM log.events WHERE events.type = 'key.issued' AND events.data ->> 'key_hash' = hash;
ALTER TABLE gateway.keys
    ALTER id SET NOT NULL, ALTER name DROP DEFAULT, ALTER issued_at SET NOT NULL;
CREATE UNIQUE INDEX keys_by_id ON gateway.keys (id);
CREATE INDEX keys_of_user ON gateway.keys (user_id);
ALTER TABLE gateway.invitations ADD key_id uuid, ADD sessions_end_by timestamptz;
ALTER TABLE gateway.sessions ADD key_id uuid;
CREATE VIEW gateway.published_credentials AS
    SELECT id FROM gateway.keys
    UNION ALL SELECT id FROM gateway.sessions WHERE expires_at > now();
ALTER TABLE scheduler.push_subscriptions RENAME session_id TO credential_id;
UPDATE scheduler.push_subscriptions AS s
    SET credential_id = (SELECT id FROM gateway.keys WHERE user_id = s.user_id LIMIT 1)
    WHERE credential_id IS NULL;
ALTER TABLE scheduler.push_subscriptions ALTER credential_id SET NOT NULL
"""


def upgrade() -> None:
    execute(_SQL)
