"""Plans what to measure of a plot and of its neighbours."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.crops import Unseen
from fieldnote.common.contracts.farm_talk import CropPlan, FarmPlanFinished, Neighbours
from fieldnote.common.contracts.inquiries import MeasurementRefused, Plan, PlanAbandoned
from fieldnote.common.contracts.places import AddOutline
from fieldnote.common.contracts.plot_views import plots
from fieldnote.common.contracts.plots import Plot, Treatment
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, Period, RegionName
from fieldnote.common.runtime.context import Platform
from fieldnote.router import planning
from fieldnote.router.farm.pooling import pool_of
from fieldnote.router.farm.reports import AFTER_SPRAY, BEFORE_SPRAY, first_day_needed

_PATIENCE_S = 5
"""For scenes to be found around a spray. The record has been made, and its reply is waiting."""
_VILLAGE_SPAN = timedelta(days=45)


@dataclass(frozen=True)
class Look:
    so_far: FarmPlanFinished
    plot: Plot
    platform: Platform

    async def at_crop(self) -> CropPlan | Unseen:
        """This season and the last or, failing those, whatever there is."""
        if not self.plot.outline:
            return "no_outline"
        region, today = await self._own_region(), self.platform.settings.today()
        recent = Period(first=first_day_needed(self.plot, today), last=today)
        own = await self._first_of(region, ("trend", recent), ("trend", None), ("state", None))
        if isinstance(own, PlanAbandoned):
            return why_unseen(own)
        return self._planned(region, own, await self._neighbours(own.scenes[-1].acquired))

    async def after(self, spray: Treatment) -> CropPlan | Unseen | None:
        """None: imagery is slow or away, and the reply goes without it."""
        if not self.plot.outline:
            return None
        last = min(spray.applied_on + AFTER_SPRAY, self.platform.settings.today())
        around = Period(first=spray.applied_on - BEFORE_SPRAY, last=last)
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_PATIENCE_S):
                region = await self._own_region()
                own = await self._first_of(region, ("trend", around))
            return "no_scenes" if isinstance(own, PlanAbandoned) else self._planned(region, own)
        return None

    def _planned(self, region: Region, own: Plan, neighbours: Neighbours | None = None) -> CropPlan:
        turn = {name: value for name, value in self.so_far if name != "inquiry"}
        return CropPlan(
            **turn, plot=self.plot, area_ha=region.area_ha, own=own, neighbours=neighbours
        )

    async def _neighbours(self, last: date) -> Neighbours | None:
        outlined = select(plots.c.plot).filter_by(village_id=self.plot.village_id)
        async with self.platform.database.connect() as db:
            village = list(await db.scalars(outlined.where(plots.c.plot["outline"].astext != "")))
        pool = await asyncio.to_thread(pool_of, self.plot, village)
        if pool is None:
            return None
        region = await self._region("Neighbouring plots", pool.outline)
        lately = Period(first=last - _VILLAGE_SPAN, last=last)
        plan = await self._first_of(region, ("trend", lately), ("state", lately))
        return Neighbours(
            plan=plan if isinstance(plan, Plan) else None,
            owners=pool.owners,
            largest_ha=pool.largest_share * region.area_ha,
            same_crop=pool.same_crop,
        )

    async def _own_region(self) -> Region:
        return await self._region(self.plot.name, self.plot.outline)

    async def _region(self, name: str, outline: str) -> Region:
        command = AddOutline(name=name, geometry=outline)
        return (await self.platform.bus.send(command, self.so_far.inquiry.user_id)).region

    async def _first_of(
        self, region: Region, *choices: tuple[str, Period | None]
    ) -> Plan | PlanAbandoned:
        """Each choice is an analysis, and the days from which its scenes may come."""
        for analysis, period in choices:
            request = ImageryRequest(
                analysis=analysis,
                target="vegetation",
                region=RegionName(id=region.id, name=region.name),
                start=period if analysis == "trend" else None,
                end=period,
            )
            plan = await planning.plan(self.so_far.inquiry, request, self.platform)
            if isinstance(plan, Plan):
                break
        return plan


async def instead_of(
    failed: Plan, refused: MeasurementRefused, platform: Platform
) -> Plan | PlanAbandoned:
    """Where cloud leaves no series, one clear view may be left."""
    if failed.request.analysis != "trend":
        return await planning.plan_again(failed, refused, platform)
    state = failed.request.model_copy(update={"analysis": "state", "start": None})
    return await planning.plan(refused.inquiry, state, platform)


def why_unseen(abandoned: PlanAbandoned) -> Unseen:
    if abandoned.obstacle is None:
        return "no_scenes"
    kind = abandoned.obstacle.kind
    return "cloud" if kind == "cloud" else "too_small" if kind == "resolution" else "unusable"
