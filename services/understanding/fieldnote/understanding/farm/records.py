"""Loads what a turn about a plot needs to know, and only what its user may see."""

from collections.abc import Collection
from datetime import date
from uuid import UUID

from sqlalchemy import Date, exists, func, select, true, type_coerce
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.farm_focus import FarmFocus
from fieldnote.common.contracts.notices import FollowUp, Notice
from fieldnote.common.contracts.plot_views import (
    farmers,
    follow_ups,
    notices,
    on_plots,
    plots,
    treatments,
    villages,
    visible_to,
)
from fieldnote.common.contracts.plots import Treatment, Viewer
from fieldnote.understanding.farm.roster import Holding
from fieldnote.understanding.tables import farm_focuses, told_notices

_MOST_SPRAYS = 200
"""Of each plot. Older ones are reached through the API."""
_MOST_FOLLOW_UPS = 50
_MOST_ALERTS = 3

_PLOT = type_coerce(plots.c.plot, JSONB)
_FARMER = type_coerce(farmers.c.farmer, JSONB)
_VILLAGE = type_coerce(villages.c.village, JSONB)


async def load_focus(db: AsyncConnection, conversation_id: UUID) -> FarmFocus:
    query = select(farm_focuses.c.focus).filter_by(conversation_id=conversation_id)
    return await db.scalar(query) or FarmFocus()


async def sees_plots(db: AsyncConnection, viewer: Viewer) -> bool:
    return await db.scalar(select(plots.c.id).where(visible_to(viewer)).limit(1)) is not None


async def owns_plot(db: AsyncConnection, user_id: UUID) -> bool:
    return await sees_plots(db, Viewer(user_id=user_id, role="farmer"))


async def load_holdings(db: AsyncConnection, viewer: Viewer) -> list[Holding]:
    """An officer sees thousands, so no outline or past season is read."""
    season = _PLOT["seasons"][-1]
    rows = await db.execute(
        select(
            plots.c.id,
            _PLOT["name"].astext,
            _VILLAGE["name"].astext,
            season["crop"].astext,
            func.coalesce(_FARMER["name"].astext, ""),
            plots.c.owner_id == viewer.user_id,
            season["sown_on"].astext.cast(Date),
        )
        .join_from(plots, villages, villages.c.id == plots.c.village_id)
        .outerjoin(farmers, farmers.c.id == plots.c.owner_id)
        .where(visible_to(viewer))
        .order_by(plots.c.added_at, plots.c.id)
    )
    return [Holding(*row) for row in rows]


async def load_outlines(db: AsyncConnection, plot_ids: Collection[UUID]) -> dict[UUID, str]:
    """Of those that have one."""
    outline = _PLOT["outline"].astext
    rows = await db.execute(
        select(plots.c.id, outline).where(plots.c.id.in_(plot_ids), outline != "")
    )
    return dict(rows.all())


async def load_enrolment(db: AsyncConnection, user_id: UUID) -> tuple[Language | None, str]:
    """A farmer's language and village, if an officer has enrolled them."""
    query = select(_FARMER["language"].astext, _VILLAGE["name"].astext).join_from(
        farmers, villages, villages.c.id == farmers.c.village_id
    )
    row = (await db.execute(query.where(farmers.c.id == user_id))).first()
    return (row[0], row[1]) if row else (None, "")


async def load_sprays(db: AsyncConnection, plot_ids: Collection[UUID]) -> list[Treatment]:
    newest = (treatments.c.recorded_at.desc(), treatments.c.applied_on.desc())
    of_plot = select(treatments.c.treatment).where(treatments.c.plot_id == plots.c.id)
    latest = of_plot.order_by(*newest).limit(_MOST_SPRAYS).lateral()
    query = select(latest.c.treatment).join_from(plots, latest, true())
    return list(await db.scalars(query.where(plots.c.id.in_(plot_ids))))


async def load_due(
    db: AsyncConnection, viewer: Viewer, today: date, *, everyones: bool = False
) -> list[FollowUp]:
    whose = visible_to(viewer) if everyones else plots.c.owner_id == viewer.user_id
    rows = await db.execute(
        select(follow_ups)
        .where(on_plots(follow_ups, whose), follow_ups.c.due_on <= today)
        .order_by(follow_ups.c.due_on.desc(), follow_ups.c.id)
        .limit(_MOST_FOLLOW_UPS)
    )
    return [FollowUp.model_validate(row) for row in rows.mappings()]


async def load_alerts(db: AsyncConnection, user_id: UUID) -> list[Notice]:
    alert = type_coerce(notices.c.notice, JSONB)["alert"].astext
    untold = ~exists().where(told_notices.c.notice_id == notices.c.id)
    query = select(notices.c.notice).filter_by(user_id=user_id).where(alert.is_not(None), untold)
    return list(await db.scalars(query.order_by(notices.c.raised_at.desc()).limit(_MOST_ALERTS)))
