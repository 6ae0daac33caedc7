"""Price series, the track records that answers cite, and decisions."""

from sqlalchemy import Column, Date, DateTime, Double, Index, Table, Text, Uuid

from fieldnote.analyst.tables import metadata
from fieldnote.common.contracts.price_boards import PriceBoard
from fieldnote.common.contracts.prices import Decision, PriceSeries, TrackRecord
from fieldnote.common.contracts.views import Document

price_series = Table(
    "price_series",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("subject", Text, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("series", Document(PriceSeries), nullable=False),
    Index("price_series_of_subject", "subject"),
    Index("price_series_by_time", "added_at", "id"),
)

prices = Table(
    "prices",
    metadata,
    Column("series_id", Uuid, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("price", Double, nullable=False),
)

track_records = Table(
    "track_records",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("record", Document(TrackRecord), nullable=False),
)

price_boards = Table(
    "price_boards",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("evidence", Document(PriceBoard), nullable=False),
)

decisions = Table(
    "decisions",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("belief_id", Uuid, nullable=False),
    Column("noted_at", DateTime(timezone=True), nullable=False),
    Column("decision", Document(Decision), nullable=False),
    Index("decisions_of_belief", "belief_id"),
)
