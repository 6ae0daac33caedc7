"""What each of the five hops writes, on either side."""

from uuid import UUID

from sqlalchemy import Column, Executable, Integer, MetaData, Table, Text, Uuid, insert

HOPS = 5
TEXT = "whitefly. " * 50

note_table = Table(
    "notes", MetaData(), Column("pipeline", Uuid), Column("hop", Integer), Column("text", Text)
)


def noting(pipeline: UUID, hop: int, text: str) -> Executable:
    return insert(note_table).values(pipeline=pipeline, hop=hop, text=text)
