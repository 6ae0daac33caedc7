"""Adding, reading, listing and removing sources."""

from datetime import date, datetime

from sqlalchemy import Executable, column, delete, func, literal, select, true, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.sources import store
from fieldnote.analyst.sources.adding import take_in
from fieldnote.analyst.sources.extraction import extract
from fieldnote.analyst.sources.intake import GIVEN_BY_A_USER
from fieldnote.analyst.sources.reading import read_source
from fieldnote.analyst.sources.tables import removed, signals, sources
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import SignalsExtracted, SourcesGathered
from fieldnote.common.contracts.sources import (
    AddSource,
    Citations,
    ListSignals,
    RemoveSource,
    SourceAdded,
    SourceRead,
    SourceRemoved,
)
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings

part: Service[Tools] = Service("analyst")


@part.works(AddSource)
async def add_source(command: AddSource, context: Context[Tools]) -> list[Event]:
    """A source that is stored already is answered as it was first added."""
    added = await take_in(command, context)
    async with context.database.connect() as db:
        stored = await store.load_cards(db, [added.source.id])
    # The rules read it again even so, since it may be removed before this commits.
    card, model = (stored[0], None) if stored else (added.source, context.state.model)
    reading = await read_source(card, added.text, model)
    return [SourceAdded(source=card, text=added.text), reading.event]


@part.handles(RemoveSource)
async def remove_source(
    command: RemoveSource, db: AsyncConnection, settings: Settings
) -> list[Event]:
    if not await store.load_cards(db, [command.source_id]):
        raise Refusal(f"There is no source {command.source_id}.", "not_found")
    return [SourceRemoved(source_id=command.source_id)]


@part.works(SourcesGathered)
async def extract_signals(event: SourcesGathered, context: Context[Tools]) -> list[Event]:
    read, extraction = await extract(event.brief.topic, event.gathering.source_ids, context)
    step = SignalsExtracted(inquiry=event.inquiry, brief=event.brief, extraction=extraction)
    return [*read, step]


@part.answers(ListSignals)
async def list_signals(query: ListSignals, context: Context[Tools]) -> Citations:
    day = query.as_of or context.settings.today()
    topic = read_topic(query.topic, day)
    async with context.database.connect() as db:
        found = await store.matching_citations(
            db, topic, date.min, day, query.limit, skip=query.skip, known_at=query.known_at
        )
    return Citations(items=tuple(found))


@part.applies(SourceAdded)
def _(event: SourceAdded, time: datetime) -> list[Executable]:
    """Only a user can bring back what was removed, so a run under way cannot."""
    card = event.source
    row = {"id": card.id, "added_at": time, "published_on": card.published_on, "url": card.url}
    row |= {"card": card, "text": event.text}
    was_removed = removed.c.id == card.id
    values = select(*(literal(value, sources.c[name].type) for name, value in row.items()))
    add = insert(sources).from_select(
        list(row), values.where(~select(1).where(was_removed).exists())
    )
    pardon = [delete(removed).where(was_removed)] if card.origin in GIVEN_BY_A_USER else []
    return [*pardon, add.on_conflict_do_nothing()]


@part.applies(SourceRead)
def _(event: SourceRead, time: datetime) -> list[Executable]:
    """The first reading stands, as calls cite it. That of a removed source changes nothing."""
    rows = [
        {"position": position, "measure": signal.measure, "signal": signal, **dict(filing)}
        for position, (signal, filing) in enumerate(zip(event.signals, event.filings, strict=True))
    ]
    names = ("id", "position", "head", "measure", "tags", "signal")
    read = (
        func.jsonb_to_recordset(literal(rows, JSONB))
        .table_valued(*(column(name, signals.c[name].type) for name in names))
        .render_derived(with_types=True)
    )
    unread = (sources.c.id == event.source_id) & sources.c.reader.is_(None)
    filed = select(sources.c.id, sources.c.published_on, read).join_from(sources, read, true())
    return [
        insert(signals).from_select(["source_id", "published_on", *names], filed.where(unread)),
        update(sources).where(unread).values(reader=event.reader),
    ]


@part.applies(SourceRemoved)
def _(event: SourceRemoved, time: datetime) -> list[Executable]:
    this_source = sources.c.id == event.source_id
    remembered = select(sources.c.id, sources.c.url).where(this_source)
    return [
        insert(removed).from_select(["id", "url"], remembered),
        delete(signals).where(signals.c.source_id == event.source_id),
        delete(sources).where(this_source),
    ]
