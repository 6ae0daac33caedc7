"""The views through which a service may read another's tables."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    DateTime,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    Uuid,
    select,
)
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.engine import Dialect
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.messages import Value
from fieldnote.common.contracts.models import ModelCard


class Document(TypeDecorator[Any]):
    """A column that stores a contract value as JSON, and reads it back as that value."""

    impl = JSONB(none_as_null=True)
    cache_ok = True

    def __init__(self, model: type[Value]) -> None:
        super().__init__()
        self.model = model

    def process_bind_param(self, value: Value | None, dialect: Dialect) -> Any:
        return None if value is None else value.model_dump(mode="json")

    def process_result_value(self, value: Any, dialect: Dialect) -> Value | None:
        return None if value is None else self.model.model_validate(value)


published = MetaData()

# Removed scenes and regions are left out.
scenes = Table(
    "published_scenes",
    published,
    Column("id", Uuid),
    Column("acquired", Date),
    Column("added_at", DateTime(timezone=True)),
    Column("scene", Document(Scene)),
    schema="imagery",
)

regions = Table(
    "published_regions",
    published,
    Column("id", Uuid),
    Column("name", Text),
    Column("added_at", DateTime(timezone=True)),
    Column("region", Document(Region)),
    Column("listed", Boolean),
    Column("parent_id", Uuid),
    schema="imagery",
)

evidence = Table(
    "published_evidence",
    published,
    Column("id", Uuid),
    Column("evidence", Document(Evidence)),
    schema="imagery",
)

# Users' own models, less those removed or replaced.
models = Table(
    "published_models",
    published,
    Column("id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("card", Document(ModelCard)),
    schema="inference",
)

# Turns and analyses that have ended.
answers = Table(
    "published_answers",
    published,
    Column("inquiry_id", Uuid),
    Column("conversation_id", Uuid),
    Column("asked_at", DateTime(timezone=True)),
    Column("answer", Document(Answer)),
    Column("user_id", Uuid),
    schema="gateway",
)

# The keys and sessions that still let someone in.
credentials = Table("published_credentials", published, Column("id", Uuid), schema="gateway")


async def load_evidence(db: AsyncConnection, ids: Sequence[UUID]) -> list[Evidence]:
    """Those that exist, in the order asked for."""
    if not ids:
        return []
    rows = await db.scalars(select(evidence.c.evidence).where(evidence.c.id.in_(ids)))
    return sorted(rows, key=lambda found: ids.index(found.id))


async def load_added_models(db: AsyncConnection) -> list[ModelCard]:
    """The last added comes first."""
    return list(await db.scalars(select(models.c.card).order_by(models.c.added_at.desc())))
