"""The scene catalogue, regions and evidence."""

from sqlalchemy import Boolean, Column, Date, DateTime, Index, MetaData, Table, Text, Uuid, true

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.tables import ERASED, WORKING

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
    Column("name", Text, nullable=False, info=ERASED),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("region", Document(Region), nullable=False),
    Column("listed", Boolean, nullable=False, server_default=true()),
    Column("parent_id", Uuid),
    Index("regions_in_order", "added_at", "id"),
    Index("regions_by_parent", "parent_id", "added_at", "id"),
)

# When any replica may next call each geocoder.
geocoder_turns = Table(
    "geocoder_turns",
    metadata,
    Column("url", Text, primary_key=True),
    Column("next_at", DateTime(timezone=True), nullable=False),
    info=WORKING,
)

evidence = Table(
    "evidence",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("evidence", Document(Evidence), nullable=False),
)
