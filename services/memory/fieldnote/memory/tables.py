"""What is remembered, and how much of it Hindsight has."""

from sqlalchemy import Column, DateTime, Integer, MetaData, Table, Uuid

from fieldnote.common.contracts.memory import Note
from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.tables import WHOSE, WORKING

metadata = MetaData(schema="memory")

notes = Table(
    "notes",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False, index=True, info=WHOSE),
    Column("noted_at", DateTime(timezone=True), nullable=False),
    Column("note", Document(Note), nullable=False),
)

# A replayed home has no marks, so its Hindsight is filled again from the notes.
retained = Table(
    "retained",
    metadata,
    Column("note_id", Uuid, primary_key=True),
    Column("noted_at", DateTime(timezone=True), nullable=False),
    Column("owner_id", Uuid, nullable=False),  # The user or village whose bank has it.
    info=WORKING,
)

# When each user last had anything forgotten. No turn from before then is noted afterwards.
forgettings = Table(
    "forgettings",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("forgotten_at", DateTime(timezone=True), nullable=False),
)

# What Hindsight must not hold. Nothing of a note is left but its id.
forgotten = Table(
    "forgotten",
    metadata,
    Column("note_id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("forgotten_at", DateTime(timezone=True), nullable=False),
)

purged = Table(
    "purged",
    metadata,
    Column("note_id", Uuid, primary_key=True),
    Column("purged_at", DateTime(timezone=True), nullable=False),
    info=WORKING,
)

# Without its one row, or with one from before a replay, every bank is emptied and filled again.
emptied = Table(
    "emptied",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("emptied_at", DateTime(timezone=True), nullable=False),
    info=WORKING,
)
