"""The views of calls and runs that the analyst publishes."""

from sqlalchemy import Column, Date, DateTime, Table, Text, Uuid

from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.research import Brief, Conclusion
from fieldnote.common.contracts.views import Document, published

# A call is left out once the sources that remain no longer carry it.
calls = Table(
    "published_calls",
    published,
    Column("id", Uuid),
    Column("run_id", Uuid),
    Column("subject", Text),
    Column("held_on", Date),
    Column("as_of", Date),
    Column("learned_at", DateTime(timezone=True)),
    Column("call", Document(MarketCall)),
    Column("measure", Text),
    Column("place", Text),
    Column("period", Text),
    Column("direction", Text),
    schema="analyst",
)

# A run appears once it has gathered.
runs = Table(
    "published_runs",
    published,
    Column("id", Uuid),
    Column("started_at", DateTime(timezone=True)),
    Column("brief", Document(Brief)),
    Column("conclusion", Document(Conclusion)),
    schema="analyst",
)
