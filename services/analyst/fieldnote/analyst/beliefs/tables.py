"""Runs, and the calls that they made."""

from sqlalchemy import Column, Date, DateTime, Double, Index, Table, Text, Uuid

from fieldnote.analyst.tables import metadata
from fieldnote.common.contracts.beliefs import MarketCall
from fieldnote.common.contracts.research import (
    Brief,
    Conclusion,
    Critique,
    Extraction,
    Gathering,
    Insight,
)
from fieldnote.common.contracts.views import Document

runs = Table(
    "runs",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("started_at", DateTime(timezone=True), nullable=False),
    Column("brief", Document(Brief), nullable=False),
    Column("gathering", Document(Gathering), nullable=False),
    Column("extraction", Document(Extraction)),
    Column("insight", Document(Insight)),
    Column("critique", Document(Critique)),
    Column("conclusion", Document(Conclusion)),
    Index("runs_by_time", "started_at"),
)

calls = Table(
    "calls",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("run_id", Uuid, nullable=False),
    Column("subject", Text, nullable=False),
    Column("measure", Text, nullable=False),
    Column("place", Text),
    Column("period", Text),
    Column("direction", Text, nullable=False),
    Column("held_on", Date, nullable=False),
    Column("as_of", Date, nullable=False),
    Column("learned_at", DateTime(timezone=True), nullable=False),
    Column("call", Document(MarketCall), nullable=False),
    Index("calls_of_subject", "subject", "measure", "held_on"),
)

# By these the view of calls finds which are withdrawn. An opposing weight is negative.
votes = Table(
    "votes",
    metadata,
    Column("call_id", Uuid, primary_key=True),
    Column("source_id", Uuid, primary_key=True),
    Column("signal_id", Uuid, nullable=False),
    Column("weight", Double, nullable=False),
    Index("votes_of_source", "source_id"),
)
