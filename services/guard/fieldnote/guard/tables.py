"""The guard's tables."""

from sqlalchemy import Column, Date, DateTime, Index, MetaData, Numeric, Table, Text, Uuid
from sqlalchemy.dialects.postgresql import ARRAY

from fieldnote.common.contracts.failures import VillageView
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.tables import WHOSE

metadata = MetaData(schema="guard")

judgements = Table(
    "judgements",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("plot_id", Uuid, nullable=False, info=WHOSE),
    Column("judged_at", DateTime(timezone=True), nullable=False),
    Column("day", Date, nullable=False),
    Column("pests", ARRAY(Text), nullable=False),
    Column("verdict", Text),
    Column("price", Numeric),
    Column("judgement", Document(Judgement), nullable=False),
    Index("judgements_of_plot", "plot_id", "judged_at"),
)

# What each village has been told, and the last day on which that holds.
alerts = Table(
    "alerts",
    metadata,
    Column("village_id", Uuid, primary_key=True),
    Column("group", Text, primary_key=True),
    Column("pest", Text, primary_key=True),
    Column("last_day", Date, nullable=False),
)

village_views = Table(
    "village_views",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("evidence", Document(VillageView), nullable=False),
)
