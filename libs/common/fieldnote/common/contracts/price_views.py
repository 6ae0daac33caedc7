"""The views through which other services read price series and decisions."""

from sqlalchemy import BigInteger, Column, Date, DateTime, Double, Table, Text, Uuid

from fieldnote.common.contracts.prices import Decision, PriceSeries
from fieldnote.common.contracts.views import Document, published

price_series = Table(
    "published_price_series",
    published,
    Column("id", Uuid),
    Column("subject", Text),
    Column("added_at", DateTime(timezone=True)),
    Column("series", Document(PriceSeries)),
    Column("days", BigInteger),
    Column("first", Date),
    Column("last", Date),
    schema="analyst",
)

prices = Table(
    "published_prices",
    published,
    Column("series_id", Uuid),
    Column("day", Date),
    Column("price", Double),
    schema="analyst",
)

decisions = Table(
    "published_decisions",
    published,
    Column("id", Uuid),
    Column("belief_id", Uuid),
    Column("noted_at", DateTime(timezone=True)),
    Column("decision", Document(Decision)),
    schema="analyst",
)
