"""Decides what a turn comes to, and where that leaves the conversation. It does no I/O."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import reduce
from uuid import UUID

from fieldnote.common.contracts.focus import Focus, OpenQuestion, Timing, Visit, Wish
from fieldnote.common.contracts.inquiries import (
    Inquiry,
    InquiryEvent,
    PreferenceStated,
    TurnQuestioned,
    TurnSetAside,
    TurnUnderstood,
)
from fieldnote.common.contracts.memory import Task
from fieldnote.common.contracts.requests import Interpretation, Period
from fieldnote.understanding import questions
from fieldnote.understanding.origins import with_origins
from fieldnote.understanding.periods import periods_of
from fieldnote.understanding.places import Doubt, Place, Surroundings, resolve_place
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.requests import History, Preferences
from fieldnote.understanding.settling import settle
from fieldnote.understanding.sides import as_meant, places_at_hand, winner_of
from fieldnote.understanding.tasks import identity
from fieldnote.understanding.wishes import SNAPSHOTS

MOST_VISITS = 16
_IMPLIED_DIRECTIONS = (("water", "increase"), ("burn", "decrease"), ("buildings", "increase"))


@dataclass(frozen=True)
class Turn:
    inquiry: Inquiry
    reading: Reading
    around: Surroundings
    answered: Mapping[UUID, Interpretation]
    """What the focus's visits were answered from, by inquiry."""
    preferences: Preferences
    scene_days: Collection[date] = ()
    """Needed only where the turn's dates have several readings."""
    standings: Sequence[tuple[str, float]] = ()
    """What the last answer ranked, by name. Needed only where the turn points to a winner."""


Decision = tuple[Focus, InquiryEvent]


def decide(turn: Turn) -> Decision:
    reading, question = turn.reading, turn.around.focus.question
    if reading.lasting and reading.lasting.min_patch_ha:
        turn = replace(
            turn, preferences=replace(turn.preferences, major_ha=reading.lasting.min_patch_ha)
        )
    # "Never mind, West Hill" gives up only the place.
    if reading.dismisses and not (reading.names and not reading.wish.target):
        turn = refocused(turn, question=None)
    elif question and (decision := _take_reply(turn, question)):
        return decision
    if reading.act == "measure":
        return _pursue(turn, reading.wish)
    if reading.act in ("unclear", "no"):
        return _ask(turn, question or questions.ask_task(Wish(), unclear=True))
    if reading.act == "preference":
        unit, major_ha = reading.wish.unit, reading.wish.min_patch_ha
        turn = refocused(turn, unit=None) if unit else turn
        place = reading.names[0][0] if reading.names else None
        turn = refocused(turn, mentioned=place) if place else turn
        return turn.around.focus, PreferenceStated(
            inquiry=turn.inquiry, unit=unit, major_ha=major_ha, usual_place=place
        )
    if len(reading.names) == 1 and len(reading.names[0]) == 1:
        turn = refocused(turn, mentioned=reading.names[0][0])
    reason = "thanks" if reading.act == "yes" else reading.act
    return turn.around.focus, TurnSetAside.model_validate(
        {"inquiry": turn.inquiry, "reason": reason}
    )


def stated_in_passing(inquiry: Inquiry, reading: Reading) -> list[PreferenceStated]:
    """A preference beside a question lasts, whatever the question comes to."""
    if reading.lasting is None:
        return []
    unit, major_ha = reading.lasting.unit, reading.lasting.min_patch_ha
    return [PreferenceStated(inquiry=inquiry, unit=unit, major_ha=major_ha, in_passing=True)]


def refocused(turn: Turn, **changes: object) -> Turn:
    focus = turn.around.focus.model_copy(update=changes)
    return replace(turn, around=replace(turn.around, focus=focus))


