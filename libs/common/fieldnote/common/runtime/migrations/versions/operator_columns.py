"""How long a delivery has been owed, and ids by which dead letters can be named."""

from fieldnote.common.runtime.migrations import execute

revision = "0024"
down_revision = "0023"

_SQL = """
ALTER TABLE log.deliveries ADD owed_since timestamptz NOT NULL DEFAULT now();
ALTER TABLE log.dead_letters ALTER id DROP IDENTITY;
ALTER TABLE log.dead_letters ALTER id TYPE uuid USING gen_random_uuid();
ALTER TABLE log.dead_letters ALTER id SET DEFAULT gen_random_uuid()
"""


def upgrade() -> None:
    execute(_SQL)
