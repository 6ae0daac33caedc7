"""The views of the analyst's sources. Removed ones are left out."""

from sqlalchemy import Column, Date, DateTime, Integer, Table, Text, Uuid

from fieldnote.common.contracts.sources import Signal, SourceCard
from fieldnote.common.contracts.views import Document, published

sources = Table(
    "published_sources",
    published,
    Column("id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("published_on", Date),
    Column("card", Document(SourceCard)),
    Column("text", Text),
    schema="analyst",
)

signals = Table(
    "published_signals",
    published,
    Column("id", Uuid),
    Column("source_id", Uuid),
    Column("position", Integer),
    Column("signal", Document(Signal)),
    schema="analyst",
)
