"""Which question about a plot a turn asks. None of them writes a record."""

from typing import Literal

from fieldnote.common.contracts.farm_talk import FarmTask
from fieldnote.common.runtime.language_model import Form, LanguageModel, ModelFailed

_INSTRUCTIONS = """\
A farmer or an extension officer has put `question`, in any language, to a program that keeps the \
records of farm plots. Say what they ask, or null if it is none of these.
- check: whether a product that they name is right to buy or spray.
- advise: what to do about a pest or a disease.
- window: when the weather suits spraying.
- history: what was sprayed before, and how it went.
- ledger: how much money was spent, wasted or saved."""


class PlotQuestion(Form):
    task: Literal["check", "advise", "window", "history", "ledger"] | None


async def task_of(text: str, model: LanguageModel) -> FarmTask | None:
    try:
        return (await model.fill_promptly(PlotQuestion, _INSTRUCTIONS, {"question": text})).task
    except ModelFailed:
        return None
