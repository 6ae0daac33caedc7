"""Which errand a turn is, if it is any. In doubt, it is left to the assistants."""

from collections.abc import Awaitable, Callable, Sequence

from fieldnote.common.contracts.errand_talk import Order
from fieldnote.common.contracts.memory import Remembered
from fieldnote.understanding.errands import exporting, remembering, watching
from fieldnote.understanding.errands.turns import ErrandTurn
from fieldnote.understanding.reading import Reading


async def read_errand(
    turn: ErrandTurn,
    read: Callable[[str], Awaitable[Reading]],
    remembered: Callable[[], Awaitable[Sequence[Remembered]]],
    staff: bool,
) -> Order | Reading | None:
    """A reading is of a request that the dialogue has yet to settle, with its errand."""
    if remembering.asks_to_recall(turn):
        return Order(task="recall")
    if staff and (order := watching.read_watch_order(turn)):
        return order
    erases = turn.wording.has("erase")
    if erases and (order := remembering.read_forgetting(turn, await remembered())):
        return order
    if staff and not turn.wording.has("stop") and watching.asks_for_watch(turn):
        return watching.as_watch(turn, await read(watching.cut_watch(turn.wording)))
    if not (staff and (errand := exporting.read_export(turn))):
        return None
    if exporting.is_bare(turn):
        return exporting.of_result(turn, errand)
    rest = await read(exporting.cut_export(turn.wording))
    return exporting.as_export(rest, errand) if rest.act == "measure" else None
