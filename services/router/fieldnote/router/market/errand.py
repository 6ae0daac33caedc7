"""Decides whether a request about a market needs a run, and carries it out if not."""

from dataclasses import dataclass
from functools import cached_property
from uuid import uuid5

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.market_talk import MarketRequest, MarketResult
from fieldnote.common.contracts.prices import KeepTrackRecord, NoteDecision
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.research import DescribeRun
from fieldnote.common.runtime.bus import Idempotency
from fieldnote.common.runtime.context import Platform
from fieldnote.router.market.record import MOST_BELIEFS, Record, cited_by
from fieldnote.router.market.watches import list_watches, unwatch, watch


@dataclass(frozen=True)
class MarketErrand:
    inquiry: Inquiry
    request: MarketRequest
    platform: Platform
    in_mind: Belief | None = None
    """With no topic, the call that the user most likely has in mind."""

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
            case "decision":
                return await self._note()
            case "watch":
                return await watch(self.inquiry.user_id, self.request, self.platform)
            case "watches":
                return await list_watches(self.inquiry.user_id, self.platform)
            case "unwatch":
                return await unwatch(self.inquiry.user_id, self.request, self.platform)
        return await self._look_up()

    async def _look_up(self) -> MarketResult | None:
        request = self.request
        if request.follows and not await cited_by(request.follows, self.platform):
            # "Why?" after a run that found too little is about that run.
            with unless("not_found"):
                run = await self.platform.bus.ask(DescribeRun(run_id=request.follows))
                return MarketResult(run_id=run.id)
        beliefs = await self._beliefs()
        # A run today cannot say what was believed at the time.
        if not beliefs and request.topic and not request.times.end:
            return None
        shown = tuple(belief.id for belief in beliefs[:MOST_BELIEFS])
        return MarketResult(belief_ids=shown, unlisted=len(beliefs) - len(shown))

    async def _score(self) -> MarketResult:
        keep = KeepTrackRecord(topic=self._record.topic)
        record = (await self.platform.bus.send(keep, self.inquiry.user_id)).record
        calls = (await self._beliefs())[:1] if not self.request.whole_record else []
        return MarketResult(
            record_id=record.id,
            belief_ids=tuple(call.id for call in calls),
            reversals=await self._record.overturning(calls[0]) if calls else (),
        )

    async def _note(self) -> MarketResult:
        user_id = self.inquiry.user_id
        calls = [call for call in (await self._beliefs())[:1] if call.source_ids]
        for call in calls:
            # The job may run again, and must not note it twice.
            once = Idempotency(command_id=uuid5(self.inquiry.id, "note"), fingerprint="note")
            note = NoteDecision(belief_id=call.id, user_id=user_id, note=self.request.note)
            await self.platform.bus.send(note, user_id, once)
        return MarketResult(belief_ids=tuple(call.id for call in calls))

    async def _beliefs(self) -> list[Belief]:
        """Those of the answer in hand, or else the topic's."""
        request = self.request
        if request.topic_assumed and self.in_mind and not request.times.end:
            return [self.in_mind]
        cited = await cited_by(request.follows, self.platform) if request.follows else []
        return cited or await self._record.held(request.times.end)

    @cached_property
    def _record(self) -> Record:
        foremost = self.in_mind.about.subject if self.in_mind else ""
        return Record(self.platform, self.request.topic or None, foremost)
