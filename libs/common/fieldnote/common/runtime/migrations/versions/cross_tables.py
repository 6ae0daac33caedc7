"""Evidence that joins a plot to imagery, to markets or to its village."""

from fieldnote.common.runtime.migrations import execute

revision = "0018"
down_revision = "0017"

_SQL = """
CREATE TABLE router.crop_plans (inquiry_id uuid PRIMARY KEY, plan jsonb NOT NULL);
CREATE TABLE router.shown_pools (id uuid PRIMARY KEY, neighbours jsonb NOT NULL);
CREATE TABLE router.crop_reports (id uuid PRIMARY KEY, evidence jsonb NOT NULL);
CREATE VIEW router.published_crop_reports AS SELECT id, evidence FROM router.crop_reports;

CREATE TABLE analyst.price_boards (id uuid PRIMARY KEY, evidence jsonb NOT NULL);
CREATE VIEW analyst.published_price_boards AS SELECT id, evidence FROM analyst.price_boards;

CREATE TABLE guard.village_views (id uuid PRIMARY KEY, evidence jsonb NOT NULL);
CREATE VIEW guard.published_village_views AS SELECT id, evidence FROM guard.village_views
"""


def upgrade() -> None:
    execute(_SQL)
