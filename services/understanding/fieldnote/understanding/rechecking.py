"""Reads a logged turn again, for `fieldnote replay --verify`."""

from typing import cast

from sqlalchemy import select

from fieldnote.common.contracts.errand_talk import OrderUnderstood
from fieldnote.common.contracts.farm_focus import FarmFocusMoved
from fieldnote.common.contracts.farm_talk import (
    EmergencyHeard,
    FarmTurnQuestioned,
    FarmTurnSetAside,
    FarmTurnUnderstood,
)
from fieldnote.common.contracts.focus import FocusMoved
from fieldnote.common.contracts.inquiries import (
    PreferenceStated,
    TurnQuestioned,
    TurnSetAside,
    TurnStarted,
    TurnUnderstood,
)
from fieldnote.common.contracts.market_talk import (
    MarketFocusMoved,
    MarketTurnQuestioned,
    MarketTurnUnderstood,
)
from fieldnote.common.contracts.memory import ListRemembered, RecallContext
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.places import (
    AddOutline,
    ConfirmPlace,
    DeriveRegion,
    LocatePoint,
    NameRegion,
    RegionKept,
    SearchPlaces,
)
from fieldnote.common.runtime.rechecks import ERASED, Case, NotCheckable
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.tables import events

part: Service[None] = Service("understanding")


@part.rechecks(
    *(FocusMoved, TurnUnderstood, TurnQuestioned, TurnSetAside, PreferenceStated, RegionKept),
    *(FarmFocusMoved, FarmTurnUnderstood, FarmTurnQuestioned, FarmTurnSetAside, EmergencyHeard),
    *(MarketFocusMoved, MarketTurnUnderstood, MarketTurnQuestioned, OrderUnderstood),
    through=(TurnStarted, AddOutline, DeriveRegion, NameRegion, LocatePoint, ListRemembered),
    outside={
        RecallContext: "long-term memory",
        SearchPlaces: "the geocoder",
        ConfirmPlace: "the geocoder",
    },
)
async def understand_again(case: Case[None]) -> list[Event]:
    started = cast("TurnStarted", case.cause)
    if not started.utterance.text:
        raise NotCheckable(ERASED)
    if any(isinstance(e, FocusMoved | FarmFocusMoved) and e.by_model for e in case.logged):
        raise NotCheckable("a language model read it")
    turns = select(events.c.id).filter_by(key=started.key, type=TurnStarted.type)
    async with case.context.database.connect() as db:
        # What an erased turn left in the conversation's focus is blank too.
        if await db.scalar(turns.where(events.c.data["utterance", "text"].astext == "").limit(1)):
            case.excuse(ERASED)
    return await case.play(started)
