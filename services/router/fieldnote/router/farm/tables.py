"""Turns about a plot that wait for imagery, and what they found."""

from sqlalchemy import Column, Table, Uuid

from fieldnote.common.contracts.crops import CropReport
from fieldnote.common.contracts.farm_talk import CropPlan, Neighbours
from fieldnote.common.contracts.views import Document
from fieldnote.router.tables import metadata

crop_plans = Table(
    "crop_plans",
    metadata,
    Column("inquiry_id", Uuid, primary_key=True),
    Column("plan", Document(CropPlan), nullable=False),
)

shown_pools = Table(
    "shown_pools",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("neighbours", Document(Neighbours), nullable=False),
)
"""The latest with which each user's crop was compared, under its `showing_id`."""

crop_reports = Table(
    "crop_reports",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("evidence", Document(CropReport), nullable=False),
)
