"""Users, their conversations, and what they asked."""

from sqlalchemy import Column, DateTime, Double, Index, MetaData, Table, Text, Uuid, text

from fieldnote.common.contracts.inquiries import Answer, Utterance
from fieldnote.common.contracts.research import ResearchRequest
from fieldnote.common.contracts.speech import VoiceNote
from fieldnote.common.contracts.views import Document
from fieldnote.common.runtime.tables import ERASED

metadata = MetaData(schema="gateway")

users = Table(
    "users",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("name", Text, nullable=False, info=ERASED),
    Column("role", Text, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
)

erasures = Table(
    "erasures",
    metadata,
    Column("id", Uuid, primary_key=True),  # The user's.
    Column("requested_at", DateTime(timezone=True), nullable=False),
    Column("finished_at", DateTime(timezone=True)),
)

keys = Table(
    "keys",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("id", Uuid, nullable=False),
    Column("name", Text, nullable=False),
    Column("issued_at", DateTime(timezone=True), nullable=False),
    Index("keys_by_id", "id", unique=True),
    Index("keys_of_user", "user_id"),
)

invitations = Table(
    "invitations",
    metadata,
    Column("user_id", Uuid, primary_key=True),
    Column("hash", Text, nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Column("session_id", Uuid),  # The one that it was spent on.
    Column("key_id", Uuid),
    Column("sessions_end_by", DateTime(timezone=True)),
    Index("invitations_by_hash", "hash", unique=True),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("hash", Text, nullable=False),
    Column("device", Text, nullable=False),
    Column("opened_at", DateTime(timezone=True), nullable=False),
    Column("expires_at", DateTime(timezone=True), nullable=False),
    Column("key_id", Uuid),
    Index("sessions_by_hash", "hash", unique=True),
    Index("sessions_of_user", "user_id"),
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("created_at", DateTime(timezone=True), nullable=False),
    Index("conversations_of_user", "user_id", "created_at"),
)

# An inquiry waits until it has started, then runs until it has an answer.
inquiries = Table(
    "inquiries",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("user_id", Uuid, nullable=False),
    Column("conversation_id", Uuid),
    Column("asked_at", DateTime(timezone=True), nullable=False),
    Column("utterance", Document(Utterance)),
    Column("started_at", DateTime(timezone=True)),
    Column("answer", Document(Answer)),
    Column("research", Document(ResearchRequest)),
    Index("inquiries_of_conversation", "conversation_id", "asked_at"),
    Index("inquiries_of_user", "user_id", "asked_at"),
    Index("open_inquiries", "conversation_id", postgresql_where=text("answer IS NULL")),
)

# Who may read which evidence.
citations = Table(
    "citations",
    metadata,
    Column("evidence_id", Uuid, primary_key=True),
    Column("user_id", Uuid, primary_key=True),
    Column("inquiry_id", Uuid, primary_key=True),
)

# The notices of watches that an answer has passed on.
told_news = Table("told_news", metadata, Column("notice_id", Uuid, primary_key=True))

voice_notes = Table(
    "voice_notes",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("speaker_id", Uuid, nullable=False, index=True),
    Column("plot_id", Uuid),
    Column("recorded_at", DateTime(timezone=True), nullable=False),
    Column("handled_at", DateTime(timezone=True)),
    Column("audio", Text, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("note", Document(VoiceNote), nullable=False),
)
