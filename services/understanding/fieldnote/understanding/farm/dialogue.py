"""Decides what a turn about a plot comes to, and where that leaves the conversation. No I/O."""

from dataclasses import replace

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.farm_focus import Agenda, FarmFocus, FarmFocusMoved, Pending
from fieldnote.common.contracts.farm_talk import (
    AsideReason,
    FarmQuestion,
    FarmTurnEvent,
    FarmTurnQuestioned,
    FarmTurnSetAside,
    FarmTurnUnderstood,
    Greeting,
)
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.notices import FollowUp
from fieldnote.common.vocabulary.emergencies import speaks_of_health
from fieldnote.understanding.farm.across_drafts import asked_across
from fieldnote.understanding.farm.dangers import is_worrying
from fieldnote.understanding.farm.drafts import pursue
from fieldnote.understanding.farm.follow_ups import next_follow_up, put, sequel
from fieldnote.understanding.farm.listings import list_plots
from fieldnote.understanding.farm.openings import open_turn
from fieldnote.understanding.farm.plot_choice import PLOT_QUESTIONS, as_owner
from fieldnote.understanding.farm.replies import take_reply
from fieldnote.understanding.farm.turns import Aside, FarmTurn, Passed, Step


def decide_farm_turn(
    inquiry: Inquiry, turn: FarmTurn, language: Language, declined: AsideReason | None = None
) -> tuple[FarmFocusMoved, FarmTurnEvent]:
    """`declined`: a farmer has asked for what only staff may see."""
    step = Aside(declined) if declined else _step(turn)
    if step == Aside("follow_ups"):  # To ask for them is to be asked afresh.
        turn = replace(turn, focus=turn.focus.model_copy(update={"greeted": (), "pending": None}))
    pending = _left_pending(turn, step)
    passed = step if isinstance(step, Passed) else None
    follow_up = None if pending or _asks_on(step) else next_follow_up(turn, passed)
    greeted = [one.id for one in turn.due if one.id in turn.focus.greeted or one == follow_up]
    update = {
        "active": True,
        "language": language,
        "pending": put(turn, follow_up) if follow_up else pending,
        "greeted": tuple(greeted),
    }
    focus = _moved(turn, step).model_copy(update=update)
    told = tuple(notice.id for notice in turn.alerts)
    event = _event(inquiry, turn, step, language, _greeting(turn, step, follow_up))
    return FarmFocusMoved(inquiry=inquiry, focus=focus, told=told), event


def is_adding(focus: FarmFocus) -> bool:
    """Whether the next turn is likely to describe a new plot."""
    pending = focus.pending
    if pending is None:
        return False
    return pending.question.about == "no_plot" or pending.agenda.draft.task == "add_plot"


def is_lost(event: FarmTurnEvent) -> bool:
    """Whether the rules could not tell what the turn is after."""
    if isinstance(event, FarmTurnQuestioned):
        return event.question.about == "intent"
    return isinstance(event, FarmTurnSetAside) and event.reason == "unsupported"


def _step(turn: FarmTurn) -> Step:
    pending, listing = turn.focus.pending, turn.reading.listing
    if draft := asked_across(turn):
        return pursue(as_owner(turn), Agenda(draft=draft), turn.reading.wish)
    if listing:
        return Aside(listing)
    return (pending and take_reply(turn, pending)) or open_turn(turn)


def _may_be_a_call_for_help(turn: FarmTurn, step: Step) -> bool:
    """No list holds every way to say it, so whatever is not understood gets the numbers."""
    reading, wish = turn.reading, turn.reading.wish
    if turn.worrying or is_worrying(reading.text, turn.catalogue):
        return True
    strange = bool(reading.strange)
    if isinstance(step, Pending):
        about = step.question.about
        missed = about == "intent" or (strange and about != "confirm" and not reading.plot)
    else:
        missed = isinstance(step, Aside) and (strange or step.reason == "unsupported")
    of_crops = wish.product or wish.target or wish.crop or wish.symptoms
    if (
        missed
        and not (of_crops or wish.cues & {"amend", "trouble"})
        and len(reading.text.split()) > 1
    ):
        return True
    understood = reading.across or (wish.task and wish.product)
    placed = wish.task and (of_crops or "topic.farm" in wish.cues)  # A task alone may be a guess.
    puzzling = not understood and (missed or reading.act == "help" or (strange and not placed))
    return speaks_of_health(reading.text, turn.catalogue, puzzling=puzzling)


def _left_pending(turn: FarmTurn, step: Step) -> Pending | None:
    if isinstance(step, Passed):
        return step.pending or sequel(step.request)
    if isinstance(step, Pending):
        # Having not understood one turn, Fieldnote still listens for the reply to its follow-up.
        earlier = turn.focus.pending
        return earlier if step.question.about == "intent" and earlier and earlier.optional else step
    earlier = turn.focus.pending
    waits = earlier and earlier.optional and earlier.question.about == "outcome"
    return step.pending or (earlier if waits else None)


def _asks_on(step: Step) -> bool:
    """The answer to an unknown product asks what is on its pack."""
    product = step.request.product if isinstance(step, Passed) else None
    return bool(product and product.contents.unknown)


def _moved(turn: FarmTurn, step: Step) -> FarmFocus:
    focus = turn.focus
    if isinstance(step, Aside):
        return focus
    request = step.request if isinstance(step, Passed) else step.agenda.draft
    if isinstance(step, Passed):
        focus = focus.model_copy(update={"last": request})
    if request.task == "add_plot" and isinstance(step, Passed):
        return focus.model_copy(update={"plot": None, "target": None})
    if isinstance(step, Pending) and step.question.about in PLOT_QUESTIONS:
        # Until it is answered, no later turn may fall back on the plot that was left.
        return focus.model_copy(update={"plot": None, "selection": turn.selection, "target": None})
    if request.plot is None:
        return focus
    same_plot = focus.plot is not None and focus.plot.id == request.plot.id
    spoken_of = request.target or (request.subject and request.subject.target)
    target = spoken_of if spoken_of and spoken_of.said else focus.target if same_plot else None
    return focus.model_copy(
        update={"plot": request.plot, "selection": turn.selection, "target": target}
    )


def _greeting(turn: FarmTurn, step: Step, follow_up: FollowUp | None) -> Greeting | None:
    alerts = tuple(notice.alert for notice in turn.alerts if notice.alert)
    plot = turn.roster.named(follow_up.plot_id) if follow_up else None
    question = _question(step.pending) if isinstance(step, Passed) and step.pending else None
    greeting = Greeting(
        follow_up=follow_up,
        plot=plot,
        alerts=alerts,
        question=question,
        helplines=_may_be_a_call_for_help(turn, step),
    )
    return None if greeting == Greeting() else greeting


def _event(
    inquiry: Inquiry, turn: FarmTurn, step: Step, language: Language, greeting: Greeting | None
) -> FarmTurnEvent:
    common = {"inquiry": inquiry, "language": language, "greeting": greeting}
    if isinstance(step, Passed):
        return FarmTurnUnderstood.model_validate(
            common | {"request": step.request, "first": step.first}
        )
    if isinstance(step, Aside):
        plots, unlisted = list_plots(turn, step.reason)
        aside = {"reason": step.reason, "plots": plots, "unlisted": unlisted}
        return FarmTurnSetAside.model_validate(common | aside)
    return FarmTurnQuestioned.model_validate(common | {"question": _question(step)})


def _question(pending: Pending) -> FarmQuestion:
    draft = None if pending.question.about == "intent" else pending.agenda.draft
    return pending.question.model_copy(update={"draft": draft})
