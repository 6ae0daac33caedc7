"""Users' own models, and the large jobs that are under way."""

from sqlalchemy import Boolean, Column, DateTime, Integer, MetaData, Table, Text, Uuid
from sqlalchemy.dialects.postgresql import JSONB

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.runs import SplitJob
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

# A row lasts from a job's split until it is closed.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("inquiry_id", Uuid, nullable=False),
    Column("job", Document(SplitJob), nullable=False),
    Column("finished", Integer, nullable=False),
    Column("objects", Integer, nullable=False),
)
