"""Recurring research, started or stopped."""

from fieldnote.common.contracts.market_talk import MarketRequest, MarketResult
from fieldnote.explainer import figures
from fieldnote.explainer.reply import Reply, paragraph

_UNITS = ((7 * 24, "weeks"), (24, "days"), (1, "hours"))


def describe(request: MarketRequest, result: MarketResult) -> Reply:
    if request.task == "watch":
        return _started(request, result)
    return _stopped(result) if request.task == "unwatch" else _running(result)


def _started(request: MarketRequest, result: MarketResult) -> Reply:
    size, units = next(unit for unit in _UNITS if request.every_hours % unit[0] == 0)
    interval = figures.count(request.every_hours // size, units).removeprefix("1 ")
    return Reply(
        f"I will research {result.watched[0]} now and then every {interval}, and send you a notice "
        "only when a belief is new or has turned. Say “stop watching” to end it."
    )


def _stopped(result: MarketResult) -> Reply:
    others = result.still_watched
    rest = f"I am still watching {figures.listing(others)}." if others else ""
    if result.watched:
        return Reply(paragraph(f"I have stopped watching {figures.listing(result.watched)}.", rest))
    if not others:
        return _running(result)
    options = tuple(f"Stop watching {topic}" for topic in others)
    return Reply(f"{_running(result).text} Which shall I stop?", options, True)


def _running(result: MarketResult) -> Reply:
    if not result.still_watched:
        return Reply("I am not watching any market for you.")
    return Reply(f"I am watching {figures.listing(result.still_watched)}.")
