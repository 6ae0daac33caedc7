"""The tables of sources and their signals."""

from sqlalchemy import Column, Date, DateTime, Index, Integer, Table, Text, Uuid
from sqlalchemy.dialects.postgresql import ARRAY

from fieldnote.analyst.tables import metadata
from fieldnote.common.contracts.sources import Signal, SourceCard
from fieldnote.common.contracts.views import Document

# A source has no reader until it has been read. A hash index takes an address of any length.
sources = Table(
    "sources",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("published_on", Date, nullable=False),
    Column("url", Text),
    Column("reader", Text),
    Column("card", Document(SourceCard), nullable=False),
    Column("text", Text, nullable=False),
    Index("sources_by_time", "added_at", "id"),
    Index("sources_by_url", "url", postgresql_using="hash"),
)

signals = Table(
    "signals",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("source_id", Uuid, nullable=False),
    Column("position", Integer, nullable=False),
    Column("published_on", Date, nullable=False),
    Column("head", Text, nullable=False),
    Column("measure", Text, nullable=False),
    Column("tags", ARRAY(Text), nullable=False),
    Column("signal", Document(Signal), nullable=False),
    Index("signals_of_source", "source_id"),
    Index("signals_by_head", "head", "published_on", "source_id"),
)

# What no search or feed may bring back.
removed = Table(
    "removed_sources",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("url", Text),
    Index("removed_sources_by_url", "url", postgresql_using="hash"),
)
