"""Timers, schedules, watches, and the notices that have been raised."""

from sqlalchemy import Boolean, Column, Date, DateTime, Index, Integer, MetaData, Table, Text, Uuid

from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.push import Subscription
from fieldnote.common.contracts.schedules import Schedule
from fieldnote.common.contracts.views import Document
from fieldnote.common.contracts.watches import Watch, WatchState
from fieldnote.common.runtime.tables import WHOSE, WORKING

metadata = MetaData(schema="scheduler")

timers = Table(
    "timers",
    metadata,
    Column("plot_id", Uuid, primary_key=True),
    Column("day", Date, nullable=False),
    Index("timers_by_day", "day"),
)

notices = Table(
    "notices",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("subject_id", Uuid, nullable=False, info=WHOSE),
    Column("user_id", Uuid, nullable=False),
    Column("raised_at", DateTime(timezone=True), nullable=False),
    Column("notice", Document(Notice), nullable=False),
    Index("notices_of_subject", "subject_id", "raised_at"),
    Index("notices_of_user", "user_id", "raised_at"),
)

schedules = Table(
    "schedules",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("due_at", DateTime(timezone=True), nullable=False),
    Column("last_run_id", Uuid),
    Column("schedule", Document(Schedule), nullable=False),
    Index("schedules_by_time", "due_at"),
    Index("schedules_of_user", "user_id", "added_at"),
)

told_beliefs = Table(
    "told_beliefs",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("about", Document(BeliefKey), primary_key=True),
    Column("direction", Text, nullable=False),
    Column("told_at", DateTime(timezone=True), nullable=False),
)

watches = Table(
    "watches",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("due_at", DateTime(timezone=True), nullable=False),  # The next search of the catalogue.
    Column("woken", Boolean, nullable=False),
    Column("checking_since", DateTime(timezone=True)),
    Column("checked_at", DateTime(timezone=True)),
    Column("trouble", Text, nullable=False),
    Column("watch", Document(Watch), nullable=False),
    Column("state", Document(WatchState), nullable=False),
    Index("watches_of_user", "user_id", "added_at"),
)

# These two hold secrets, so no event builds them. After a replay, the app subscribes again.
push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("credential_id", Uuid, nullable=False),  # The session or key with which it ends.
    Column("added_at", DateTime(timezone=True), nullable=False),
    Column("subscription", Document(Subscription), nullable=False),
    Index("push_subscriptions_of_user", "user_id"),
    info=WORKING,
)

push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("pem", Text, nullable=False),
    info=WORKING,
)
