"""Takes an erased farmer off the register. What their sprays taught the village stays."""

from datetime import datetime

from sqlalchemy import Executable, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.erasure import FarmerRemoved, PlotRetired, RemoveFarmer
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plots import Plot, Season
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import Catalogue, load_catalogue
from fieldnote.plots import tables

part: Service[None] = Service("plots")


@part.handles(RemoveFarmer)
async def remove_farmer(
    command: RemoveFarmer, db: AsyncConnection, settings: Settings
) -> list[Event]:
    user_id = command.user_id
    owned = list(await db.scalars(select(tables.plots.c.plot).filter_by(owner_id=user_id)))
    enrolled = select(tables.farmers.c.id).filter_by(id=user_id)
    posted = select(tables.postings.c.user_id).filter_by(user_id=user_id)
    if not owned and not await db.scalar(enrolled.union(posted)):
        raise Refusal(f"The register has nothing of {user_id}.", "not_found")
    catalogue = load_catalogue(settings.catalogue)
    retired = (PlotRetired(plot_id=plot.id, plot=anonymous(plot, catalogue)) for plot in owned)
    return [FarmerRemoved(user_id=user_id), *retired]


def anonymous(plot: Plot, catalogue: Catalogue) -> Plot:
    """A crop that the catalogue does not know is in the farmer's own words."""
    seasons = tuple(
        season if _is_known(season, catalogue) else season.model_copy(update={"crop": ""})
        for season in plot.seasons
    )
    ids = plot.model_dump(include={"id", "village_id", "owner_id"})
    return Plot(**ids, name="", seasons=seasons)


def _is_known(season: Season, catalogue: Catalogue) -> bool:
    return catalogue.crops.identify(season.crop) == season.crop


@part.applies(FarmerRemoved)
def _(event: FarmerRemoved, time: datetime) -> list[Executable]:
    return [
        delete(tables.farmers).filter_by(id=event.user_id),
        delete(tables.postings).filter_by(user_id=event.user_id),
    ]


@part.applies(PlotRetired)
def _(event: PlotRetired, time: datetime) -> list[Executable]:
    plot, spray = event.plot, tables.treatments.c
    teaches = (
        ~spray.withdrawn
        & func.coalesce(spray.outcome, "").in_(("worked", "failed"))
        & (func.cardinality(spray.actives) > 0)
        & (func.cardinality(spray.pests) > 0)
    )
    private = (tables.purchases, tables.notes, tables.advice_answers, tables.changes)
    ids = plot.model_dump(include={"id", "village_id", "owner_id"})
    return [
        delete(tables.plots).filter_by(id=plot.id),
        upsert(tables.former_plots, **ids, plot=plot),
        delete(tables.treatments).filter_by(plot_id=plot.id).where(~teaches),
        *(delete(table).filter_by(plot_id=plot.id) for table in private),
    ]
