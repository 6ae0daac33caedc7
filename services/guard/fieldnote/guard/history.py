"""Reads the ledger, through the views that plots publishes."""

from collections.abc import Iterable
from datetime import date
from uuid import UUID

from sqlalchemy import ColumnElement, Date, bindparam, case, cast, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.plot_views import land, plots, treatments, villages
from fieldnote.common.contracts.plots import Plot, Point
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.guard.aims import Aim, with_vectors
from fieldnote.guard.record import YEAR, Sprays

# Statements are built once: building one takes longer than Postgres takes to run it.
_PLOT = (
    select(plots.c.plot, villages.c.village)
    .join_from(plots, villages, villages.c.id == plots.c.village_id)
    .where(plots.c.id == bindparam("plot_id"))
)

_seasons = land.c.plot["seasons"]
_sown_on = case(
    (func.jsonb_array_length(_seasons) == 1, date.min),
    else_=cast(_seasons[-1]["sown_on"].astext, Date),
)
_land = (
    select(
        land.c.id,
        land.c.owner_id,
        land.c.id.is_not_distinct_from(bindparam("plot_id")).label("here"),
        case((_seasons[-1]["crop"].astext == bindparam("crop"), _sown_on)).label("crop_since"),
    )
    .where(land.c.village_id == bindparam("village_id"))
    .cte("land")
    .prefix_with("MATERIALIZED")
)


def _said(part: str, if_unknown: ColumnElement[bool]) -> ColumnElement[str]:
    return case((if_unknown, treatments.c.treatment[part]["said"].astext), else_="")


_pest_is_unknown = func.cardinality(treatments.c.pests) == 0
_alike = (
    _land.c.here,
    (treatments.c.applied_on >= _land.c.crop_since).is_(True).label("on_this_crop"),
    treatments.c.actives,
    _said("product", treatments.c.unknown_product).label("unknown_product_said"),
    treatments.c.pests,
    _said("target", _pest_is_unknown).label("unknown_pest_said"),
    treatments.c.outcome,
    treatments.c.cause,
)
_RECENT_NEARBY = (treatments.c.applied_on >= bindparam("since")) & treatments.c.cause.is_(None)
_LOTS = (
    select(
        *_alike,
        func.array_agg(treatments.c.applied_on),
        func.array_agg(case((_land.c.here, treatments.c.id), else_=_land.c.owner_id)),
    )
    .join_from(_land, treatments, treatments.c.plot_id == _land.c.id)
    .group_by(*_alike)
)
_HISTORY = _LOTS.where(
    treatments.c.pests.overlap(bindparam("pests"))
    | (_pest_is_unknown & (_land.c.here | bindparam("unknown"))),
    _land.c.here | (_RECENT_NEARBY & treatments.c.outcome.in_(("failed", "worked"))),
)
_FAILURES = _LOTS.where(_RECENT_NEARBY, treatments.c.outcome == "failed")


async def load_plot(db: AsyncConnection, plot_id: UUID) -> tuple[Plot, Point | None]:
    """A plot, and where its village is."""
    row = (await db.execute(_PLOT, {"plot_id": plot_id})).first()
    if row is None:
        raise Refusal(f"There is no plot {plot_id}.", "not_found")
    return row.plot, row.village.location


async def load_history(
    db: AsyncConnection, plot: Plot, aims: Iterable[Aim], today: date
) -> list[Sprays]:
    """All of the plot's sprays against these pests, and the last year's outcomes in its village."""
    wanted = with_vectors(tuple(aims))
    question = {
        "plot_id": plot.id,
        "village_id": plot.village_id,
        "crop": plot.seasons[-1].crop,
        "since": today - YEAR,
        "pests": sorted({name for aim in wanted for name in aim.same | aim.related}),
        "unknown": not all(aim.pest for aim in wanted),
    }
    return _lots(await db.execute(_HISTORY, question))


async def load_village_failures(db: AsyncConnection, village_id: UUID, today: date) -> list[Sprays]:
    question = {"plot_id": None, "village_id": village_id, "crop": None, "since": today - YEAR}
    return _lots(await db.execute(_FAILURES, question))


async def load_failed_pests(db: AsyncConnection, plot: Plot) -> list[str]:
    """Those against which anything has ever failed in the plot's village."""
    pests = (
        select(func.unnest(treatments.c.pests))
        .join_from(treatments, land, land.c.id == treatments.c.plot_id)
        .where(land.c.village_id == plot.village_id, treatments.c.outcome == "failed")
    )
    return sorted(await db.scalars(pests.distinct()))


def _lots(rows: Iterable[Iterable[object]]) -> list[Sprays]:
    lots = map(Sprays._make, rows)
    return [lot._replace(actives=tuple(lot.actives), pests=tuple(lot.pests)) for lot in lots]
