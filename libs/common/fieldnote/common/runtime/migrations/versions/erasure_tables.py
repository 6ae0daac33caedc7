"""Erasures, and the indexes by which they find a person in the log."""

from fieldnote.common.runtime.migrations import execute

revision = "0027"
down_revision = "0026"

_SQL = """
CREATE FUNCTION log.mentions(data jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN
    jsonb_path_query_array(data, 'strict $.** ? (@.name != "").id')
    || jsonb_path_query_array(data, 'strict $.**.plot_id ? (@ != null)')
    || jsonb_path_query_array(data, 'strict $.**.region_id ? (@ != null)')
    || jsonb_path_query_array(data, 'strict $.**.source_id ? (@ != null)')
    || jsonb_path_query_array(data, 'strict $.** ? (@ starts with "sha256/")')
    || jsonb_path_query_array(data, 'lax $.plot.owner_id')
    || jsonb_path_query_array(data, 'lax $.evidence.inputs.measurement.of[*]');
CREATE INDEX events_by_mention ON log.events USING gin (log.mentions(data));
CREATE INDEX events_of_key ON log.events (key);
CREATE INDEX events_of_actor ON log.events (actor, time) WHERE actor IS NOT NULL;
CREATE INDEX import_reports ON log.events (position) WHERE type = 'sheet.imported';
CREATE TABLE log.erasure_rounds (
    user_id uuid PRIMARY KEY,
    id uuid NOT NULL,
    scope jsonb NOT NULL,
    owed text[] NOT NULL,
    again_at timestamptz
);
CREATE TABLE gateway.erasures (
    id uuid PRIMARY KEY,
    requested_at timestamptz NOT NULL,
    finished_at timestamptz
);
CREATE TABLE plots.former_plots (
    id uuid PRIMARY KEY,
    village_id uuid NOT NULL,
    owner_id uuid NOT NULL,
    plot jsonb NOT NULL
);
CREATE INDEX former_plots_of_village ON plots.former_plots (village_id);
CREATE VIEW plots.published_land AS
    SELECT id, village_id, owner_id, plot FROM plots.plots
    UNION ALL SELECT id, village_id, owner_id, plot FROM plots.former_plots
"""


def upgrade() -> None:
    execute(_SQL)
