"""Users' own models, and the large jobs that are under way."""

from sqlalchemy import Boolean, Column, DateTime, MetaData, Table, Text, Uuid
from sqlalchemy.dialects.postgresql import JSONB

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.views import Document

metadata = MetaData(schema="inference")

# A model that was removed or replaced keeps its row, because a job may still be owed to it.
models = Table(
    "models",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("id", Uuid, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("card", Document(ModelCard), nullable=False),
    Column("files", JSONB, nullable=False),
)
