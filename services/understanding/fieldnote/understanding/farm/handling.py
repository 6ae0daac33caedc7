"""Gathers what the dialogue needs for a turn, and runs it if the turn is about plots."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.farm_focus import FarmFocus, FarmFocusMoved
from fieldnote.common.contracts.farm_talk import AsideReason, EmergencyHeard, FarmTurnUnderstood
from fieldnote.common.contracts.inquiries import Inquiry, TurnStarted
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.plots import Viewer
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.language_model import LanguageModel
from fieldnote.common.vocabulary.agronomy import Catalogue, load_catalogue
from fieldnote.understanding.farm import records
from fieldnote.understanding.farm.dangers import emergency_of
from fieldnote.understanding.farm.dialogue import decide_farm_turn, is_adding, is_lost
from fieldnote.understanding.farm.language import language_asked, language_of
from fieldnote.understanding.farm.plot_choice import origin_of, plots_in_play
from fieldnote.understanding.farm.reading import FarmReading, read_turn
from fieldnote.understanding.farm.roster import Holding, Roster
from fieldnote.understanding.farm.routing import Standing, is_for_plots
from fieldnote.understanding.farm.sentence import Sentence
from fieldnote.understanding.farm.turns import FarmTurn
from fieldnote.understanding.handling import Compute
from fieldnote.understanding.model.plots import task_of
from fieldnote.understanding.reading import Reading


def emergency_in(started: TurnStarted, catalogue: Catalogue) -> EmergencyHeard | None:
    utterance = started.utterance
    heard = emergency_of(utterance.text, catalogue)
    if heard is None:
        return None
    written = language_of(Sentence(utterance.text)) or language_asked(heard.language)
    language = language_asked(utterance.language) or written or "en"
    return EmergencyHeard(inquiry=started.inquiry, kind=heard.kind, language=language)


async def load_plot_focus(db: AsyncConnection, started: TurnStarted) -> FarmFocus:
    focus, utterance = await records.load_focus(db, started.inquiry.key), started.utterance
    anew = utterance.just_selected and utterance.plot_id
    return focus.model_copy(update={"selection": None}) if anew else focus


async def take_farm_turn(
    started: TurnStarted,
    imagery: Reading,
    used_imagery: bool,
    platform: Platform,
    compute: Compute,
    model: LanguageModel | None = None,
) -> tuple[list[Event], bool]:
    """The events, and whether they settle the turn. If not, it is imagery's."""
    inquiry, utterance = started.inquiry, started.utterance
    viewer = Viewer(user_id=inquiry.user_id, role=inquiry.role)
    catalogue, today = load_catalogue(platform.settings.catalogue), platform.settings.today()
    async with platform.database.connect() as db:
        focus = await load_plot_focus(db, started)
        sees_plots = await records.sees_plots(db, viewer)
        due = await records.load_due(db, viewer, today)
        alerts = await records.load_alerts(db, viewer.user_id)

    def read(holdings: list[Holding]) -> FarmTurn:
        roster = Roster(holdings)
        reading = read_turn(utterance.text, catalogue, roster, today, adding=is_adding(focus))
        return FarmTurn(reading, focus, roster, catalogue, today, utterance.plot_id)

    farmer = inquiry.role == "farmer"
    selects = utterance.plot_id not in (None, focus.selection) and not utterance.region_id
    standing = Standing(focus, farmer, sees_plots, selects, used_imagery, bool(due or alerts))
    # An officer's plots are many, and a question about imagery should not wait for them.
    for_plots = is_for_plots((await compute(lambda: read([]))).reading, imagery, standing)
    if not (for_plots or farmer):
        return leave_plots(inquiry, focus), False

    async with platform.database.connect() as db:
        holdings = await records.load_holdings(db, viewer)
        enrolled, village = await records.load_enrolment(db, viewer.user_id)
    turn = await compute(lambda: read(holdings))
    async with platform.database.connect() as db:
        sprays = await records.load_sprays(db, plots_in_play(turn))
        if turn.reading.listing == "follow_ups":
            due = await records.load_due(db, viewer, today, everyones=True)
    due = [follow_up for follow_up in due if follow_up.plot_id in turn.roster.plots]
    turn = replace(turn, village=village, sprays=sprays, due=due, alerts=alerts)
    if farmer:
        turn = _as_a_farmers(turn)
    spoken = language_asked(utterance.language) or turn.reading.language or focus.language
    language = spoken or enrolled or "en"
    staff_only = farmer and (not for_plots or _looks_beyond_own_plots(turn.reading))
    declined: AsideReason | None = "staff_only" if staff_only else None
    moved, event = await compute(lambda: decide_farm_turn(inquiry, turn, language, declined))
    lost = model and not focus.pending and is_lost(event)
    if model and lost and (task := await task_of(utterance.text, model)):
        reading = replace(turn.reading, wish=replace(turn.reading.wish, task=task))
        helplines = bool(event.greeting and event.greeting.helplines)
        told = replace(turn, reading=reading, worrying=helplines)
        moved, event = await compute(lambda: decide_farm_turn(inquiry, told, language))
        moved = moved.model_copy(update={"by_model": True})
    if isinstance(event, FarmTurnUnderstood):
        request = event.request.model_copy(update={"plot_origin": origin_of(turn, event.request)})
        event = event.model_copy(update={"request": request})
    return [moved, event], True


def leave_plots(inquiry: Inquiry, focus: FarmFocus) -> list[Event]:
    left = focus.model_copy(update={"active": False, "pending": None})
    return [FarmFocusMoved(inquiry=inquiry, focus=left)] if focus.active else []


def _as_a_farmers(turn: FarmTurn) -> FarmTurn:
    """From a farmer, "what is not working?" is about their own plot."""
    reading = turn.reading
    if reading.across != "village_view" or "widely.village" in reading.wish.cues:
        return turn
    return replace(turn, reading=replace(reading, across=None))


def _looks_beyond_own_plots(reading: FarmReading) -> bool:
    """At the whole village, or at the vegetation of a place that is none of the user's."""
    cues, elsewhere = reading.wish.cues, reading.plot and not reading.plot.plots
    measures = reading.across == "crop_trend" and "overhead" in cues and "mine" not in cues
    return reading.across == "village_view" or bool(measures and elsewhere)
