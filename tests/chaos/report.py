"""A run's result, in words."""

from collections import Counter, defaultdict
from statistics import median

_VIOLATIONS_SHOWN = 40


def describe(result):
    history = result.history
    recoveries = defaultdict(list)
    for each in result.rounds:
        for kind in each.faults:
            recoveries[kind].append(each)
    yield f"\n{sum(map(len, recoveries.values()))} faults in {len(result.rounds)} rounds"
    yield f"{'':22}{'count':>6}{'ready, s':>16}{'caught up, s':>16}  (median and longest)"
    for kind, rounds in [*sorted(recoveries.items()), ("any round", result.rounds)]:
        if rounds:
            ready = _spread([each.ready_s for each in rounds])
            caught_up = _spread([each.caught_up_s for each in rounds])
            yield f"{kind:22}{len(rounds):6}{ready}{caught_up}"

    acknowledged = Counter(write.kind for write in history.writes if write.acknowledged)
    given_up = Counter(write.kind for write in history.writes if not write.acknowledged)
    endings = Counter(f"{kind} {last['status']}" for kind, last in history.inquiries.values())
    yield ""
    yield _tally("acknowledged writes", acknowledged)
    yield _tally("writes given up", given_up)
    yield _tally("turns and analyses followed to their end", endings)
    yield _tally("responses", history.responses)
    yield f"{len(history.violations)} violations"
    yield from (f"  {violation[:600]}" for violation in history.violations[:_VIOLATIONS_SHOWN])
    if result.blind_checks is not None:
        yield f"Checks that then missed real damage: {', '.join(result.blind_checks) or 'none'}"


def _spread(seconds):
    return f"{median(seconds):9.1f}{max(seconds):7.1f}"


def _tally(what, counts):
    parts = ", ".join(f"{name}: {count}" for name, count in sorted(counts.items()))
    return f"{counts.total()} {what} ({parts})"
