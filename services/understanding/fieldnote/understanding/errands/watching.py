"""Turns that start, list, check or stop the watch of a region. It does no I/O."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from fieldnote.common.contracts.errand_talk import Order, OrderTask
from fieldnote.common.contracts.errands import Errand
from fieldnote.common.contracts.focus import Wish
from fieldnote.common.contracts.watches import Watch
from fieldnote.understanding.errands.limits import Limit, read_interval, read_limit
from fieldnote.understanding.errands.turns import ErrandTurn, subject_of
from fieldnote.understanding.errands.wording import Wording
from fieldnote.understanding.reading import Reading

_ORDER_WORDS = ("stop", "list", "check", "again")
_WATCH_WORDS = ("watch", "tense.if", "every", "period")
_WATCH_TASKS = ("watch", "list_watches", "check_watches")


def asks_for_watch(turn: ErrandTurn) -> bool:
    wording, limit = turn.wording, read_limit(turn.wording)
    if not _looks_ahead(turn, limit) or turn.is_anothers:
        return False
    others = wording.without(limit.at if limit else ())
    bare = not Wording(others).besides(*_WATCH_WORDS, "happens", "tense", "body", "plots")
    of_area = limit is not None and limit.percent is None
    at_hand = turn.assistant == "imagery" or wording.has("plots.place")
    located = at_hand or bool(turn.reading.reference or turn.reading.unknown)
    return turn.is_of_land or (bare and at_hand) or (of_area and located)


def _looks_ahead(turn: ErrandTurn, limit: Limit | None) -> bool:
    wording = turn.wording
    if limit and turn.last_task == "watch" and wording.has("watch.amending"):
        return True
    coming = wording.has("happens", "tense.coming", "tense.if")
    past = wording.has("tense.past") or turn.reading.wish.dated
    if wording.has("watch.plainly") or wording.leads("watch.leading"):
        return coming or wording.has("tense.passive") or not past
    last = max(at for at, word in enumerate(wording.words) if not word.pause)
    closes = wording.leads("tense.condition") and last in wording.covered("watch.closing")
    coming = coming or (limit is not None and wording.has("tense.passive"))
    return (closes or wording.has("watch.perhaps")) and coming and not past


def cut_watch(wording: Wording) -> str:
    """The text without the errand, which leaves what is to be watched, and where."""
    limit = read_limit(wording)
    # A verb of Hindi or Telugu that imagery does not know might pass for the name of a place.
    verbs = {at for hit in wording.tagged("happens") if hit.language != "en" for at in hit.at}
    return wording.without(wording.covered(*_WATCH_WORDS) | verbs | (limit.at if limit else set()))


def as_watch(turn: ErrandTurn, rest: Reading) -> Reading | Order:
    """A limit that cannot be read is asked about, and never replaced by the usual one."""
    wording, said = turn.wording, rest.wish
    limit = read_limit(wording)
    unread = wording.has("bound.under") or (wording.has("bound") and not said.threshold)
    if (limit.hectares is None and limit.percent is None) if limit else unread:
        return Order(task="watch", doubtful=True)
    limit = limit or Limit(frozenset())
    errand = Errand(
        task="watch",
        limit_ha=limit.hectares,
        limit_percent=limit.percent,
        every_hours=read_interval(wording),
    )
    target, direction = _subject(turn, said)
    wish = Wish.model_validate(
        {"analysis": "change", "target": target, "direction": direction, "errand": errand}
        | {"unit": said.unit or limit.unit, "threshold": said.threshold}
    )
    return replace(rest, act="measure", wish=wish, sure=True)


def _subject(turn: ErrandTurn, said: Wish) -> tuple[str | None, str | None]:
    """With no target, it is that of the work in hand, or else what the place's name suggests."""
    target, direction = subject_of(turn.wording)
    direction = direction or said.direction
    whole = Wording(turn.wording.text)
    if target is None and whole.has("body.water"):
        return "water", direction or "decrease"
    if target is None and said.target not in (None, "vegetation", "any"):
        return said.target, direction
    if target is None and not (turn.focus.visits and not turn.names_region):
        wooded = subject_of(whole)[0] == "forest"
        target = "forest" if wooded else "vegetation"
        direction = direction or ("both" if said.target == "any" else "decrease")
    if target == "forest" and direction == "increase":
        return "vegetation", direction
    return target, direction or (target and "both")


def read_watch_order(turn: ErrandTurn) -> Order | None:
    task, wording = _task(turn), turn.wording
    if task is None or turn.is_anothers:
        return None
    bare = not wording.besides(*_ORDER_WORDS, "watch")
    ours = turn.assistant == "imagery" or (turn.watches and turn.assistant != "markets")
    if not (turn.is_of_land or (bare and ours)):
        return None
    if task == "stop_watches" and wording.has("scope.except"):
        return Order(task=task, ids=_ids(turn.watches), doubtful=True)
    fitting = _fitting(turn)
    if task == "stop_watches" and fitting and not (turn.names_region or wording.has("scope.all")):
        meant = _at_hand(turn, fitting)
        return Order(task=task, ids=_ids(meant or fitting), doubtful=not meant)
    return Order(task=task, ids=_ids(fitting or turn.watches), doubtful=not fitting)


def _task(turn: ErrandTurn) -> OrderTask | None:
    wording = turn.wording
    if wording.has("stop"):
        return "stop_watches"
    again = wording.has("again") and turn.last_task in _WATCH_TASKS
    if again or wording.has("check"):
        return "check_watches"
    return "list_watches" if wording.has("list") else None


def _fitting(turn: ErrandTurn) -> list[Watch]:
    reading, fitting = turn.reading, list(turn.watches)
    if turn.names_region:
        named = {region.id for namesakes in reading.names for region in namesakes}
        fitting = [
            w for w in fitting if w.region.id in named or w.region.name in turn.wording.names
        ]
    elif reading.unknown and turn.wording.besides(*_ORDER_WORDS, "land"):
        return []
    target, direction = subject_of(turn.wording)
    of_target = [watch for watch in fitting if target in (None, watch.request.target)]
    direction = direction or reading.wish.direction
    return [watch for watch in of_target if watch.request.direction == direction] or of_target


def _at_hand(turn: ErrandTurn, fitting: Sequence[Watch]) -> Sequence[Watch]:
    """The one watch that an order with no name can mean."""
    here = turn.focus.visits[-1].request if turn.focus.visits else None
    nearby = [watch for watch in fitting if here and watch.region == here.region]
    alike = [watch for watch in nearby if here and watch.request.target == here.target]
    may_be_market = turn.watches_markets and not (turn.assistant or turn.wording.has("land"))
    only = [] if may_be_market else fitting
    return next((found for found in (alike, nearby, only) if len(found) == 1), ())


def _ids(watches: Sequence[Watch]) -> tuple[UUID, ...]:
    return tuple(watch.id for watch in watches)