def _take_reply(turn: Turn, question: OpenQuestion) -> Decision | None:
    """None if the turn is no reply, but a new question or an aside."""
    reading = turn.reading
    about_place = question.clarification.about in questions.PLACE_QUESTIONS
    selects = about_place and turn.around.newly_selected
    if not (selects and reading.act == "yes") and (choice := questions.chosen(reading, question)):
        bare = replace(turn, reading=Reading("measure", choice))
        return _pursue(bare, questions.overlay(question.wish, choice))
    if reading.act in ("unsupported", "no_model", "preference", "help"):
        return None
    if not selects and (reading.ordinal or reading.act == "yes"):
        return _ask(turn, question)
    if about_place:
        return _take_place(turn, question)
    supplied = bool(reading.wish.analysis or reading.wish.target)
    if question.clarification.mention:
        # Dates or a limit are in doubt, and the rest of the request still waits.
        supplied = reading.act == "measure" and not reading.wish.stands_alone
    reply = questions.as_reply(reading.wish, question)
    return _pursue(turn, questions.overlay(question.wish, reply)) if supplied else None


def _take_place(turn: Turn, question: OpenQuestion) -> Decision | None:
    reading, around = turn.reading, turn.around
    wish = questions.overlay(question.wish, reading.wish)
    pointer = reading.reference.kind if reading.reference else None
    if pointer == "here" and around.selection:
        # Asked where, "here" means the selection, however old.
        return _pursue(
            refocused(turn, selection=None), reading.wish if reading.wish.stands_alone else wish
        )
    if reading.places or around.newly_selected or pointer not in (None, "here", "there"):
        task = (reading.wish.analysis, reading.wish.target)
        repeats = task == (question.wish.analysis, question.wish.target)
        return None if reading.wish.stands_alone and not repeats else _pursue(turn, wish)
    if reading.act == "no":
        declined = [choice.region for choice in question.choices if choice.region]
        return _ask(turn, questions.ask_place(Doubt("no_region"), wish, around, declined))
    if reading.act == "measure" and (pointer or not reading.wish.analysis):
        # "How much?" and "there" may well be about the place that is still in doubt.
        return _ask(turn, question.model_copy(update={"wish": wish}))
    return None


def _pursue(turn: Turn, wish: Wish) -> Decision:
    """Settle the place, the task and the dates, asking about the first that is in doubt."""
    reading, around, focus = turn.reading, turn.around, turn.around.focus
    wish = said = as_meant(wish, reading, around)
    place = _place(turn, wish)
    wish = _placed(turn, wish, place if isinstance(place, Place) else Place(None))
    outcome = settle(wish, history_of(turn), around, turn.inquiry.id)

    if isinstance(place, Doubt) and (outcome or wish.compares or place.about != "no_region"):
        ruled_out = (*reading.ruled_out, *wish.beside)
        return _ask(turn, questions.ask_place(place, wish, around, ruled_out))
    if outcome is None:
        known = [wish.region] if wish.region else places_at_hand(around)
        lacks_side = wish.compares and known
        return _ask(
            turn,
            questions.ask_side(wish, known, around) if lacks_side else questions.ask_task(wish),
        )
    if wish.dated and len(wish.timings) != 1:
        return _ask(turn, questions.ask_dates(wish))
    if wish.unread:
        return _ask(turn, questions.ask_unread(wish))
    # The unit of a suggested figure is for its answer alone.
    unit = focus.unit if wish.suggested else wish.unit or focus.unit
    moved = reduce(visited, outcome.visits, focus).model_copy(
        update={"selection": around.selection, "unit": unit}
    )
    request = with_origins(outcome.request, said, wish, focus.visits)
    return moved, TurnUnderstood(inquiry=turn.inquiry, request=request)


def _placed(turn: Turn, wish: Wish, place: Place) -> Wish:
    timings = _with_scenes(wish.timings, turn.scene_days)
    wish = wish.model_copy(
        update={"region": place.region, "region_source": place.source, "timings": timings}
    )
    if turn.reading.amends and wish.target and not (wish.analysis or wish.direction):
        wish = wish.model_copy(update={"direction": _direction_asked(turn.around.focus)})
    task = place.task or turn.reading.description
    if task and not (wish.target or wish.compares):
        # A return to a place takes up its work again, unless the turn sets other work.
        resumed = {"target"} if wish.analysis else {"analysis", "target", "direction"}
        wish = wish.model_copy(update=task.model_dump(include=resumed))
    if isinstance(task, Task) and (days := turn.around.days_of.get(task)):
        return _on_days(wish, task, days)
    return wish


