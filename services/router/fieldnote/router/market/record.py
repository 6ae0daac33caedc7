"""Asks the analyst what it has believed, and picks the evidence that answers a request."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from sqlalchemy import ColumnElement, and_, func, select, type_coerce
from sqlalchemy.dialects.postgresql import JSONB

from fieldnote.common.contracts import views
from fieldnote.common.contracts.belief_views import calls
from fieldnote.common.contracts.beliefs import (
    Belief,
    BeliefChange,
    DescribeBeliefs,
    ListBeliefChanges,
    ListBeliefs,
)
from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.market_talk import MarketResult, Reversal, Times
from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.research import DescribeRun
from fieldnote.common.contracts.sources import ListSignals
from fieldnote.common.runtime.context import Platform
from fieldnote.router.market.reversals import asks_for_news, between, shown

MOST_BELIEFS = 6


@dataclass(frozen=True)
class Record:
    platform: Platform
    topic: str | None
    """None: every market."""
    foremost: str = ""
    """Among every market, the subject to put first."""

    async def spans(self) -> list[Period]:
        """When beliefs had sources behind them or, before any run, when the sources appeared."""
        bus = self.platform.bus
        beliefs = (await bus.ask(ListBeliefs(topic=self.topic, history=True))).items
        if beliefs or not self.topic:
            return [Period(first=one.held_from, last=one.confirmed_on) for one in beliefs]
        signals = (await bus.ask(ListSignals(topic=self.topic))).items
        days = {signal.source.published_on for signal in signals}
        return [Period(first=day, last=day) for day in days]

    async def held(self, period: Period | None) -> list[Belief]:
        """What stood at the period's end, or now, and then what else had held within it."""
        asked = ListBeliefs(topic=self.topic, as_of=period and period.last)
        found = (await self.platform.bus.ask(asked)).items
        standing = sorted(found, key=lambda belief: belief.about.subject != self.foremost)
        if period is None or period.first == period.last:
            return standing
        changes = await self._changes(period.first, period.last)
        ended = (one.before for one in changes[::-1] if one.after.held_from > period.first)
        return [*standing, *ended]

    async def changes(self, times: Times) -> MarketResult:
        """The reversals, and what stands where they do not tell."""
        today, last = self.platform.settings.today(), times.end.last if times.end else None
        first = times.start.first if times.start and not asks_for_news(times, today) else None
        changes = between(await self._changes(first, last), times, today)
        told = shown(changes, self.foremost, earliest=first is not None)
        latest = {change.after.about: change for change in changes}
        standing = await self.held(Period(first=last, last=last) if last else None)
        if told and not self.topic:
            standing = [one for one in standing if any(c.after.about == one.about for c in told)]
        untold = [belief.id for belief in standing if latest.get(belief.about) not in told]
        return MarketResult(
            reversals=tuple(Reversal(before_id=c.before.id, after_id=c.after.id) for c in told),
            belief_ids=tuple(untold[:MOST_BELIEFS]),
            unlisted=len(changes) - len(told),
        )

    async def overturning(self, belief: Belief) -> tuple[Reversal, ...]:
        if belief.held_until is None:
            return ()
        changes = await self._changes(belief.held_until, belief.held_until)
        ending = (belief.about, belief.held_until)
        afters = [c.after for c in changes if (c.after.about, c.after.held_from) == ending]
        return tuple(Reversal(before_id=belief.id, after_id=after.id) for after in afters[:1])

    async def _changes(self, first: date | None, last: date | None) -> list[BeliefChange]:
        asked = ListBeliefChanges(topic=self.topic, first=first, last=last)
        changes: list[BeliefChange] = []
        while True:
            page = await self.platform.bus.ask(asked.model_copy(update={"skip": len(changes)}))
            changes += page.items
            if len(page.items) < asked.limit:
                return changes


async def cited_by(inquiry_id: UUID, platform: Platform) -> list[Belief]:
    """The beliefs on which an earlier turn's answer rested, the main one first."""
    return await _cited(views.answers.c.inquiry_id == inquiry_id, platform)


async def last_call(user_id: UUID, platform: Platform) -> Belief | None:
    """The last that this user was shown, in a turn or a run, or else the last that anyone made."""
    answer = type_coerce(views.answers.c.answer, JSONB)
    of_markets = answer.contains({"interpretation": {"assistant": "markets"}})
    cites = func.jsonb_array_length(answer["evidence_ids"]) > 0
    seen = await _cited(and_(views.answers.c.user_id == user_id, of_markets, cites), platform)
    if seen and seen[0].source_ids:
        return seen[0]
    async with platform.database.connect() as db:
        run_id = await db.scalar(
            select(calls.c.run_id).order_by(calls.c.learned_at.desc()).limit(1)
        )
    made = (await platform.bus.ask(DescribeRun(run_id=run_id))).beliefs if run_id else ()
    return next(iter(made), None)


async def _cited(wanted: ColumnElement[bool], platform: Platform) -> list[Belief]:
    """By the latest such answer."""
    answers = views.answers.c
    query = select(answers.answer).where(wanted).order_by(answers.asked_at.desc()).limit(1)
    async with platform.database.connect() as db:
        answer: Answer | None = await db.scalar(query)
    ids = answer.evidence_ids if answer else ()
    return list((await platform.bus.ask(DescribeBeliefs(ids=ids))).items) if ids else []
