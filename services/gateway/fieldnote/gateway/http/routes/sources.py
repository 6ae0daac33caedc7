"""What the analyst has read, and the signals that it found there."""

from datetime import date, datetime
from typing import Annotated, Any, Self
from uuid import UUID

from fastapi import APIRouter, Request
from pydantic import Field, StringConstraints, model_validator
from sqlalchemy import select

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.source_views import signals, sources
from fieldnote.common.contracts.sources import (
    AddSource,
    DocumentFile,
    ListSignals,
    RemoveSource,
    SourceCard,
)
from fieldnote.gateway.http import uploads
from fieldnote.gateway.http.bodies import Body, Name, Sentence
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.markets.beliefs import PublicCitation, PublicSignal, publish_citation
from fieldnote.gateway.http.paging import AskingPager, Page, Pager

router = APIRouter(tags=["markets"])


class SourceForm(Body):
    """Each field beats what the page or the file says."""

    title: Sentence | None = None
    published_on: date | None = None
    publisher: Name | None = None


class NewSource(SourceForm):
    url: Sentence | None = Field(None, description="Fetched, unless `text` is given.")
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.text is None and self.url is None:
            raise ValueError("give a `url`, or a `text` with its `title` and `published_on`")
        if self.text is not None and self.published_on is None:
            raise ValueError("a `text` needs `published_on`, or old news would count as today's")
        return self


class ListedSource(SourceCard):
    added_at: datetime


class Source(ListedSource):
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
        return await get_source(await _add_upload(request, caller), caller)
    body = uploads.validated(NewSource, await request.body())
    added = await caller.send(AddSource(**dict(body)), body)
    return await get_source(added.source.id, caller)


async def _add_upload(request: Request, caller: Staff) -> UUID:
    async with uploads.read_form(request, SourceForm) as (form, files):
        if len(files) > 1:
            raise Refusal(f"file: a source is one document, not {len(files)}.")
        async with uploads.staged(caller.platform.store, files) as staged:
            upload = DocumentFile(key=staged[0].key, name=staged[0].name)
            command = AddSource(upload=upload, **dict(form))
            return (await caller.send(command, (form, uploads.contents(staged)))).source.id


@router.get("/sources")
async def list_sources(_: Staff, pager: Pager) -> Page[ListedSource]:
    cards = select(sources.c.id, sources.c.added_at, sources.c.card)
    rows, cursor = await pager.read(cards, sources.c.added_at)
    listed = [ListedSource(**dict(row.card), added_at=row.added_at) for row in rows]
    return Page(items=listed, next=cursor)


@router.get("/sources/{source_id}")
async def get_source(source_id: UUID, caller: Staff) -> Source:
    row = await caller.find(select(sources).filter_by(id=source_id), f"source {source_id}")
    in_order = select(signals).filter_by(source_id=source_id).order_by(signals.c.position)
    async with caller.platform.database.connect() as db:
        found = [
            PublicSignal(**dict(each.signal), id=each.id, source_id=source_id)
            for each in await db.execute(in_order)
        ]
    return Source(**dict(row.card), added_at=row.added_at, text=row.text, signals=found)


@router.delete("/sources/{source_id}", status_code=204)
async def remove_source(source_id: UUID, caller: Staff) -> None:
    """No belief cites it afterwards, and one that rested on it alone is withdrawn."""
    await caller.send(RemoveSource(source_id=source_id))


@router.get("/signals")
async def list_signals(
    _: Staff, pager: AskingPager, topic: Name, as_of: date | None = None
) -> Page[PublicCitation]:
    """Those that bear on a topic, newest first."""
    return await pager.read(ListSignals(topic=topic, as_of=as_of), publish_citation)
