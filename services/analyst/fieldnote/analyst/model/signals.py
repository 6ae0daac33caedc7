"""Step 2 with a model. It may add to what the rules read, and change nothing."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain

from fieldnote.analyst.model.readings import read_passage, states
from fieldnote.analyst.reading.sentences import split_sentences
from fieldnote.common.contracts.sources import Signal
from fieldnote.common.runtime.language_model import LanguageModel, TooLong

MOST_SOURCES = 20
"""That a run gives to the model."""
_MOST_CALLS = 4
_PASSAGE_CHARACTERS = 2000


async def read_with_model(
    model: LanguageModel, title: str, text: str, published_on: date, by_rules: Sequence[Signal] = ()
) -> list[Signal]:
    """The rules' signals, and what the model finds besides in the source's opening passages."""
    opening = text[: _MOST_CALLS * _PASSAGE_CHARACTERS]
    waiting = passages(each.text for part in (title, opening) for each in split_sentences(part))
    readings: list[list[Signal]] = []
    for calls_left in reversed(range(_MOST_CALLS)):
        if not waiting:
            break
        passage = waiting.pop(0)
        try:
            readings.append(await read_passage(model, passage, published_on))
        except TooLong:
            if half := len(passage) // 2:
                waiting[:0] = passage[:half], passage[half:]
            if not readings and not (waiting and calls_left):
                raise
    return merge(by_rules, chain(*readings))


def passages(sentences: Iterable[str]) -> list[list[str]]:
    packed: list[list[str]] = []
    for sentence in sentences:
        if not packed or sum(map(len, packed[-1])) + len(sentence) > _PASSAGE_CHARACTERS:
            packed.append([])
        packed[-1].append(sentence)
    return packed


def merge(by_rules: Sequence[Signal], by_model: Iterable[Signal]) -> list[Signal]:
    """A model that mostly contradicts the rules has misread the source, or obeyed it."""
    added: dict[tuple[str, str, str], Signal] = {}
    agreement = 0
    for signal in by_model:
        beside = [s for s in by_rules if s.quote in signal.quote or signal.quote in s.quote]
        same = [s for s in beside if s.subject == signal.subject]
        if directions := {s.direction for s in same if s.measure == signal.measure}:
            agreement += 1 if signal.direction in directions else -1
        elif not same and (not beside or states(signal.quote, signal.subject)):
            added.setdefault((signal.quote, signal.subject, signal.measure), signal)
    return [*by_rules, *(added.values() if agreement >= 0 else ())]
