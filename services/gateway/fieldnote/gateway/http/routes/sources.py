"""What the analyst has read, and the signals that it found there."""

from datetime import datetime
from typing import Any, Self
from uuid import UUID

from fastapi import APIRouter, Request
from pydantic import ConfigDict, Field, model_validator
from sqlalchemy import select

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.source_views import signals, sources
from fieldnote.common.contracts.sources import (
    AddSource,
    DocumentFile,
    ListSignals,
    RemoveSource,
    SourceAdded,
    SourceCard,
)
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Day, Name
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.markets.beliefs import PublicCitation, PublicSignal, publish_citation
from fieldnote.gateway.http.paging import AskingPager, Page, Pager

router = APIRouter(tags=["markets"])


class SourceForm(Body):
    """Each field beats what the page or the file says. An empty one counts as left out."""

    model_config = ConfigDict(str_strip_whitespace=True)
    takes_nul = True  # Text that was copied from a PDF has some, and the analyst drops them.

    title: str | None = None
    published_on: Day = None
    publisher: str | None = None


class NewSource(SourceForm):
    url: str | None = Field(None, description="Fetched, unless `text` is given.")
    text: str | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.url or self.text or self.title):
            raise ValueError("give a `url`, or a `title` and `text` with their `published_on`")
        if (self.text or not self.url) and not self.published_on:
            raise ValueError("give `published_on`, or old news would count as today's")
        return self


class ListedSource(SourceCard):
    added_at: datetime


class Source(SourceCard):
    text: str
    signals: list[PublicSignal]


_BODIES: dict[str, Any] = {"application/json": {"schema": NewSource.model_json_schema()}}


@router.post(
    "/sources",
    status_code=201,
    openapi_extra={
        "requestBody": {"required": True, "content": _BODIES | uploads.form_schema(SourceForm)}
    },
)
async def add_source(request: Request, caller: Staff) -> Source:
    """The same article twice is one source."""
    if uploads.is_form(request):
        added = await _add_upload(request, caller)
    else:
        body = uploads.validated(NewSource, await request.body())
        added = await caller.send(AddSource(**dict(body)), body)
    return await _with_signals(added.source, added.text, caller)


async def _add_upload(request: Request, caller: Staff) -> SourceAdded:
    async with uploads.read_form(request, SourceForm) as (form, files):
        if len(files) > 1:
            raise Refusal(f"file: a source is one document, not {len(files)}.")
        async with uploads.staged(caller.platform.store, files) as staged:
            upload = DocumentFile(key=staged[0].key, name=staged[0].name)
            command = AddSource(upload=upload, **dict(form))
            return await caller.send(command, (form, uploads.contents(staged)))


async def _with_signals(card: SourceCard, text: str, caller: Staff) -> Source:
    in_order = select(signals).filter_by(source_id=card.id).order_by(signals.c.position)
    async with caller.platform.database.connect() as db:
        found = [
            PublicSignal(**dict(each.signal), id=each.id, source_id=card.id)
            for each in await db.execute(in_order)
        ]
    return Source(**dict(card), text=text, signals=found)


@router.get("/sources")
async def list_sources(_: Staff, pager: Pager) -> Page[ListedSource]:
    cards = select(sources.c.id, sources.c.added_at, sources.c.card)
    rows, cursor = await pager.read(cards, sources.c.added_at)
    listed = [ListedSource(**dict(row.card), added_at=row.added_at) for row in rows]
    return Page(items=listed, next=cursor)


@router.get("/sources/{source_id}")
async def get_source(source_id: UUID, caller: Staff) -> Source:
    row = await caller.find(select(sources).filter_by(id=source_id), f"source {source_id}")
    return await _with_signals(row.card, row.text, caller)


@router.delete("/sources/{source_id}", status_code=204)
async def remove_source(source_id: UUID, caller: Staff) -> None:
    """No belief cites it afterwards, and one that rested on it alone is withdrawn."""
    await caller.send(RemoveSource(source_id=source_id))


@router.get("/signals")
async def list_signals(
    _: Staff, pager: AskingPager, topic: Name, as_of: Day = None
) -> Page[PublicCitation]:
    """Those that bear on a topic, newest first."""
    return await pager.read(ListSignals(topic=topic, as_of=as_of), publish_citation)
