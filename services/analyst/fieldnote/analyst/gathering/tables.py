"""Users' feeds."""

from sqlalchemy import Column, DateTime, Table, Text, Uuid

from fieldnote.analyst.tables import metadata

feeds = Table(
    "feeds",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("url", Text, nullable=False),
    Column("title", Text, nullable=False),
)
