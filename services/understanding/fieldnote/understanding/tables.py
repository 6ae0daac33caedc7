"""Each conversation's focus, and each user's lasting preferences."""

from sqlalchemy import Column, Double, MetaData, Table, Text, Uuid

from fieldnote.common.contracts.focus import Focus
from fieldnote.common.contracts.views import Document

metadata = MetaData(schema="understanding")

focuses = Table(
    "focuses",
    metadata,
    Column("conversation_id", Uuid, primary_key=True),
    Column("inquiry_id", Uuid, nullable=False),
    Column("focus", Document(Focus), nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("unit", Text),
    Column("major_ha", Double),
)
