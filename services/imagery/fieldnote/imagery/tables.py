"""The scene catalogue, regions and evidence."""

from sqlalchemy import Boolean, Column, Date, DateTime, MetaData, Table, Text, Uuid

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.views import Document

metadata = MetaData(schema="imagery")

# Removed scenes and regions keep their rows, because evidence made from them is still drawn.
scenes = Table(
    "scenes",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("acquired", Date, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("scene", Document(Scene), nullable=False),
)

regions = Table(
    "regions",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("name", Text, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("region", Document(Region), nullable=False),
)

evidence = Table(
    "evidence",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("evidence", Document(Evidence), nullable=False),
)
