"""Plans what to measure of a plot and of its neighbours."""

import asyncio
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
from fieldnote.common.contracts.requests import ImageryRequest, Period, RegionName
from fieldnote.common.runtime.context import Platform
from fieldnote.router import planning
from fieldnote.router.farm.pooling import pool_of, showing_id
from fieldnote.router.farm.reports import AFTER_SPRAY, BEFORE_SPRAY, SAME_PASS, first_day_needed
from fieldnote.router.farm.tables import shown_pools

_VILLAGE_SPAN = timedelta(days=45)


@dataclass(frozen=True)
class Look:
    so_far: FarmPlanFinished
    plot: Plot
    platform: Platform

    async def plan(self) -> CropPlan | Unseen:
        if not self.plot.outline:
            return "no_outline"
        spray = self.so_far.result.treatment
        return await (self._around(spray) if spray else self._at_crop())

    async def _at_crop(self) -> CropPlan | Unseen:
        """This season and the last or, failing those, whatever there is."""
        region, today = await self._own_region(), self.platform.settings.today()
        recent = Period(first=first_day_needed(self.plot, today), last=today)
        own = await self._first_of(region, ("trend", recent), ("trend", None), ("state", None))
        if isinstance(own, PlanAbandoned):
            return why_unseen(own)
        return self._planned(region, own, await self._neighbours(own.scenes[-1].acquired))

    async def _around(self, spray: Treatment) -> CropPlan | Unseen:
        last = min(spray.applied_on + AFTER_SPRAY, self.platform.settings.today())
        around = Period(first=spray.applied_on - BEFORE_SPRAY, last=last)
        region = await self._own_region()
        own = await self._first_of(region, ("trend", around))
        return "no_scenes" if isinstance(own, PlanAbandoned) else self._planned(region, own)

    def _planned(self, region: Region, own: Plan, neighbours: Neighbours | None = None) -> CropPlan:
        turn = {name: value for name, value in self.so_far if name != "inquiry"}
        return CropPlan(
            **turn,
            plot=self.plot,
            area_ha=region.area_ha,
            own=own,
            neighbours=neighbours,
            showing_id=showing_id(self.so_far.inquiry.user_id, self.plot),
        )

    async def _shown_before(self, last: date) -> Neighbours | None:
        """Two means of one picture, with a newcomer and without, would give the newcomer away."""
        inquiry = self.so_far.inquiry
        query = select(shown_pools.c.neighbours).filter_by(
            id=showing_id(inquiry.user_id, self.plot)
        )
        async with self.platform.database.connect() as db:
            shown: Neighbours | None = await db.scalar(query)
        if inquiry.role != "farmer" or shown is None or shown.plan is None:
            return None
        return shown if abs(shown.plan.scenes[-1].acquired - last) <= SAME_PASS else None

    async def _neighbours(self, last: date) -> Neighbours | None:
        if shown := await self._shown_before(last):
            return shown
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
        command = AddOutline(name=name, geometry=outline, plot_id=self.plot.id)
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
