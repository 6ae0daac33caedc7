"""Gathering's share of the analyst's work."""

from datetime import datetime
from uuid import NAMESPACE_URL, uuid5

from sqlalchemy import Executable, delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.gathering.addresses import page_url
from fieldnote.analyst.gathering.feeds import MAX_FEEDS
from fieldnote.analyst.gathering.step import gather
from fieldnote.analyst.gathering.tables import feeds
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.feeds import AddFeed, Feed, FeedAdded, FeedRemoved, RemoveFeed
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import ResearchPlanned
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings

part: Service[Tools] = Service("analyst")
part.works(ResearchPlanned)(gather)


@part.works(AddFeed)
async def add_feed(command: AddFeed, context: Context[Tools]) -> list[Event]:
    url = str(page_url(command.url))
    async with context.database.connect() as db:
        others = await db.scalar(select(func.count()).where(feeds.c.url != url))
    if (others or 0) >= MAX_FEEDS:
        raise Refusal(f"Research reads at most {MAX_FEEDS} feeds. Remove one first.", "conflict")
    own_title = (await context.state.feeds.read(url)).name
    feed = Feed(id=uuid5(NAMESPACE_URL, url), url=url, title=command.title or own_title)
    return [FeedAdded(feed=feed)]


@part.handles(RemoveFeed)
async def remove_feed(command: RemoveFeed, db: AsyncConnection, settings: Settings) -> list[Event]:
    if not await db.scalar(select(feeds.c.id).filter_by(id=command.feed_id)):
        raise Refusal(f"There is no feed {command.feed_id}.", "not_found")
    return [FeedRemoved(feed_id=command.feed_id)]


@part.applies(FeedAdded)
def _(event: FeedAdded, time: datetime) -> list[Executable]:
    added = insert(feeds).values(**dict(event.feed), added_at=time)
    return [added.on_conflict_do_update(index_elements=["id"], set_={"title": event.feed.title})]


@part.applies(FeedRemoved)
def _(event: FeedRemoved, time: datetime) -> list[Executable]:
    return [delete(feeds).filter_by(id=event.feed_id)]
