"""What the analyst's jobs share."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

from fieldnote.analyst.gathering.feeds import FeedReader
from fieldnote.analyst.gathering.web import Web
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.language_model import LanguageModel, open_language_model


@dataclass(frozen=True)
class Tools:
    web: Web
    feeds: FeedReader
    model: LanguageModel | None


@asynccontextmanager
async def open_tools(platform: Platform) -> AsyncIterator[Tools]:
    settings = platform.settings
    async with aclosing(Web(settings)) as web, open_language_model(settings) as model:
        yield Tools(web, FeedReader(web, settings.time_zone), model)
