"""Turns that ask what is remembered, or to have it forgotten. It does no I/O."""

from collections.abc import Sequence
from typing import get_args

from fieldnote.common.contracts.errand_talk import Order
from fieldnote.common.contracts.memory import PreferenceName, Remembered
from fieldnote.understanding.errands.turns import ErrandTurn, subject_of
from fieldnote.understanding.errands.wording import Wording

_FORGET_WORDS = ("erase", "object", "preference", "ordinal", "memory")


def asks_to_recall(turn: ErrandTurn) -> bool:
    wording = turn.wording
    asks = wording.has("memory") and not wording.has("erase")
    return asks and not wording.besides("memory", "object", "preference")


def read_forgetting(turn: ErrandTurn, items: Sequence[Remembered]) -> Order | None:
    """ "Forget it" and "forget the vegetation" wave something away, and delete nothing."""
    names = [item.place.name for item in items if item.place]
    wording = Wording(turn.wording.text, (*names, *turn.names))
    erases = wording.has("erase.forget", "erase.delete") or wording.leads("erase.leading")
    if not erases or wording.has("plots"):
        return None
    if turn.last_task == "recall" and (numbered := _numbered(wording, items)) is not None:
        return _forget(numbered)
    if not _is_about_memory(turn, wording):
        return None
    if wording.has("scope.except", "scope.wondering"):
        return _forget(())
    if wording.names:
        return _forget(_of_places(turn, wording, items))
    if wording.has("object.preference", "preference"):
        kinds = wording.meanings("preference") or get_args(PreferenceName)
        return _forget([item for item in items if any(dict(item)[k] is not None for k in kinds)])
    if wording.besides(*_FORGET_WORDS):
        # "Forget what you know about cotton" is not about the user.
        return _forget(()) if wording.has("object.work", "object.memory") else None
    if wording.has("object.work") and not wording.has("scope.all"):
        return _forget(())
    return Order(task="forget", everything=True)


def _is_about_memory(turn: ErrandTurn, wording: Wording) -> bool:
    if wording.has("object"):
        # "Forget that I asked, count the buildings" goes on to something else.
        return not _goes_on(wording)
    after_list = turn.last_task in ("recall", "forget")
    others = wording.besides(*_FORGET_WORDS, *(("land",) if after_list else ()))
    if others or not (after_list or wording.has("erase.forget")):
        return False
    if wording.has("scope.all"):
        # "Forget all that" only starts afresh.
        return after_list or not any(word.plain in ("that", "this", "it") for word in wording.words)
    defines = any(len(hit.at) > 1 for hit in wording.tagged("preference"))
    at_leisure = after_list or not (turn.focus.visits or turn.focus.question)
    return defines or (at_leisure and bool(wording.names or wording.has("preference")))


def _goes_on(wording: Wording) -> bool:
    pauses = (word.end for word in wording.words[wording.tagged("erase")[0].at[0] :] if word.pause)
    pause = next(pauses, len(wording.text))
    first, later = Wording(wording.text[:pause]), Wording(wording.text[pause:])
    # The "I want" of "forget the index, I want a count" is no preference.
    waves = wording.has("object.work") or not first.has("object")
    return bool(later.besides(*_FORGET_WORDS)) and waves


def _numbered(wording: Wording, items: Sequence[Remembered]) -> list[Remembered] | None:
    """By their numbers in the list that was just shown."""
    others = wording.besides(*_FORGET_WORDS)
    numbers = [*wording.meanings("ordinal"), *others]
    if not numbers or wording.has("scope.except") or not all(map(str.isdecimal, numbers)):
        return None
    return [item for number, item in enumerate(items, 1) if str(number) in numbers]


def _of_places(turn: ErrandTurn, wording: Wording, items: Sequence[Remembered]) -> list[Remembered]:
    """Each place with all its tasks, or only the tasks there that the words describe."""
    described = wording.besides(*_FORGET_WORDS)
    target = subject_of(wording)[0] or turn.reading.wish.target if described else None
    if target is None:
        places = ((item, item.place or item.usual_place) for item in items)
        return [item for item, place in places if place and place.name in wording.names]
    return [
        item
        for item in items
        if item.task and item.task.region.name in wording.names and item.task.target == target
    ]


def _forget(items: Sequence[Remembered]) -> Order:
    return Order(task="forget", ids=tuple(item.id for item in items), doubtful=not items)
