"""Purchases."""

from fieldnote.common.runtime.migrations import execute

revision = "0022"
down_revision = "0021"

_SQL = """
CREATE TABLE plots.purchases (
    id uuid PRIMARY KEY,
    plot_id uuid NOT NULL,
    recorded_at timestamptz NOT NULL,
    purchase jsonb NOT NULL
);
CREATE INDEX purchases_of_plot ON plots.purchases (plot_id, recorded_at);
CREATE VIEW plots.published_purchases AS
    SELECT id, plot_id, recorded_at, purchase FROM plots.purchases
"""


def upgrade() -> None:
    execute(_SQL)
