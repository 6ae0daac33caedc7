"""Which reversals answer a question. No I/O."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import chain

from fieldnote.common.contracts.beliefs import BeliefChange, BeliefKey
from fieldnote.common.contracts.market_talk import Times

MOST_REVERSALS = 4
_LATELY = timedelta(days=31)


def asks_for_news(times: Times, today: date) -> bool:
    """Since a recent day. What was learned since then from an old archive is news too."""
    start = times.start
    return bool(start and not times.end and today - _LATELY <= start.first == start.last)


def between(changes: Sequence[BeliefChange], times: Times, today: date) -> list[BeliefChange]:
    """Of those up to the end of the times, the ones that the user asks about."""
    markets: dict[BeliefKey, list[BeliefChange]] = defaultdict(list)
    for change in changes:
        markets[change.after.about].append(change)
    asked = [found for market in markets.values() if (found := _of_market(market, times, today))]
    if times.believed_then and times.start:
        asked = [one for one in asked if one[0].before.held_from <= times.start.last] or asked
    return sorted(chain(*asked), key=lambda change: change.after.held_from)


def _of_market(changes: list[BeliefChange], times: Times, today: date) -> list[BeliefChange]:
    start = times.start
    if start is None:
        return changes
    since = [change for change in changes if change.after.held_from >= start.first]
    if asks_for_news(times, today):
        return since or [one for one in changes if one.after.learned_at.date() >= start.first]
    # "What we believed in August" is first of all what August ended with.
    later = [change for change in since if change.after.held_from > start.last]
    return later if later and (times.end or times.believed_then) else since


def shown(changes: Sequence[BeliefChange], subject: str, *, earliest: bool) -> list[BeliefChange]:
    """As many as an answer holds. That subject's are chosen first, and are listed last."""
    ordered = changes if earliest else changes[::-1]
    chosen = sorted(ordered, key=lambda one: one.after.about.subject != subject)[:MOST_REVERSALS]
    kept = (change for change in changes if change in chosen)
    return sorted(kept, key=lambda one: one.after.about.subject == subject)