def _on_days(wish: Wish, task: Task, days: Sequence[date]) -> Wish:
    """Remembered work that is asked for again, or for its "same dates", has those dates."""
    repeats = wish.analysis in (None, task.analysis) and wish.target in (None, task.target)
    if wish.timings or not (repeats or wish.dates_said):
        return wish
    first, last = (Period(first=day, last=day) for day in (days[0], days[-1]))
    timing = (
        Timing(during=last)
        if first == last or wish.analysis in SNAPSHOTS
        else Timing(start=first, end=last)
    )
    again = (
        {"analysis": task.analysis, "direction": wish.direction or task.direction}
        if repeats
        else {}
    )
    return wish.model_copy(update={"timings": (timing,), **again})


def _direction_asked(focus: Focus) -> str | None:
    """That of the last request, unless it may have come with a flood, a fire or new buildings."""
    last = focus.visits[-1].request if focus.visits else None
    if last is None or (last.target, last.direction) in _IMPLIED_DIRECTIONS:
        return None
    return last.direction


def history_of(turn: Turn) -> History:
    """The scenes of a comparison are those of all its sides, and so pin none of them."""
    focus = turn.around.focus
    return History(
        visits=[visit for visit in focus.visits if not visit.request.sides],
        answered={key: one for key, one in turn.answered.items() if one.analysis != "compare"},
        preferences=replace(turn.preferences, unit=focus.unit or turn.preferences.unit),
    )


def _with_scenes(timings: tuple[Timing, ...], days: Collection[date]) -> tuple[Timing, ...]:
    """People copy dates from their scenes, so 10/03/2023 is the day of which there is one."""
    fitting = tuple(
        timing
        for timing in timings
        if all(any(p.first <= day <= p.last for day in days) for p in periods_of(timing))
    )
    # A season is no copied date, and another hemisphere's summer is no answer.
    brief = all((p.last - p.first).days < 31 for timing in timings for p in periods_of(timing))
    return fitting if fitting and brief else timings


def _place(turn: Turn, wish: Wish) -> Place | Doubt:
    """A place that an open question had settled stands, unless the reply moves it."""
    reading, around = turn.reading, turn.around
    settled = wish.region and wish.region.id in around.gazetteer.regions
    moves = reading.places or around.newly_selected
    if settled and (reading.wish.region or not moves):
        return Place(wish.region, wish.region_source)
    if reading.winner:
        return winner_of(reading.winner, turn.standings, around)
    if wish.compares and wish.compares != "places":
        if not (wish.sides or (wish.compares == "again" and reading.names)):
            return Place(None)  # Each side has its own.
        if reading.reference and reading.reference.kind in ("previous", "before"):
            reading = replace(reading, reference=None)  # It points to a result.
    at_hand, pointer = places_at_hand(around), reading.reference
    if len(at_hand) > 1 and not moves:
        if pointer is None or pointer.kind in ("here", "there", "previous", "back"):
            return Doubt("ambiguous_region", at_hand)
        focus = around.focus.model_copy(update={"places": tuple(at_hand)})
        around = replace(around, focus=focus)  # "The second" is the second that was compared.
    return resolve_place(reading, around)


def _ask(turn: Turn, question: OpenQuestion) -> Decision:
    """A selection that the question has taken into account is not its reply."""
    update: dict[str, object] = {"question": question}
    if question.wish.region or question.clarification.about in questions.PLACE_QUESTIONS:
        update["selection"] = turn.around.selection
    if question.wish.region and not question.wish.compares:
        update["mentioned"] = question.wish.region  # The question may go unanswered.
    asked = TurnQuestioned(inquiry=turn.inquiry, clarification=question.clarification)
    return turn.around.focus.model_copy(update=update), asked


def visited(focus: Focus, visit: Visit) -> Focus:
    region, same = visit.request.region, identity(visit.request)
    others = [other for other in focus.visits if identity(other.request) != same]
    places = dict.fromkeys([*focus.places, region] if region else focus.places)
    return Focus(visits=(*others, visit)[-MOST_VISITS:], places=tuple(places)[:MOST_VISITS])
