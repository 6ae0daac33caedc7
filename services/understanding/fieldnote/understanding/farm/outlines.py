"""Lets staff name, select or point to a plot in a question about imagery."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fieldnote.common.contracts.farm_focus import FarmFocus, FarmFocusMoved
from fieldnote.common.contracts.inquiries import TurnStarted
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.places import AddOutline
from fieldnote.common.contracts.plots import Viewer
from fieldnote.common.contracts.requests import Origin, PlotName
from fieldnote.common.runtime.context import Platform
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.understanding.farm import records
from fieldnote.understanding.farm.dialogue import decide_farm_turn
from fieldnote.understanding.farm.handling import load_plot_focus
from fieldnote.understanding.farm.plot_names import PlotMention
from fieldnote.understanding.farm.pointing import may_mean_a_plot, plots_meant
from fieldnote.understanding.farm.reading import FarmReading, read_turn
from fieldnote.understanding.farm.roster import Holding, Roster
from fieldnote.understanding.farm.turns import FarmTurn
from fieldnote.understanding.farm.wishes import Wish
from fieldnote.understanding.handling import Backdrop, ImageryDesk
from fieldnote.understanding.reading import Reading


class WithPlots(NamedTuple):
    """A turn for imagery, in which the plots that it means are regions."""

    started: TurnStarted
    reading: Reading
    backdrop: Backdrop
    events: tuple[Event, ...] = ()
    settled: bool = False
    """The plot is in doubt or has no outline, and the events lead to an answer that says so."""
    origin: Origin | None = None
    """Of the place, which imagery would take to have been named or selected."""


async def bring_plots(
    started: TurnStarted,
    reading: Reading,
    backdrop: Backdrop,
    desk: ImageryDesk,
    platform: Platform,
) -> WithPlots:
    inquiry, utterance = started.inquiry, started.utterance
    as_it_was, viewer = WithPlots(started, reading, backdrop), _viewer(started)
    async with platform.database.connect() as db:
        focus = await load_plot_focus(db, started)
        if not may_mean_a_plot(reading, backdrop.focus, utterance, focus):
            return as_it_was
        holdings = await records.load_holdings(db, viewer)
    catalogue, today = load_catalogue(platform.settings.catalogue), platform.settings.today()

    def read() -> FarmTurn:
        roster = Roster(holdings)
        farm = read_turn(reading.text, catalogue, roster, today)
        return FarmTurn(farm, focus, roster, catalogue, today, utterance.plot_id)

    turn = await desk.compute(read)
    meant = plots_meant(turn, reading, backdrop.focus, utterance)
    if meant is None:
        return as_it_was
    async with platform.database.connect() as db:
        outlines = await records.load_outlines(db, [plot.id for plot in meant.plots])
    moved = _focus_on(turn, turn.roster.named(meant.plots[0].id)) if len(meant.plots) == 1 else None
    if len(outlines) < len(meant.plots) or not meant.plots:
        bare = [plot for plot in meant.plots if plot.id not in outlines]
        return as_it_was._replace(events=_left_to_plots(started, turn, bare), settled=True)

    asked = (AddOutline(name=p.name, geometry=outlines[p.id], plot_id=p.id) for p in meant.plots)
    regions = [(await platform.bus.send(one, inquiry.user_id)).region for one in asked]
    backdrop = replace(backdrop, gazetteer=backdrop.gazetteer.including(regions).meaning(regions))
    again = await desk.read(meant.text, backdrop)
    if meant.unnamed:
        selected = utterance.model_copy(update={"region_id": regions[0].id})
        started = started.model_copy(update={"utterance": selected})
        backdrop = replace(backdrop, focus=backdrop.focus.model_copy(update={"selection": None}))
    events = (FarmFocusMoved(inquiry=inquiry, focus=moved),) if moved else ()
    return WithPlots(started, again, backdrop, events, origin=meant.origin)


def _viewer(started: TurnStarted) -> Viewer:
    return Viewer(user_id=started.inquiry.user_id, role=started.inquiry.role)


def _focus_on(turn: FarmTurn, plot: PlotName) -> FarmFocus:
    """ "What was sprayed there?" may come next."""
    focus = turn.focus
    target = focus.target if focus.plot and focus.plot.id == plot.id else None
    left = {"active": False, "pending": None, "selection": turn.selection}
    return focus.model_copy(update=left | {"plot": plot, "target": target})


def _left_to_plots(
    started: TurnStarted, turn: FarmTurn, among: Sequence[Holding]
) -> tuple[Event, ...]:
    """Asked after its crop, the plots assistant asks which plot, or says how to outline it."""
    mention = PlotMention(among[0].name, (among[0],)) if among else None
    reading = FarmReading(turn.reading.text, Wish(), plot=mention, across="crop_trend")
    language = turn.reading.language or "en"
    return decide_farm_turn(started.inquiry, replace(turn, reading=reading), language)
