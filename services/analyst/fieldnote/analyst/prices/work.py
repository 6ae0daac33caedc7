"""The analyst's work on prices, track records and decisions."""

from datetime import date, datetime
from uuid import uuid4

from sqlalchemy import ARRAY, Executable, delete, func, literal, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.prices.importing import import_prices
from fieldnote.analyst.prices.series import find_series, fullest
from fieldnote.analyst.prices.tables import decisions, price_series, prices, track_records
from fieldnote.analyst.prices.track_record import score_calls
from fieldnote.analyst.tools import Tools
from fieldnote.common.contracts.belief_views import calls
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.prices import (
    ChooseSeries,
    ChosenSeries,
    Decision,
    DecisionNoted,
    DecisionRemoved,
    DescribeTrackRecords,
    ImportPrices,
    KeepTrackRecord,
    NameSubject,
    NoteDecision,
    PricedSubject,
    PricesRecorded,
    PricesRemoved,
    RemoveDecision,
    RemovePrices,
    ScoreCalls,
    TrackRecordKept,
    TrackRecords,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings

part: Service[Tools] = Service("analyst")
part.works(ImportPrices)(import_prices)
part.answers(ScoreCalls)(score_calls)


@part.answers(NameSubject)
async def name_subject(query: NameSubject, context: Context[Tools]) -> PricedSubject:
    return PricedSubject(subject=read_topic(query.words, context.settings.today()).subject)


@part.answers(ChooseSeries)
async def choose_series(query: ChooseSeries, context: Context[Tools]) -> ChosenSeries:
    async with context.database.connect() as db:
        series = await find_series(db, query.about.subject, query.about.place)
        return ChosenSeries(ids=await fullest(db, series, query.first or date.min, query.limit))


@part.handles(RemovePrices)
async def remove_prices(
    command: RemovePrices, db: AsyncConnection, settings: Settings
) -> list[Event]:
    stored = select(price_series.c.subject).limit(1)
    if command.series_id:
        stored = stored.filter_by(id=command.series_id)
    else:
        stored = stored.filter_by(subject=read_topic(command.subject, settings.today()).subject)
    if subject := await db.scalar(stored):
        return [PricesRemoved(subject=subject, series_id=command.series_id)]
    what = command.series_id or f"of “{command.subject}”"
    raise Refusal(f"There is no price series {what}.", "not_found")


@part.works(KeepTrackRecord)
async def keep_track_record(command: KeepTrackRecord, context: Context[Tools]) -> list[Event]:
    return [TrackRecordKept(record=await score_calls(command, context))]


@part.answers(DescribeTrackRecords)
async def describe_records(query: DescribeTrackRecords, context: Context[Tools]) -> TrackRecords:
    kept = select(track_records.c.record).where(track_records.c.id.in_(query.ids))
    async with context.database.connect() as db:
        found = await db.scalars(kept)
    return TrackRecords(items=tuple(sorted(found, key=lambda record: query.ids.index(record.id))))


@part.handles(NoteDecision)
async def note_decision(
    command: NoteDecision, db: AsyncConnection, settings: Settings
) -> list[Event]:
    if not await db.scalar(select(calls.c.id).filter_by(id=command.belief_id)):
        raise Refusal(f"There is no belief {command.belief_id}.", "not_found")
    day = command.decided_on or settings.today()
    if day > settings.today():
        raise Refusal(f"A decision cannot be dated {day}, which has not come yet.")
    decision = Decision(id=uuid4(), **dict(command) | {"decided_on": day})
    return [DecisionNoted(decision=decision)]


@part.handles(RemoveDecision)
async def remove_decision(command: RemoveDecision, db: AsyncConnection, _: Settings) -> list[Event]:
    return [DecisionRemoved(decision_id=command.decision_id)]


@part.applies(PricesRecorded)
def _(event: PricesRecorded, time: datetime) -> list[Executable]:
    shared = {"subject": event.subject, "added_at": time}
    series = [{"id": run.series.id, "series": run.series, **shared} for run in event.runs]
    columns = {
        prices.c.series_id: [run.series.id for run in event.runs for _ in run.days],
        prices.c.day: [day for run in event.runs for day in run.days],
        prices.c.price: [price for run in event.runs for price in run.prices],
    }
    arrays = (func.unnest(literal(cells, ARRAY(column.type))) for column, cells in columns.items())
    quoted = insert(prices).from_select(list(columns), select(*arrays))
    return [
        insert(price_series).values(series).on_conflict_do_nothing(),
        quoted.on_conflict_do_update(
            index_elements=prices.primary_key, set_={"price": quoted.excluded.price}
        ),
    ]


@part.applies(PricesRemoved)
def _(event: PricesRemoved, time: datetime) -> list[Executable]:
    removed = price_series.c.subject == event.subject
    if event.series_id:
        removed &= price_series.c.id == event.series_id
    return [
        delete(prices).where(prices.c.series_id.in_(select(price_series.c.id).where(removed))),
        delete(price_series).where(removed),
    ]


@part.applies(TrackRecordKept)
def _(event: TrackRecordKept, time: datetime) -> list[Executable]:
    return [upsert(track_records, id=event.record.id, record=event.record)]


@part.applies(DecisionNoted)
def _(event: DecisionNoted, time: datetime) -> list[Executable]:
    decision = event.decision
    row = {"id": decision.id, "belief_id": decision.belief_id, "decision": decision}
    return [insert(decisions).values(**row, noted_at=time)]


@part.applies(DecisionRemoved)
def _(event: DecisionRemoved, time: datetime) -> list[Executable]:
    return [delete(decisions).filter_by(id=event.decision_id)]
