"""Decides a log's commits again with today's code, each where the replay comes to it."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, cast
from uuid import UUID, uuid5

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Envelope, Event, ServiceName, Value
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import clock
from fieldnote.common.runtime.rechecks import NotCheckable, Recheck
from fieldnote.common.runtime.replay.batches import Entry
from fieldnote.common.runtime.replay.differences import Difference, differences
from fieldnote.common.runtime.replay.rehearsal import CannotRehearse, Rehearsal
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import events, findings

Outcome = Literal["same", "differing", "not_checkable"]
_FINDINGS_AT_ONCE = 200


class Finding(Value):
    """About one commit. It names the last event of it, which is the decision."""

    line: int
    event_id: UUID
    type: str
    time: datetime
    correlation_id: UUID
    outcome: Outcome
    why: str = ""
    """It could not be checked, or today's code gives nothing."""
    differences: tuple[Difference, ...] = ()


class Count(NamedTuple):
    service: ServiceName
    outcome: Outcome
    why: str
    commits: int


Reporter = Callable[[Sequence[Count], AsyncIterator[Finding]], Awaitable[None]]
"""It is given the counts, and every finding but those that are the same."""


class Verifier:
    """A job reads the tables at some time between its cause and its commit, which the log does not
    tell. So a commit is decided again just after its cause and, if that differs, just before
    itself. Either will do. Findings commit with the replay, and so outlast an interruption.
    """

    def __init__(
        self,
        db: AsyncConnection,
        services: Mapping[ServiceName, Service[Any]],
        rehearsal: Rehearsal,
        reporter: Reporter,
    ) -> None:
        self._db, self._rehearsal, self._reporter = db, rehearsal, reporter
        self._rechecks: dict[str, Recheck[Any]] = {
            kind: recheck for each in services.values() for kind, recheck in each.checks.items()
        }
        self._starting_with: dict[UUID, list[Entry]] = {}
        self._caused_by: dict[UUID | None, list[list[Entry]]] = {}

    def divide(self, batch: Sequence[Entry], coming: Sequence[Entry]) -> list[list[Entry]]:
        """Parts of a batch, each of which needs a check only before it or after it."""
        commits: dict[UUID, list[Entry]] = defaultdict(list)
        for entry in (*batch, *coming):
            if entry.envelope.type in self._rechecks:
                commits[self._name(entry)].append(entry)
        self._starting_with = {commit[0].envelope.id: commit for commit in commits.values()}
        self._caused_by = defaultdict(list)
        for commit in commits.values():
            self._caused_by[commit[0].envelope.causation_id].append(commit)
        parts: list[list[Entry]] = [[]]
        for entry in batch:
            if entry.envelope.id in self._starting_with:
                parts.append([])
            parts[-1].append(entry)
            if entry.envelope.id in self._caused_by:
                parts.append([])
        return [part for part in parts if part]

    async def check_after(self, cause: Entry) -> None:
        for commit in self._caused_by.get(cause.envelope.id, ()):
            finding = await self._check(commit, cause.event, cause.envelope.time)
            if finding.outcome == "same":
                await self._keep(commit, finding)

    async def check_before(self, first: Entry) -> None:
        commit = self._starting_with.get(first.envelope.id)
        if commit and not await self._db.scalar(
            select(findings.c.line).filter_by(id=self._name(first))
        ):
            causes = select(events).filter_by(id=first.envelope.causation_id)
            row = (await self._db.execute(causes)).first()
            cause = cast("Event", Envelope(**row._mapping).unwrap()) if row else None
            await self._keep(commit, await self._check(commit, cause, first.envelope.time))

    async def conclude(self) -> None:
        """Findings quote users' words, so they are not left in the home."""
        kind = findings.c["service", "outcome", "why"]
        counted = await self._db.execute(
            select(*kind, func.count()).group_by(*kind).order_by(*kind)
        )
        await self._reporter(list(map(Count._make, counted)), self._notable())
        await self._db.execute(delete(findings))

    async def _check(self, commit: Sequence[Entry], cause: Event | None, at: datetime) -> Finding:
        last, logged = commit[-1], [entry.event for entry in commit]
        recheck, why = self._rechecks[last.envelope.type], ""
        about = last.envelope.model_dump(include={"type", "time", "correlation_id"})
        about |= {"line": last.line.number, "event_id": last.envelope.id}
        today: Sequence[Event] = ()
        try:
            with clock.stopped_at(at):
                today = await self._rehearsal.decide(recheck, logged, cause)
        except NotCheckable as reason:
            return Finding(**about, outcome="not_checkable", why=str(reason))
        except Refusal as refusal:
            outage = refusal.kind == "unavailable" and not self._rehearsal.excuses
            if outage or isinstance(refusal, CannotRehearse):
                raise
            why = f"today's code refuses it: {refusal.detail}"
        except Exception as error:
            why = f"today's code fails with {type(error).__name__}"
        found = () if why else tuple(differences(logged, today, recheck.ignoring))
        if not (found or why):
            return Finding(**about, outcome="same")
        if excuses := self._rehearsal.excuses:
            return Finding(**about, outcome="not_checkable", why=excuses[0], differences=found)
        return Finding(**about, outcome="differing", why=why, differences=found)

    async def _keep(self, commit: Sequence[Entry], finding: Finding) -> None:
        why = finding.why if finding.outcome == "not_checkable" else ""
        names = {"id": self._name(commit[0]), "service": commit[0].event.owner}
        row = {"line": finding.line, "outcome": finding.outcome, "why": why}
        kept = None if finding.outcome == "same" else finding.model_dump(mode="json")
        await self._db.execute(insert(findings).values(**names, **row, finding=kept))

    async def _notable(self) -> AsyncIterator[Finding]:
        notable = select(findings.c.finding).where(findings.c.outcome != "same")
        page, after = notable.order_by(findings.c.line).limit(_FINDINGS_AT_ONCE), 0
        while rows := (await self._db.scalars(page.where(findings.c.line > after))).all():
            for row in rows:
                yield (finding := Finding.model_validate(row))
            after = finding.line

    def _name(self, entry: Entry) -> UUID:
        """The same for all events that are decided together."""
        envelope = entry.envelope
        if self._rechecks[envelope.type].singly or envelope.causation_id is None:
            return envelope.id
        return uuid5(envelope.causation_id, entry.event.owner)
