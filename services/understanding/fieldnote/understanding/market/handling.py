"""Gathers what the dialogue needs for a turn, and runs it if the turn is about a market."""

from dataclasses import replace
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.inquiries import Inquiry, TurnSetAside, TurnStarted
from fieldnote.common.contracts.market_talk import MarketFocus, MarketFocusMoved
from fieldnote.common.contracts.messages import Event
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.farm import records
from fieldnote.understanding.farm.handling import leave_plots
from fieldnote.understanding.farm.reading import read_turn
from fieldnote.understanding.farm.roster import Roster
from fieldnote.understanding.handling import Compute
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.dialogue import decide_market_turn
from fieldnote.understanding.market.reading import MarketReader, MarketReading
from fieldnote.understanding.market.routing import Others, is_for_markets, is_worth_reading
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.tables import market_focuses


async def load_market_focus(db: AsyncConnection, conversation_id: UUID) -> MarketFocus:
    query = select(market_focuses.c.focus).filter_by(conversation_id=conversation_id)
    return await db.scalar(query) or MarketFocus()


class MarketDesk:
    def __init__(self, reader: MarketReader, platform: Platform, compute: Compute) -> None:
        self._reader, self._platform, self._compute = reader, platform, compute

    async def take_turn(
        self, started: TurnStarted, imagery: Reading, focus: MarketFocus, used_imagery: bool
    ) -> list[Event]:
        """No events, if the turn is another assistant's."""
        inquiry, utterance, settings = started.inquiry, started.utterance, self._platform.settings
        market = await self._compute(lambda: self._read(imagery, focus))
        if market is None:
            return []
        async with self._platform.database.connect() as db:
            plots = await records.load_focus(db, inquiry.key)
            has_plot = (
                plots.plot or utterance.plot_id or await records.owns_plot(db, inquiry.user_id)
            )
        catalogue, today = load_catalogue(settings.catalogue), settings.today()
        farm = await self._compute(lambda: read_turn(imagery.text, catalogue, Roster(), today))
        others = Others(
            imagery,
            farm,
            self._reader.english,
            on_plots=plots.active or (utterance.plot_id is not None and not focus.active),
            on_imagery=used_imagery or utterance.region_id is not None,
            has_plot=bool(has_plot),
            on_prices=plots.active and plots.last is not None and plots.last.task == "prices",
        )
        if not is_for_markets(market, others, focus):
            return []
        if farm.language in ("hi", "te") and farm.wish.crop:
            # The sources are read in English.
            topic = market.topic.model_copy(update={"subject": farm.wish.crop})
            market = replace(market, topic=topic)
        moved, outcome = await self._compute(
            lambda: decide_market_turn(inquiry, market, focus, today)
        )
        return [
            *leave_plots(inquiry, plots),
            MarketFocusMoved(inquiry=inquiry, focus=moved),
            outcome,
        ]

    def _read(self, imagery: Reading, focus: MarketFocus) -> MarketReading | None:
        cues = Cues(imagery.text)
        if not is_worth_reading(cues, imagery, focus):
            return None
        market = self._reader.read(cues, self._platform.settings.today())
        return market if focus.active or market.intent != "none" else None


def leave_markets(inquiry: Inquiry, focus: MarketFocus, outcome: Event) -> list[Event]:
    """Thanks and other asides leave the conversation where it was."""
    if not focus.active or isinstance(outcome, TurnSetAside):
        return []
    left = focus.model_copy(update={"active": False, "waiting": None})
    return [MarketFocusMoved(inquiry=inquiry, focus=left)]
