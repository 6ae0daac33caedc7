"""The RSS and Atom feeds that research reads, besides the starter feeds."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from fieldnote.common.contracts.feed_views import feeds
from fieldnote.common.contracts.feeds import AddFeed, Feed, RemoveFeed
from fieldnote.gateway.http.bodies import Body, Name, Sentence
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.paging import Page, Pager

router = APIRouter(prefix="/feeds", tags=["markets"])


class NewFeed(Body):
    url: Sentence = Field(examples=["https://example.org/commodities.rss"])
    title: Name | None = Field(None, description="Default: the feed's own.")


@router.post("", status_code=201)
async def add_feed(body: NewFeed, caller: Staff) -> Feed:
    """It is read once now, so that a wrong address is refused. Adding it again renames it."""
    return (await caller.send(AddFeed(url=body.url, title=body.title), body)).feed


@router.get("")
async def list_feeds(caller: Staff, pager: Pager) -> Page[Feed]:
    rows, cursor = await pager.read(select(feeds), feeds.c.added_at)
    return Page(items=[Feed(**row._mapping) for row in rows], next=cursor)


@router.get("/{feed_id}")
async def get_feed(feed_id: UUID, caller: Staff) -> Feed:
    row = await caller.find(select(feeds).filter_by(id=feed_id), f"feed {feed_id}")
    return Feed(**row._mapping)


@router.delete("/{feed_id}", status_code=204)
async def remove_feed(feed_id: UUID, caller: Staff) -> None:
    """The sources that came from it stay."""
    await caller.send(RemoveFeed(feed_id=feed_id))
