"""Offers what an unknown name or typed coordinates may mean."""

from fieldnote.common.contracts.focus import OpenQuestion
from fieldnote.common.contracts.places import Candidates, LocatePoint, SearchPlaces
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.runtime.bus import Bus
from fieldnote.understanding.dialogue import Turn
from fieldnote.understanding.ground import asking
from fieldnote.understanding.ground.coordinates import Typed

SEARCH_TIMEOUT_S = 15


async def offer_places(question: OpenQuestion, turn: Turn, bus: Bus) -> OpenQuestion:
    """The question stands as it is, unless the geocoder has something to offer."""
    mention = question.clarification.mention
    if question.clarification.about == "unknown_region" and asking.worth_searching(mention):
        with unless_unavailable():
            query = SearchPlaces(name=asking.with_context(mention, turn.reading.text))
            found = await bus.ask(query, timeout=SEARCH_TIMEOUT_S)
            if found.items or found.too_large:
                return asking.ask_to_confirm(
                    question, found, turn.around.gazetteer.similar(mention)
                )
    return question


async def offer_points(question: OpenQuestion, typed: Typed, bus: Bus) -> OpenQuestion:
    if not typed.readings:
        raise Refusal("Those coordinates are not on the Earth. Try a form like 17.46 N, 78.35 E.")
    points = [await bus.ask(LocatePoint(**each._asdict())) for each in typed.readings]
    return asking.ask_to_confirm(question, Candidates(items=tuple(p.items[0] for p in points)))
