"""Each conversation's focus, and each user's lasting preferences."""

from sqlalchemy import Column, Double, MetaData, Table, Text, Uuid

from fieldnote.common.contracts.farm_focus import FarmFocus
from fieldnote.common.contracts.focus import Focus
from fieldnote.common.contracts.market_talk import MarketFocus
from fieldnote.common.contracts.requests import RegionName
from fieldnote.common.contracts.views import Document

metadata = MetaData(schema="understanding")

focuses = Table(
    "focuses",
    metadata,
    Column("conversation_id", Uuid, primary_key=True),
    Column("inquiry_id", Uuid, nullable=False),
    Column("focus", Document(Focus), nullable=False),
)

farm_focuses = Table(
    "farm_focuses",
    metadata,
    Column("conversation_id", Uuid, primary_key=True),
    Column("focus", Document(FarmFocus), nullable=False),
)

told_notices = Table(
    "told_notices",
    metadata,
    Column("notice_id", Uuid, primary_key=True),
    Column("conversation_id", Uuid, primary_key=True),
)

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("unit", Text),
    Column("major_ha", Double),
    Column("usual_place", Document(RegionName)),
)

market_focuses = Table(
    "market_focuses",
    metadata,
    Column("conversation_id", Uuid, primary_key=True),
    Column("focus", Document(MarketFocus), nullable=False),
)
