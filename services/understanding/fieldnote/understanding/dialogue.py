"""Decides what a turn comes to, and where that leaves the conversation. It does no I/O."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from uuid import UUID

from fieldnote.common.contracts.focus import Focus, OpenQuestion, Visit, Wish
from fieldnote.common.contracts.inquiries import (
    Inquiry,
    InquiryEvent,
    PreferenceStated,
    TurnQuestioned,
    TurnSetAside,
    TurnUnderstood,
)
from fieldnote.common.contracts.requests import ImageryRequest, Interpretation
from fieldnote.understanding import questions
from fieldnote.understanding.places import Doubt, Place, Surroundings, resolve_place
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.requests import Preferences, complete

MOST_VISITS = 16


@dataclass(frozen=True)
class Turn:
    inquiry: Inquiry
    reading: Reading
    around: Surroundings
    answered: Mapping[UUID, Interpretation]
    """What the focus's visits were answered from, by inquiry."""
    preferences: Preferences


Decision = tuple[Focus, InquiryEvent]


def decide(turn: Turn) -> Decision:
    reading, focus = turn.reading, turn.around.focus
    if focus.question and (decision := _take_reply(turn, focus.question)):
        return decision
    if reading.act == "measure":
        return _pursue(turn, reading.wish)
    if reading.act == "preference":
        unit, major_ha = reading.wish.unit, reading.wish.min_patch_ha
        stated = PreferenceStated(inquiry=turn.inquiry, unit=unit, major_ha=major_ha)
        return focus.model_copy(update={"unit": None} if unit else {}), stated
    if reading.act in ("unclear", "no"):
        return _ask(turn, questions.ask_task(Wish(), unclear=True))
    return _set_aside(turn)


def _take_reply(turn: Turn, question: OpenQuestion) -> Decision | None:
    reading = turn.reading
    about_place = question.clarification.about in questions.PLACE_QUESTIONS
    if choice := questions.chosen(reading, question):
        bare = replace(turn, reading=Reading("measure", choice))
        return _pursue(bare, questions.overlay(question.wish, choice))
    if reading.act in ("unsupported", "preference", "help"):
        return None
    if reading.act == "no" and about_place and not turn.around.newly_selected:
        declined = [choice.region for choice in question.choices if choice.region]
        return _ask(
            turn, questions.ask_place(Doubt("no_region"), question.wish, turn.around, declined)
        )
    if reading.ordinal or (reading.act == "yes" and not turn.around.newly_selected):
        return _ask(turn, question)
    if questions.is_reply(reading, question, turn.around):
        if about_place and reading.reference and reading.reference.kind == "here":
            # Asked where, "here" means the selection, however old.
            unspent = turn.around.focus.model_copy(update={"selection": None})
            turn = replace(turn, around=replace(turn.around, focus=unspent))
        return _pursue(turn, questions.overlay(question.wish, reading.wish))
    return None


def _pursue(turn: Turn, wish: Wish) -> Decision:
    """Settle the place, the task and the dates, asking about the first that is in doubt."""
    reading, around, focus = turn.reading, turn.around, turn.around.focus
    place = _place(turn, wish)
    if isinstance(place, Place):
        wish = wish.model_copy(update={"region": place.region, "region_source": place.source})
        if place.task and not (wish.analysis or wish.target):
            task = place.task.model_dump(include={"analysis", "target", "direction"})
            wish = wish.model_copy(update=task)
    else:
        wish = wish.model_copy(update={"region": None, "region_source": None})
    preferences = replace(turn.preferences, unit=focus.unit or turn.preferences.unit)
    completion = complete(wish, focus.visits, turn.answered, preferences)

    if isinstance(place, Doubt) and (completion or place.about != "no_region"):
        return _ask(turn, questions.ask_place(place, wish, around, reading.ruled_out))
    if completion is None:
        return _ask(turn, questions.ask_task(wish))
    if wish.timings is not None and len(wish.timings) != 1:
        return _ask(turn, questions.ask_dates(wish))
    moved = _visit(focus, Visit(inquiry_id=turn.inquiry.id, request=completion.stated))
    moved = moved.model_copy(
        update={"selection": around.selection, "unit": wish.unit or focus.unit}
    )
    return moved, TurnUnderstood(inquiry=turn.inquiry, request=completion.request)


def _place(turn: Turn, wish: Wish) -> Place | Doubt:
    """A place that an open question had settled stands, unless the reply moves it."""
    reading, around = turn.reading, turn.around
    settled = wish.region and wish.region.id in around.gazetteer.regions
    moves = reading.names or reading.unknown or reading.description or around.newly_selected
    if settled and (reading.wish.region or not moves):
        return Place(wish.region, wish.region_source)
    return resolve_place(reading, around)


def _ask(turn: Turn, question: OpenQuestion) -> Decision:
    """A selection that the question has taken into account is not its reply."""
    update: dict[str, object] = {"question": question}
    if question.wish.region or question.clarification.about in questions.PLACE_QUESTIONS:
        update["selection"] = turn.around.selection
    asked = TurnQuestioned(inquiry=turn.inquiry, clarification=question.clarification)
    return turn.around.focus.model_copy(update=update), asked


def _set_aside(turn: Turn) -> Decision:
    reason = "thanks" if turn.reading.act == "yes" else turn.reading.act
    aside = TurnSetAside.model_validate({"inquiry": turn.inquiry, "reason": reason})
    return turn.around.focus, aside


def _visit(focus: Focus, visit: Visit) -> Focus:
    region = visit.request.region
    others = [other for other in focus.visits if _task(other.request) != _task(visit.request)]
    places = dict.fromkeys([*focus.places, region] if region else focus.places)
    return Focus(visits=(*others, visit)[-MOST_VISITS:], places=tuple(places)[:MOST_VISITS])


def _task(request: ImageryRequest) -> tuple[object, ...]:
    return request.analysis, request.target, request.direction, request.region
