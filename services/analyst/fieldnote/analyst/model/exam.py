"""A weak model can quote faithfully and still misread, so each first reads a known passage."""

from collections.abc import Iterable
from datetime import date

from fieldnote.analyst.model.readings import read_passage
from fieldnote.common.contracts.sources import Signal
from fieldnote.common.runtime.language_model import LanguageModel, ModelFailed, TooLong

QUESTIONS = {
    "Copper prices fell 4% while nickel prices climbed.": {
        ("copper", "price", "down"),
        ("nickel", "price", "up"),
    },
    "The growers' association will meet on Friday to discuss pepper.": set(),
    "Barley prices did not rise, and ended the week unchanged.": {("barley", "price", "flat")},
    "Arrivals of garlic rose sharply.": {("garlic", "supply", "up")},
    "Cocoa production is expected to shrink.": {("cocoa", "production", "down")},
}
_ANSWERS = {(quote, *answer) for quote, answers in QUESTIONS.items() for answer in answers}
_PASS_MARK = 3
_WRITTEN_ON = date(2020, 1, 1)


async def examine(model: LanguageModel) -> None:
    """Raises `ModelFailed` unless it passes. The client keeps the reply, so it is asked once."""
    if not model.settings.llm_exam:
        return
    try:
        right, wrong = _marks(await read_passage(model, list(QUESTIONS), _WRITTEN_ON))
    except TooLong as error:
        raise ModelFailed(f"failed its reading exam. {error.detail}") from None
    if wrong or right < _PASS_MARK:
        raise ModelFailed(
            f"failed its reading exam, with {right} of {len(_ANSWERS)} signals found and "
            f"{wrong} wrong. Choose a larger one, or set FIELDNOTE_LLM_EXAM=0."
        )


def _marks(signals: Iterable[Signal]) -> tuple[int, int]:
    given = {(each.quote, each.subject, each.measure, each.direction) for each in signals}
    return len(given & _ANSWERS), len(given - _ANSWERS)
