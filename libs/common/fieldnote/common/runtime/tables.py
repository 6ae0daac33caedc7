"""The event log, and the working tables around it."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Uuid,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.erasure.blanking import Scope

WORKING = {"working": True}
"""The `info` of a table that is not built from events, and so lies outside replay."""
WHOSE = {"whose": True}
"""The `info` of the column by which erasure finds a row, unless that is its primary key."""
ERASED = {"personal": True}
"""The `info` of a text column that copies a personal field."""

metadata = MetaData(schema="log")

events = Table(
    "events",
    metadata,
    Column("position", BigInteger, Identity(), primary_key=True),
    Column("id", Uuid, nullable=False, unique=True),
    Column("type", Text, nullable=False),
    Column("time", DateTime(timezone=True), nullable=False),
    Column("actor", Uuid),
    Column("key", Uuid, nullable=False),
    Column("correlation_id", Uuid, nullable=False, index=True),
    Column("causation_id", Uuid),
    Column("data", JSONB, nullable=False),
    Index("events_by_mention", text("log.mentions(data)"), postgresql_using="gin"),
    Index("events_of_key", "key"),
    Index("events_of_actor", "actor", "time", postgresql_where=text("actor IS NOT NULL")),
    Index("import_reports", "position", postgresql_where=text("type = 'sheet.imported'")),
)

# A row for each event that a subscriber has yet to finish. Finishing deletes it.
deliveries = Table(
    "deliveries",
    metadata,
    Column("event_id", ForeignKey(events.c.id), primary_key=True),
    Column("service", Text, primary_key=True),
    Column("due_at", DateTime(timezone=True), nullable=False),
    Column("leased_until", DateTime(timezone=True)),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("owed_since", DateTime(timezone=True), nullable=False, server_default=func.now()),
    info=WORKING,
)

replies = Table(
    "replies",
    metadata,
    Column("command_id", Uuid, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("event_id", ForeignKey(events.c.id), nullable=False),
    info=WORKING,
)

dead_letters = Table(
    "dead_letters",
    metadata,
    Column("id", Uuid, primary_key=True, server_default=func.gen_random_uuid()),
    Column("parked_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("service", Text, nullable=False),
    Column("event_id", ForeignKey(events.c.id)),
    Column("unreadable", Text),  # The start of a message that was no envelope at all.
    Column("error", Text, nullable=False),
    info=WORKING,
)

# How far the replay that made this home has come. It has one row, or none.
replay = Table(
    "replay",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("last_event_id", Uuid, nullable=False),
    Column("digest", LargeBinary, nullable=False),  # Of the file's lines up to that event.
    Column("verifying", Boolean, nullable=False),
    Column("finished_at", DateTime(timezone=True)),
    info=WORKING,
)

# What a replay with --verify has found so far.
findings = Table(
    "findings",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("line", BigInteger, nullable=False, index=True),
    Column("service", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("why", Text, nullable=False),
    Column("finding", JSONB(none_as_null=True)),
    info=WORKING,
)

# The round that each erasure is in, and the services that have yet to do their share.
erasure_rounds = Table(
    "erasure_rounds",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("id", Uuid, nullable=False),
    Column("scope", Document(Scope), nullable=False),
    Column("owed", ARRAY(Text), nullable=False),
    Column("again_at", DateTime(timezone=True)),  # Of one that has finished, until its last check.
    info=WORKING,
)
