"""Plans, kept so that a step's result can be joined to its request."""

from sqlalchemy import Column, MetaData, Table, Uuid

from fieldnote.common.contracts.inquiries import Plan
from fieldnote.common.contracts.market_talk import MarketRequest
from fieldnote.common.contracts.views import Document

metadata = MetaData(schema="router")

plans = Table(
    "plans",
    metadata,
    Column("inquiry_id", Uuid, primary_key=True),
    Column("plan", Document(Plan), nullable=False),
)

market_plans = Table(
    "market_plans",
    metadata,
    Column("inquiry_id", Uuid, primary_key=True),
    Column("request", Document(MarketRequest), nullable=False),
)
