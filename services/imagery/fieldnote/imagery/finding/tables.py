"""Searches that need not be made again yet."""

from sqlalchemy import Column, DateTime, Table, Uuid

from fieldnote.common.contracts.finding import ScenesFound
from fieldnote.common.contracts.views import Document
from fieldnote.imagery.tables import metadata

searches = Table(
    "searches",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("made_at", DateTime(timezone=True), nullable=False),
    Column("found", Document(ScenesFound), nullable=False),
)
