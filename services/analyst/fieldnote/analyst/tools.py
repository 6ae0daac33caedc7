"""What the analyst's jobs share."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field

from fieldnote.analyst.gathering.feeds import FeedReader
from fieldnote.analyst.gathering.web import Web
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.language_model import LanguageModel, open_language_model


@dataclass(frozen=True)
class Tools:
    web: Web
    feeds: FeedReader
    model: LanguageModel | None
    priced_at: dict[str, float] = field(default_factory=dict)
    """When the mandi API was last asked for a crop's price board, by the monotonic clock."""


@asynccontextmanager
async def open_tools(platform: Platform) -> AsyncIterator[Tools]:
    settings = platform.settings
    async with aclosing(Web(settings)) as web, open_language_model(settings) as model:
        yield Tools(web, FeedReader(web, settings.time_zone), model)
