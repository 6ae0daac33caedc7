"""What a crop fetches near a plot, and what the analyst believes. Never a recommendation."""

from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts.beliefs import Belief, ListBeliefs
from fieldnote.common.contracts.farm_talk import FarmRequest, FarmResult
from fieldnote.common.contracts.plot_views import farmers, villages
from fieldnote.common.contracts.plots import Plot, Village
from fieldnote.common.contracts.price_boards import KeepPriceBoard
from fieldnote.common.contracts.prices import KeepTrackRecord
from fieldnote.common.runtime.context import Platform


async def look_up_prices(
    request: FarmRequest, plot: Plot | None, user_id: UUID, platform: Platform
) -> FarmResult:
    village = await _village(plot, user_id, platform)
    asked = KeepPriceBoard(
        crop=request.crop,
        location=(plot and plot.location) or (village and village.location) or None,
        village_names=(village.name, *village.aliases) if village else (),
        mandi=request.place,
    )
    board = (await platform.bus.send(asked, user_id)).board
    topic = f"{request.crop} prices"
    belief = await _belief(topic, platform)
    kept = await platform.bus.send(KeepTrackRecord(topic=topic), user_id) if belief else None
    return FarmResult(cross_id=board.id, belief=belief, track_record=kept and kept.record)


async def _village(plot: Plot | None, user_id: UUID, platform: Platform) -> Village | None:
    enrolled_in = select(farmers.c.village_id).filter_by(id=user_id).scalar_subquery()
    query = select(villages.c.village).filter_by(id=plot.village_id if plot else enrolled_in)
    async with platform.database.connect() as db:
        village: Village | None = await db.scalar(query)
    return village


async def _belief(topic: str, platform: Platform) -> Belief | None:
    """The one that pools all places comes first. The answer names the place of any other."""
    held = (await platform.bus.ask(ListBeliefs(topic=topic))).items
    return next((one for one in held if one.about.measure == "price" and one.source_ids), None)
