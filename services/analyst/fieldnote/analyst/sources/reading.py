"""Has a source read: by the rules, and then by a language model if there is one."""

import asyncio
from typing import NamedTuple

from fieldnote.analyst.model.signals import read_with_model
from fieldnote.analyst.reading.signals import read_signals
from fieldnote.analyst.sources.intake import source_read
from fieldnote.common.contracts.sources import SourceCard, SourceRead
from fieldnote.common.runtime.language_model import LanguageModel, ModelFailed


class Reading(NamedTuple):
    event: SourceRead
    warning: str | None


async def read_source(card: SourceCard, text: str, model: LanguageModel | None) -> Reading:
    signals = await asyncio.to_thread(read_signals, card.title, text, card.published_on)
    reader, warning = "rules", None
    if model:
        try:
            signals = await read_with_model(model, card.title, text, card.published_on, signals)
            reader = model.name
        except ModelFailed as failure:
            warning = failure.detail
    return Reading(await asyncio.to_thread(source_read, card, text, signals, reader), warning)
