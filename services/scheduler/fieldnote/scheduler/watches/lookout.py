"""What a watch asks of the other services: scenes, and measurements in its owner's name."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from uuid import uuid4

from sqlalchemy import select

from fieldnote.common.contracts import views
from fieldnote.common.contracts.finding import FindScenes, ScenesFound
from fieldnote.common.contracts.inquiries import Answer, Inquiry, RequestAnalysis
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import ImageryRequest, Period
from fieldnote.common.contracts.watches import Glimpse, ListGlimpses, ScenePair, Watch
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.scheduler.watches.baselines import a_year_before
from fieldnote.scheduler.watches.judging import Measured

_FIRST_DAY = date(2015, 1, 1)
_RECHECK_SECONDS = 1


@dataclass(frozen=True)
class Lookout:
    watch: Watch
    platform: Platform

    async def glimpses(self) -> list[Glimpse]:
        """Oldest first, and of one day the clearest first."""
        found = await self.platform.bus.ask(ListGlimpses(request=self.watch.request))
        return sorted(found.items, key=lambda glimpse: (glimpse.day, -glimpse.clear))

    async def fetch_after(self, day: date, most: int, held: Sequence[Glimpse] = ()) -> ScenesFound:
        last = self.platform.settings.today() + timedelta(days=1)
        first = min(max(day + timedelta(days=1), _FIRST_DAY), last)
        days = tuple(glimpse.day for glimpse in held if glimpse.day > day)
        return await self._fetch(Period(first=first, last=last), most=most, held=days, fresh=True)

    async def fetch_baseline(self, day: date) -> bool:
        """Whether the catalogue had one."""
        period = a_year_before(day)
        middle = period.first + (period.last - period.first) / 2
        return bool((await self._fetch(period, near=middle)).scene_ids)

    async def measure(self, *scenes: Glimpse) -> Measured | None:
        """None if too little of the region shows."""
        return await self._run(self._pinned(*scenes))

    async def overlap(self, one: ScenePair, other: ScenePair) -> Measured | None:
        sides = tuple(self._pinned(pair.before, pair.after) for pair in (one, other))
        asked = self.watch.request
        return await self._run(asked.model_copy(update={"analysis": "compare", "sides": sides}))

    def _pinned(self, *scenes: Glimpse) -> ImageryRequest:
        scene_ids = tuple(scene.scene_id for scene in scenes)
        return self.watch.request.model_copy(update={"scene_ids": scene_ids})

    async def _fetch(self, period: Period, **terms: Any) -> ScenesFound:
        search = FindScenes(
            region_id=self.watch.region.id,
            period=period,
            bands=analysis_of("change", self.watch.request.target).bands,
            **terms,
        )
        return await self.platform.bus.send(search, self.watch.user_id)

    async def _run(self, request: ImageryRequest) -> Measured | None:
        """As an analysis of the owner's, which lets them read its evidence."""
        answer = await self._answer(Inquiry(id=uuid4(), user_id=self.watch.user_id), request)
        if answer.status == "no_imagery":
            return None
        if answer.status != "answered":
            raise Refusal(answer.text, "failed")
        async with self.platform.database.connect() as db:
            [evidence] = await views.load_evidence(db, answer.evidence_ids[:1])
        return Measured(evidence.measures, (evidence.id,))

    async def _answer(self, inquiry: Inquiry, request: ImageryRequest) -> Answer:
        """The gateway's deadline ends every inquiry, and so bounds the wait."""
        bus, ended = self.platform.bus, select(views.answers.c.answer)
        async with bus.listen(inquiry.id) as heard:
            await bus.send(RequestAnalysis(inquiry=inquiry, request=request), inquiry.user_id)
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(heard.get(), _RECHECK_SECONDS)
                async with self.platform.database.connect() as db:
                    answer: Answer | None = await db.scalar(ended.filter_by(inquiry_id=inquiry.id))
                if answer:
                    return answer
