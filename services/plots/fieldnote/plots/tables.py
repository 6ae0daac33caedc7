"""The register of villages, farmers and plots, and each plot's record."""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    DateTime,
    Index,
    MetaData,
    Numeric,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY

from fieldnote.common.contracts.plots import (
    Change,
    Farmer,
    Plot,
    PlotNote,
    Purchase,
    Treatment,
    Village,
)
from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.tables import WHOSE

metadata = MetaData(schema="plots")

villages = Table(
    "villages",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("names", ARRAY(Text), nullable=False),  # The `name_key` of its name and aliases.
    Column("village", Document(Village), nullable=False),
    Index("villages_by_name", "names", postgresql_using="gin"),
)

farmers = Table(
    "farmers",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("village_id", Uuid, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("farmer", Document(Farmer), nullable=False),
    Index("farmers_of_village", "village_id", "added_at"),
)

postings = Table(
    "postings",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("village_ids", ARRAY(Uuid), nullable=False),
)

plots = Table(
    "plots",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("village_id", Uuid, nullable=False),
    Column("owner_id", Uuid, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("plot", Document(Plot), nullable=False),
    Index("plots_of_village", "village_id"),
    Index("plots_of_owner", "owner_id"),
    Index("plots_in_order", "added_at", "id"),
)

# Those of erased farmers, without name or place.
former_plots = Table(
    "former_plots",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("village_id", Uuid, nullable=False),
    Column("owner_id", Uuid, nullable=False),
    Column("plot", Document(Plot), nullable=False, info={"personal": False}),
    Index("former_plots_of_village", "village_id"),
)

UNKNOWN = text("(unknown_product OR pests = '{}')")
_FAILED = text("outcome = 'failed'")

# A withdrawn treatment keeps its row, so that importing its diary again does not bring it back.
treatments = Table(
    "treatments",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("plot_id", Uuid, nullable=False, info=WHOSE),
    Column("recorded_at", DateTime(timezone=True), nullable=False),
    Column("changed_at", DateTime(timezone=True), nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("applied_on", Date, nullable=False),
    Column("actives", ARRAY(Text), nullable=False),
    Column("pests", ARRAY(Text), nullable=False),
    Column("unknown_product", Boolean, nullable=False),
    Column("outcome", Text),
    Column("cause", Text),
    Column("cost", Numeric),
    Column("ask_on", Date),
    Column("treatment", Document(Treatment), nullable=False),
    Index("treatments_of_plot", "plot_id", "applied_on"),
    Index("treatments_in_order", "recorded_at", "id"),
    Index("treatments_to_ask", "ask_on", postgresql_where=text("ask_on IS NOT NULL")),
    Index("unknown_treatments", "plot_id", postgresql_where=UNKNOWN),
    Index("failed_treatments", "applied_on", postgresql_where=_FAILED),
    Index("failures_of_plot", "plot_id", "applied_on", postgresql_where=_FAILED),
)

purchases = Table(
    "purchases",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("plot_id", Uuid, nullable=False),
    Column("recorded_at", DateTime(timezone=True), nullable=False),
    Column("purchase", Document(Purchase), nullable=False),
    Index("purchases_of_plot", "plot_id", "recorded_at"),
)

notes = Table(
    "notes",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("plot_id", Uuid, nullable=False),
    Column("kind", Text, nullable=False),
    Column("noted_at", DateTime(timezone=True), nullable=False),
    Column("note", Document(PlotNote), nullable=False),
    Index("notes_of_plot", "plot_id", "noted_at"),
)

advice_answers = Table(
    "advice_answers",
    metadata,
    Column("judgement_id", Uuid, primary_key=True),
    Column("plot_id", Uuid, nullable=False),
    Column("did", Text, nullable=False),
    Index("advice_answers_of_plot", "plot_id"),
)

# Rows are only ever added, so an entry stands beside its correction.
changes = Table(
    "changes",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("plot_id", Uuid, nullable=False),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("change", Document(Change), nullable=False),
    Index("changes_of_plot", "plot_id", "at"),
)
