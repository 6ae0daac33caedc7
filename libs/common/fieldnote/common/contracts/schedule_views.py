"""The view through which other services read recurring research."""

from sqlalchemy import Column, DateTime, Table, Uuid

from fieldnote.common.contracts.schedules import Schedule
from fieldnote.common.contracts.views import Document, published

schedules = Table(
    "published_schedules",
    published,
    Column("id", Uuid),
    Column("user_id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("due_at", DateTime(timezone=True)),
    Column("last_run_id", Uuid),
    Column("schedule", Document(Schedule)),
    schema="scheduler",
)
