"""Finds in the log what is one person's. Every query here is served by an index."""

import re
from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    Executable,
    Text,
    Uuid,
    any_,
    cast,
    exists,
    func,
    literal,
    select,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.catalogue import RegionAdded
from fieldnote.common.contracts.farm_focus import FarmFocusMoved
from fieldnote.common.contracts.focus import FocusMoved
from fieldnote.common.contracts.guard import SprayJudged
from fieldnote.common.contracts.inquiries import (
    ConversationOpened,
    EvidenceMeasured,
    PreferenceStated,
)
from fieldnote.common.contracts.market_talk import MarketFocusMoved
from fieldnote.common.contracts.messages import Event, Message
from fieldnote.common.contracts.plots import PlotNoted
from fieldnote.common.contracts.price_boards import PriceBoardKept
from fieldnote.common.contracts.prices import DecisionNoted, PricesImported, TrackRecordKept
from fieldnote.common.contracts.register import (
    FarmerChanged,
    FarmerEnrolled,
    PlotAdded,
    PlotChanged,
    VillageMerged,
)
from fieldnote.common.contracts.schedules import ScheduleSet
from fieldnote.common.contracts.sheets import SheetImported
from fieldnote.common.contracts.sources import SourceAdded, SourceRead
from fieldnote.common.contracts.speech import VoiceNoteLeft
from fieldnote.common.contracts.users import UserRegistered
from fieldnote.common.contracts.watches import WatchSet
from fieldnote.common.runtime.erasure.blanking import Scope
from fieldnote.common.runtime.tables import events
from fieldnote.gateway.tables import citations, inquiries

_OUTLAST_THEIR_TURN = (
    FocusMoved, FarmFocusMoved, MarketFocusMoved, PreferenceStated, EvidenceMeasured,
)  # fmt: skip
TURN_TYPES = frozenset(
    name
    for name, kind in Message.registry.items()
    if issubclass(kind, Event)
    and "inquiry" in kind.model_fields
    and kind not in _OUTLAST_THEIR_TURN
)
"""The events that belong to their inquiry. Any other belongs to its key alone."""

_PRIVATE = (
    ConversationOpened, VoiceNoteLeft, WatchSet, ScheduleSet, DecisionNoted, TrackRecordKept,
    PriceBoardKept, SheetImported, PricesImported,
)  # fmt: skip
"""What these begin is their actor's. Scenes, listed regions, prices and the like are shared."""

_data = events.c.data
_source = _data["source"]
_UNPUBLISHED = (
    (events.c.type == SourceAdded.type)
    & _source["url"].astext.is_(None)
    & _source["publisher"].astext.is_(None)
)
_PLOT_TYPES = PlotAdded, PlotChanged


def among(column: ColumnElement[UUID], ids: Collection[UUID]) -> ColumnElement[bool]:
    """With one parameter, however many they are."""
    return column == any_(literal(list(ids), ARRAY(Uuid)))


def mentioning(ids: Iterable[UUID | str]) -> ColumnElement[bool]:
    """Events that name one of these plots, regions, owners, sources or files."""
    wanted = literal(list(map(str, ids)), ARRAY(Text))
    return func.log.mentions(_data, type_=JSONB).bool_op("?|")(wanted)


def of_type(*kinds: type[Event]) -> ColumnElement[bool]:
    return events.c.type.in_([kind.type for kind in kinds])


def still_named(user_id: UUID) -> ColumnElement[bool]:
    """Their registration is their first event, so a log that has any of their words has this."""
    name = func.coalesce(_data["name"].astext, _data["farmer"]["name"].astext)
    registered = of_type(UserRegistered, FarmerEnrolled)
    return exists().where(events.c.key == user_id, registered, name != "")


async def survey(db: AsyncConnection, user_id: UUID) -> Scope:
    plots = await _plots_of(db, user_id)
    land = plots | await _keys(db, mentioning(plots), of_type(RegionAdded))
    evidence = await _keys(db, mentioning(land), of_type(EvidenceMeasured))
    evidence |= await _keys(db, mentioning(evidence), of_type(EvidenceMeasured))
    sources = await _made_alone(db, user_id, _UNPUBLISHED)
    in_turn = events.c.type.in_(TURN_TYPES)
    theirs = {
        user_id,
        *land,
        *evidence,
        *sources,
        *await _made_alone(db, user_id, of_type(*_PRIVATE)),
        *await _values(db, select(inquiries.c.id).filter_by(user_id=user_id)),
        *await _values(db, select(events.c.correlation_id).where(mentioning(land), in_turn)),
        *await _keys(db, mentioning(land), of_type(VoiceNoteLeft, WatchSet)),
        *await _imports_of(db, {user_id, *plots}),
    }
    noted = among(events.c.key, plots), of_type(PlotNoted)
    return Scope(
        theirs=frozenset(theirs),
        land=frozenset(land),
        naming=frozenset(await _keys(db, mentioning(land)) - theirs),
        quoting=frozenset(await _quoting(db, plots, sources) - theirs),
        quotes=frozenset(await _quotes(db, plots, sources)),
        notes=frozenset(await _values(db, select(_id(_data["note"]["id"])).where(*noted))),
        villages=frozenset(await _villages_of(db, plots)),
    )


