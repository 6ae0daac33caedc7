"""The view of users' feeds."""

from sqlalchemy import Column, DateTime, Table, Text, Uuid

from fieldnote.common.contracts.views import published

feeds = Table(
    "published_feeds",
    published,
    Column("id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("url", Text),
    Column("title", Text),
    schema="analyst",
)
