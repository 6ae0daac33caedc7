"""Compartments, unlisted regions, and the pace of the geocoder."""

from fieldnote.common.runtime.migrations import execute

revision = "0015"
down_revision = "0014"

_SQL = """
ALTER TABLE imagery.regions
    ADD COLUMN listed boolean NOT NULL DEFAULT true,
    ADD COLUMN parent_id uuid;
CREATE INDEX regions_in_order ON imagery.regions (added_at, id);
CREATE INDEX regions_by_parent ON imagery.regions (parent_id, added_at, id);
CREATE OR REPLACE VIEW imagery.published_regions AS
    SELECT id, name, added_at, region, listed, parent_id FROM imagery.regions WHERE NOT removed;
CREATE TABLE imagery.geocoder_turns (
    url text PRIMARY KEY,
    next_at timestamptz NOT NULL
)
"""


def upgrade() -> None:
    execute(_SQL)
