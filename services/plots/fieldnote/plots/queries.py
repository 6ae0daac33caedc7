"""Reading the register and the record back."""

from datetime import datetime
from typing import TypeVar
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.plots import (
    Farmer,
    Plot,
    PlotNote,
    Purchase,
    Treatment,
    Viewer,
    Village,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.plots.tables import (
    changes,
    farmers,
    notes,
    plots,
    postings,
    purchases,
    treatments,
    villages,
)
from fieldnote.plots.villages import name_key

ValueT = TypeVar("ValueT")

_VILLAGES: Select[Village] = select(villages.c.village)
_FARMERS: Select[Farmer] = select(farmers.c.farmer)
_PLOTS: Select[Plot] = select(plots.c.plot)


async def village_named(db: AsyncConnection, name: str) -> Village | None:
    """By its name or an alias."""
    return await db.scalar(_VILLAGES.where(villages.c.names.contains([name_key(name)])))


async def villages_allowed(db: AsyncConnection, viewer: Viewer) -> list[UUID] | None:
    """None unless they are staff whom an admin has limited."""
    posting = select(postings.c.village_ids).filter_by(user_id=viewer.user_id)
    return await db.scalar(posting) if viewer.role == "staff" else None


async def load_village(db: AsyncConnection, village_id: UUID) -> Village:
    return await _load(db, _VILLAGES, "village", village_id)


async def load_farmer(db: AsyncConnection, farmer_id: UUID) -> Farmer:
    return await _load(db, _FARMERS, "farmer", farmer_id)


async def load_plot(db: AsyncConnection, plot_id: UUID) -> Plot:
    return await _load(db, _PLOTS, "plot", plot_id)


async def load_treatment(db: AsyncConnection, plot_id: UUID, treatment_id: UUID) -> Treatment:
    return await _load(db, treatments_of(plot_id), "treatment", treatment_id)


async def load_note(db: AsyncConnection, plot_id: UUID, note_id: UUID) -> PlotNote:
    of_plot: Select[PlotNote] = select(notes.c.note).filter_by(plot_id=plot_id)
    return await _load(db, of_plot, "note", note_id)


async def reported_since(db: AsyncConnection, treatment: Treatment, time: datetime) -> bool:
    """By when each outcome was given, and not by when it arrived."""
    later = select(changes).filter_by(plot_id=treatment.plot_id).where(changes.c.at > time)
    its_own = later.where(changes.c.change["treatment"]["id"].astext == str(treatment.id))
    return any(
        row.change.kind == "outcome_reported" and (row.change.made_at or row.at) > time
        for row in await db.execute(its_own)
    )


async def load_purchase(db: AsyncConnection, plot_id: UUID, purchase_id: UUID) -> Purchase:
    return await _load(db, purchases_of(plot_id), "purchase", purchase_id)


def purchases_of(plot_id: UUID) -> Select[Purchase]:
    return select(purchases.c.purchase).filter_by(plot_id=plot_id).order_by(purchases.c.recorded_at)


def treatments_of(plot_id: UUID) -> Select[Treatment]:
    return select(treatments.c.treatment).filter_by(plot_id=plot_id, withdrawn=False)


async def _load(db: AsyncConnection, among: Select[ValueT], what: str, key: UUID) -> ValueT:
    value = await db.scalar(among.filter_by(id=key))
    if value is None:
        raise Refusal(f"There is no {what} {key}.", "not_found")
    return value
