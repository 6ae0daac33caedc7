"""Handlers of villages, farmers, postings and plots. Each holds the register's lock."""

from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plots import Plot, Viewer, Village
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.register import (
    AddPlot,
    AddVillage,
    CorrectFarmer,
    CorrectPlot,
    CorrectVillage,
    EnrolFarmer,
    FarmerChanged,
    FarmerEnrolled,
    MergeVillages,
    PlotAdded,
    PlotChanged,
    PlotRemoved,
    PostStaff,
    RemovePlot,
    SetSeason,
    StaffPosted,
    VillageAdded,
    VillageChanged,
)
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.plots import land, tables, villages
from fieldnote.plots.geometry import check_degrees
from fieldnote.plots.queries import (
    load_farmer,
    load_plot,
    load_village,
    purchases_of,
    treatments_of,
    village_named,
    villages_allowed,
)


async def add_village(command: AddVillage, db: AsyncConnection, _: Settings) -> list[Event]:
    village = villages.new_village(command.name, command.aliases, command.location)
    await _check_allowed(db, command.by, village)
    await _check_village(db, village)
    return [VillageAdded(village=village)]


async def correct_village(command: CorrectVillage, db: AsyncConnection, _: Settings) -> list[Event]:
    old = await load_village(db, command.village_id)
    # Diaries go on using a former name, so it stays unless the aliases are given anew.
    aliases = command.aliases if command.replaces_aliases else (*old.aliases, old.name)
    village = villages.renamed(old, command.name or old.name, aliases)
    village = village.model_copy(update={"location": command.location or old.location})
    await _check_village(db, village)
    return [VillageChanged(village=village)]


async def merge_villages(command: MergeVillages, db: AsyncConnection, _: Settings) -> list[Event]:
    old, into = await load_village(db, command.village_id), await load_village(db, command.into_id)
    posted = select(tables.postings).where(tables.postings.c.village_ids.contains([old.id]))
    postings = [StaffPosted(limited=True, **row._asdict()) for row in await db.execute(posted)]
    return villages.merge(old, into, postings)


async def post_staff(command: PostStaff, db: AsyncConnection, _: Settings) -> list[Event]:
    ids = tuple(dict.fromkeys(command.village_ids))
    found = await db.scalars(select(tables.villages.c.id).where(tables.villages.c.id.in_(ids)))
    if missing := set(ids) - set(found):
        raise Refusal(f"There is no village {min(missing)}.")
    return [StaffPosted(user_id=command.user_id, limited=command.limited, village_ids=ids)]


async def enrol_farmer(command: EnrolFarmer, db: AsyncConnection, _: Settings) -> list[Event]:
    village, added = await village_for(db, command.by, command.village)
    farmer = villages.new_farmer(command.name, village.id, command.phone, command.language)
    return [FarmerEnrolled(farmer=farmer), *added]


async def correct_farmer(command: CorrectFarmer, db: AsyncConnection, _: Settings) -> list[Event]:
    old = await load_farmer(db, command.farmer_id)
    village, added = await _moved_to(db, command.by, command.village, old.village_id)
    phone = old.phone if command.phone is None else command.phone
    language = command.language or old.language
    farmer = villages.new_farmer(
        command.name or old.name, village.id, phone, language, farmer_id=old.id
    )
    return [FarmerChanged(farmer=farmer), *added]


async def add_plot(command: AddPlot, db: AsyncConnection, settings: Settings) -> list[Event]:
    village, added = await village_for(db, command.by, command.village)
    catalogue = load_catalogue(settings.catalogue)
    season = land.new_season(catalogue, command.crop, command.sown_on, command.harvest_on)
    plot = land.new_plot(
        command.name, village.id, command.owner_id, season, command.area_acres, command.geometry
    )
    return [PlotAdded(plot_id=plot.id, plot=plot), *added, *_locating(village, plot)]


async def correct_plot(
    command: CorrectPlot, db: AsyncConnection, settings: Settings
) -> list[Event]:
    old = await load_plot(db, command.plot_id)
    village, added = await _moved_to(db, command.by, command.village, old.village_id)
    plot = land.corrected(load_catalogue(settings.catalogue), old, village.id, command)
    return [PlotChanged(plot_id=plot.id, plot=plot), *added, *_locating(village, plot)]


async def remove_plot(command: RemovePlot, db: AsyncConnection, _: Settings) -> list[Event]:
    plot = await load_plot(db, command.plot_id)
    if await db.scalar(treatments_of(plot.id).limit(1)):
        raise Refusal("A plot with treatments cannot be removed. Withdraw them first.", "conflict")
    if await db.scalar(purchases_of(plot.id).limit(1)):
        raise Refusal("A plot with purchases cannot be removed. Withdraw them first.", "conflict")
    return [PlotRemoved(plot_id=plot.id)]


async def set_season(command: SetSeason, db: AsyncConnection, settings: Settings) -> list[Event]:
    plot = await load_plot(db, command.plot_id)
    dates = command.sown_on, command.harvest_on
    if command.crop:
        season = land.new_season(load_catalogue(settings.catalogue), command.crop, *dates)
        plot = land.with_season(plot, season, settings.today())
    elif any(dates):
        plot = land.with_dates(plot, *dates)
    else:
        raise Refusal("Give the season's crop, sowing date or harvest date.")
    return [PlotChanged(plot_id=plot.id, plot=plot)]


async def village_for(db: AsyncConnection, by: Viewer, name: str) -> tuple[Village, list[Event]]:
    """The village of that name, with the event that adds it if there was none."""
    known = await village_named(db, name)
    village = known or villages.new_village(name)
    await _check_allowed(db, by, village)
    return village, [] if known else [VillageAdded(village=village)]


async def _moved_to(
    db: AsyncConnection, by: Viewer, name: str, current_id: UUID
) -> tuple[Village, list[Event]]:
    return await village_for(db, by, name) if name else (await load_village(db, current_id), [])


async def _check_allowed(db: AsyncConnection, by: Viewer, village: Village) -> None:
    allowed = await villages_allowed(db, by)
    if allowed is not None and village.id not in allowed:
        raise Refusal("That is not one of your villages. An admin can add it.", "forbidden")


async def _check_village(db: AsyncConnection, village: Village) -> None:
    if village.location:
        check_degrees(village.location.longitude, village.location.latitude)
    for name in (village.name, *village.aliases):
        other = await village_named(db, name)
        if other and other.id != village.id:
            raise Refusal(f"“{name}” already names a village. Use it, or merge them.", "conflict")


def _locating(village: Village, plot: Plot) -> list[Event]:
    located = villages.located_by(village, plot)
    return [] if located == village else [VillageChanged(village=located)]