async def _plots_of(db: AsyncConnection, user_id: UUID) -> set[UUID]:
    """Removed ones too, but not those that have passed to someone else."""
    ever = await _keys(db, mentioning([user_id]), of_type(*_PLOT_TYPES))
    owners = select(events.c.key, _id(_data["plot"]["owner_id"])).order_by(events.c.position)
    rows = await db.execute(owners.where(among(events.c.key, ever), of_type(*_PLOT_TYPES)))
    last = {plot_id: owner_id for plot_id, owner_id in rows}  # noqa: C416
    return {plot_id for plot_id, owner_id in last.items() if owner_id == user_id}


async def _made_alone(db: AsyncConnection, user_id: UUID, kind: ColumnElement[bool]) -> set[UUID]:
    """An id may be a hash of content, which someone else has brought too."""
    other = events.alias()
    shared = exists().where(
        other.c.key == events.c.key, other.c.type == events.c.type, other.c.actor != user_id
    )
    return await _keys(db, events.c.actor == user_id, kind, ~shared)


async def _imports_of(db: AsyncConnection, keys: Collection[UUID]) -> set[UUID]:
    """A report quotes rows: of those whom the import enrolled, and of those whom it left out."""
    own = among(events.c.key, keys)
    caused = await _values(db, select(events.c.correlation_id).where(own))
    named = func.coalesce(_data["farmer"]["name"].astext, _data["plot"]["name"].astext)
    registered = of_type(FarmerEnrolled, FarmerChanged, *_PLOT_TYPES)
    names = await _values(db, select(named).where(own, registered, named != ""))
    quoted = among(events.c.correlation_id, caused)
    if names:
        quoted |= cast(_data, Text).regexp_match("|".join(map(re.escape, names)), flags="i")
    # Written out, or the planner could not know that the partial index serves.
    is_report = events.c.type == literal(SheetImported.type, literal_execute=True)
    return await _keys(db, is_report, quoted)


async def _quoting(db: AsyncConnection, plots: set[UUID], sources: set[UUID]) -> set[UUID]:
    """Inquiries that may have passed on one of their tips, or a passage of one of their sources."""
    evidence_id = func.coalesce(_id(_data["judgement"]["id"]), events.c.key)
    told = mentioning(plots) & of_type(SprayJudged) | mentioning(sources)
    cited = citations.c.evidence_id.in_(select(evidence_id).where(told))
    runs = select(events.c.correlation_id).where(mentioning(sources), events.c.type.in_(TURN_TYPES))
    return await _values(db, select(citations.c.inquiry_id).where(cited).union(runs))


async def _quotes(db: AsyncConnection, plots: set[UUID], sources: set[UUID]) -> set[str]:
    tips = among(events.c.key, plots) & (_data["note"]["kind"].astext == "tip")
    passages = func.jsonb_array_elements(_data["signals"], type_=JSONB)["quote"].astext
    of_sources = among(events.c.key, sources)
    return {
        *await _values(db, select(_data["note"]["text"].astext).where(tips)),
        *await _values(db, select(_source["title"].astext).where(of_sources, of_type(SourceAdded))),
        *await _values(db, select(passages).where(of_sources, of_type(SourceRead))),
    } - {""}


async def _villages_of(db: AsyncConnection, plots: set[UUID]) -> set[UUID]:
    """Every one that the plots have ever been in."""
    placed = select(_id(_data["plot"]["village_id"])).where(of_type(*_PLOT_TYPES))
    found, new = set(), await _values(db, placed.where(among(events.c.key, plots)))
    while new:
        found |= new
        merged = select(_id(_data["into_id"])).where(of_type(VillageMerged))
        new = await _values(db, merged.where(among(events.c.key, new))) - found
    return found


def _id(field: ColumnElement[Any]) -> ColumnElement[UUID]:
    return cast(field.astext, Uuid)


async def _keys(db: AsyncConnection, *conditions: ColumnElement[bool]) -> set[UUID]:
    return await _values(db, select(events.c.key).where(*conditions).distinct())


async def _values(db: AsyncConnection, query: Executable) -> set[Any]:
    return set(await db.scalars(query))
