"""What a plot's sprays cost, what was wasted, and what the guard saved."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from operator import attrgetter
from typing import Literal, NamedTuple
from uuid import UUID

from fieldnote.common.contracts.plots import Did, Ledger, LedgerEntry, ReadLedger, Totals
from fieldnote.plots.stock import Holding

WINDOW = timedelta(days=30)
"""It starts on the day of the block."""
PAGE = 300
"""Entries whose every text is at its limit still fit one message."""

Moment = tuple[date, datetime]
"""The day, and within it the time of entry."""


class Spray(NamedTuple):
    id: UUID
    when: Moment
    product: str
    target: str
    groups: frozenset[str]
    """An active that shares its group with no other stands for itself. Empty if unknown."""
    pests: frozenset[str]
    cost: Decimal | None
    failed: bool


class Check(NamedTuple):
    id: UUID
    when: Moment
    product: str
    target: str
    groups: frozenset[str]
    pests: frozenset[str]
    price: Decimal | None
    blocked: frozenset[str]
    """The groups for which it was blocked, if it was."""
    did: Did | None


class _Deed(NamedTuple):
    """What the farmer did about some pests: they sprayed these groups, or none."""

    when: Moment
    groups: frozenset[str]
    pests: frozenset[str]


class _Line(NamedTuple):
    kind: Literal["spent", "wasted", "saved"]
    amount: Decimal
    source: Spray | Check
    provisional: bool = False


def draw_up(
    sprays: Sequence[Spray],
    checks: Sequence[Check],
    query: ReadLedger,
    holdings: Sequence[Holding] = (),
) -> Ledger:
    """A period only selects entries: whether a saving stands rests on the whole record."""
    first, last = query.first or date.min, query.last or date.max
    spending = (_Line("wasted" if s.failed else "spent", s.cost, s) for s in sprays if s.cost)
    lines = [
        line
        for line in (*spending, *_savings(sprays, checks, holdings))
        if first <= line.source.when[0] <= last
    ]

    def total(*kinds: str) -> Decimal:
        return sum((line.amount for line in lines if line.kind in kinds), Decimal(0))

    totals = Totals(
        spent=total("spent", "wasted"),
        wasted=total("wasted"),
        saved=total("saved"),
        provisional=sum((line.amount for line in lines if line.provisional), Decimal(0)),
        bought=sum((h.unused for h in holdings if h.unused and first <= h.day <= last), Decimal(0)),
    )
    if query.totals_only:
        return Ledger(totals=totals)
    lines.sort(key=attrgetter("source.when", "source.id"), reverse=True)
    end = query.skip + PAGE
    entries = tuple(map(_entry, lines[query.skip : end]))
    return Ledger(totals=totals, entries=entries, more=len(lines) > end)


def _savings(
    sprays: Sequence[Spray], checks: Sequence[Check], holdings: Sequence[Holding]
) -> Iterator[_Line]:
    deeds = sorted(_deeds(sprays, checks), key=attrgetter("when"))
    for block, price in _first_blocks(checks):
        if any(_paid_for(block, holding) for holding in holdings):
            continue
        start = bisect_left(deeds, block.when, key=attrgetter("when"))
        end = bisect_left(deeds, block.when[0] + WINDOW, key=lambda deed: deed.when[0])
        since = deeds[start:end]
        if not any(deed.groups & block.blocked for deed in since):
            settled = any(deed.pests == block.pests or deed.pests & block.pests for deed in since)
            yield _Line("saved", price, block, provisional=not settled)


def _paid_for(block: Check, holding: Holding) -> bool:
    """It was bought all the same, or had been and was waiting to be sprayed."""
    day = block.when[0]
    at_stake = holding.day >= day or not holding.sprayed
    return at_stake and abs(holding.day - day) < WINDOW and bool(holding.groups & block.blocked)


def _first_blocks(checks: Sequence[Check]) -> Iterator[tuple[Check, Decimal]]:
    """Priced blocks, less those that repeat one of the 30 days before."""
    recent: list[Check] = []
    for check in sorted(checks, key=attrgetter("when", "id")):
        if check.blocked and check.price:
            recent = [each for each in recent if check.when[0] < each.when[0] + WINDOW]
            if not any(_repeats(check, each) for each in recent):
                recent.append(check)
                yield check, check.price


def _repeats(check: Check, earlier: Check) -> bool:
    """A pest that is unknown may be the same one."""
    other_pest = check.pests and earlier.pests and check.pests.isdisjoint(earlier.pests)
    return not other_pest and not check.blocked.isdisjoint(earlier.blocked)


def _deeds(sprays: Sequence[Spray], checks: Sequence[Check]) -> Iterator[_Deed]:
    """A spray of an unknown product says nothing: it may have been the blocked group."""
    for spray in sprays:
        if spray.groups:
            yield _Deed(spray.when, spray.groups, spray.pests)
    for check in checks:
        if check.did:
            sprayed = check.groups | check.blocked if check.did == "sprayed_it" else frozenset()
            yield _Deed(check.when, sprayed, check.pests)


def _entry(line: _Line) -> LedgerEntry:
    source = line.source
    return LedgerEntry(
        kind=line.kind,
        day=source.when[0],
        amount=line.amount,
        product=source.product,
        target=source.target,
        treatment_id=source.id if isinstance(source, Spray) else None,
        judgement_id=source.id if isinstance(source, Check) else None,
        provisional=line.provisional,
    )
