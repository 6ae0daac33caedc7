"""Decides whether a request about a market needs a run, and carries it out if not."""

from dataclasses import dataclass
from functools import cached_property

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.market_talk import MarketRequest, MarketResult
from fieldnote.common.contracts.prices import KeepTrackRecord
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.research import DescribeRun
from fieldnote.common.runtime.context import Platform
from fieldnote.router.market.record import MOST_BELIEFS, Record


@dataclass(frozen=True)
class MarketErrand:
    inquiry: Inquiry
    request: MarketRequest
    platform: Platform

    async def run(self) -> MarketResult | None:
        """None: it takes a research run."""
        try:
            return await self._carry_out()
        except Refusal as refusal:
            if refusal.kind in ("unavailable", "failed"):
                raise
            return MarketResult(refusal=refusal.detail)

    async def _carry_out(self) -> MarketResult | None:
        match self.request.task:
            case "research":
                return None
            case "changes":
                return await self._record.changes(self.request.times)
            case "track_record":
                return await self._score()
        return await self._look_up()

    async def _look_up(self) -> MarketResult | None:
        request, beliefs = self.request, await self._beliefs()
        if request.follows and not beliefs:
            # "Why?" after a run that found too little is about that run.
            with unless("not_found"):
                run = await self.platform.bus.ask(DescribeRun(run_id=request.follows))
                return MarketResult(run_id=run.id)
        # A run today cannot say what was believed at the time.
        if not beliefs and request.topic and not (request.times.end or request.follows):
            return None
        shown = tuple(belief.id for belief in beliefs[:MOST_BELIEFS])
        return MarketResult(belief_ids=shown, unlisted=len(beliefs) - len(shown))

    async def _score(self) -> MarketResult:
        keep = KeepTrackRecord(topic=self._record.topic)
        record = (await self.platform.bus.send(keep, self.inquiry.user_id)).record
        calls = (await self._beliefs())[:1] if self.request.topic or self.request.follows else []
        return MarketResult(
            record_id=record.id,
            belief_ids=tuple(call.id for call in calls),
            reversals=await self._record.overturning(calls[0]) if calls else (),
        )

    async def _beliefs(self) -> list[Belief]:
        """Those of the answer in hand, or else the topic's."""
        if self.request.follows:
            return await self._record.cited_by(self.request.follows)
        return await self._record.held(self.request.times.end)

    @cached_property
    def _record(self) -> Record:
        return Record(self.platform, self.request.topic or None)
