"""Asks the analyst what it has believed, and picks the evidence that answers a request."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from sqlalchemy import select

from fieldnote.common.contracts import views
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
from fieldnote.common.contracts.sources import ListSignals
from fieldnote.common.runtime.context import Platform

MOST_BELIEFS = 6
MOST_REVERSALS = 4


@dataclass(frozen=True)
class Record:
    platform: Platform
    topic: str | None
    """None: every market."""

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
        standing = list((await self.platform.bus.ask(asked)).items)
        if period is None or period.first == period.last:
            return standing
        changes = await self._changes(period.first, period.last)
        ended = (one.before for one in changes[::-1] if one.after.held_from > period.first)
        return [*standing, *ended]

    async def changes(self, times: Times) -> MarketResult:
        """The reversals, and what stands of the beliefs that did not turn."""
        last = times.end.last if times.end else None
        changes = between(await self._changes(None, last), times)
        turned = {change.after.about for change in changes}
        standing = await self.held(Period(first=last, last=last) if last else None)
        steady = [belief.id for belief in standing if belief.about not in turned]
        shown = changes[-MOST_REVERSALS:]
        return MarketResult(
            reversals=tuple(Reversal(before_id=c.before.id, after_id=c.after.id) for c in shown),
            belief_ids=tuple(steady[:MOST_BELIEFS]),
            unlisted=len(changes) - len(shown),
        )

    async def cited_by(self, inquiry_id: UUID) -> list[Belief]:
        """The beliefs on which an earlier turn's answer rested."""
        answers = views.answers.c
        async with self.platform.database.connect() as db:
            query = select(answers.answer).where(answers.inquiry_id == inquiry_id)
            answer: Answer | None = await db.scalar(query)
        ids = answer.evidence_ids if answer else ()
        beliefs = (await self.platform.bus.ask(DescribeBeliefs(ids=ids))).items if ids else ()
        return sorted(beliefs, key=lambda belief: ids.index(belief.id))

    async def overturning(self, belief: Belief) -> tuple[Reversal, ...]:
        if belief.held_until is None:
            return ()
        changes = await self._changes(belief.held_until, belief.held_until)
        afters = [one.after for one in changes if one.after.about == belief.about]
        return tuple(Reversal(before_id=belief.id, after_id=after.id) for after in afters[:1])

    async def _changes(self, first: date | None, last: date | None) -> list[BeliefChange]:
        asked = ListBeliefChanges(topic=self.topic, first=first, last=last)
        changes: list[BeliefChange] = []
        while True:
            page = await self.platform.bus.ask(asked.model_copy(update={"skip": len(changes)}))
            changes += page.items
            if len(page.items) < asked.limit:
                return changes


def between(changes: list[BeliefChange], times: Times) -> list[BeliefChange]:
    """Of those up to the end of the times, the ones that the user asks about."""
    start, end = times.start, times.end
    if start is None:
        return changes
    since = [change for change in changes if change.after.held_from >= start.first]
    if end is None:
        # What was learned this week from an old archive is news too.
        learned = [change for change in changes if change.after.learned_at.date() >= start.first]
        return since or (learned if start.first == start.last else [])
    # "What we believed in August" is first of all what August ended with.
    return [change for change in since if change.after.held_from > start.last] or since
