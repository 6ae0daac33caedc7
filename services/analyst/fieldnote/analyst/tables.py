"""The analyst's schema. Each part declares its own tables in it."""

from sqlalchemy import MetaData

metadata = MetaData(schema="analyst")
