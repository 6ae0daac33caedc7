"""Makes every place of a turn an ordinary region, and then lets the dialogue decide."""

from collections.abc import Awaitable, Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.focus import Focus, OpenQuestion, Wish
from fieldnote.common.contracts.inquiries import TurnQuestioned
from fieldnote.common.contracts.places import (
    Candidates,
    ConfirmPlace,
    LocatePoint,
    NameRegion,
    RegionKept,
    SearchPlaces,
)
from fieldnote.common.contracts.refusals import Refusal, unless_unavailable
from fieldnote.common.contracts.requests import RegionName
from fieldnote.common.runtime.bus import Bus
from fieldnote.understanding import questions
from fieldnote.understanding.dialogue import Decision, Turn
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.ground import asking, phrases, refocusing
from fieldnote.understanding.ground.anchors import Bearings, name_of
from fieldnote.understanding.ground.coordinates import Typed, find_point
from fieldnote.understanding.ground.drawing import Drawing, InDoubt
from fieldnote.understanding.ground.naming import find_naming
from fieldnote.understanding.ground.script import GAP, Script
from fieldnote.understanding.mentions import Reference
from fieldnote.understanding.places import Doubt
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.terms import said, split

SEARCH_TIMEOUT_S = 15


@dataclass(frozen=True)
class Surveyor:
    bus: Bus
    read: Callable[[str, Gazetteer], Awaitable[Reading]]
    decide: Callable[[Turn], Awaitable[Decision]]
    english: Container[str]
    evidence: Mapping[UUID, UUID]
    """The main evidence of the focus's answered visits, by inquiry."""

    async def take(self, turn: Turn) -> Decision:
        try:
            return await self._take_reply(turn) or await self._take_text(turn)
        except Refusal as refusal:
            if refusal.kind in ("unavailable", "failed"):
                raise
            return _ask(turn, asking.say_why_not(refusal.detail))

    async def _take_reply(self, turn: Turn) -> Decision | None:
        """None unless the turn says which place a question about ground was waiting for."""
        reading, around = turn.reading, turn.around
        question = around.focus.question
        if question is None or reading.dismisses:
            return None
        points = around.newly_selected or reading.reference == Reference("here")
        selects = points and not (reading.wish.target or reading.places)
        agrees = around.newly_selected and reading.act == "yes"
        choice = None if agrees else questions.chosen(reading, question)
        region = choice.region if choice else around.selected if selects else None
        if region and region.id not in around.gazetteer.regions and question.clarification.detail:
            confirmed = (await self.bus.send(ConfirmPlace(region_id=region.id))).region
            turn, region = _meaning(turn, [confirmed]), name_of(confirmed)
        elif not question.retold:
            return None
        if region and not question.retold:
            settled = Wish(region=region, region_source="text")
            only = {"choices": (settled,) * len(question.choices)}
            return await self.decide(_refocused(turn, question=question.model_copy(update=only)))
        if region:
            turn = _meaning(turn, [turn.around.gazetteer.entry(region)])
        elif not reading.places or reading.wish.analysis:
            return None
        name = region.name if region else reading.unknown or _only_name(reading)
        waiting = question.model_copy(update={"retold": "", "choices": ()})
        turn = _refocused(turn, question=waiting if question.wish.target else None)
        turn = replace(turn, reading=replace(reading, wish=question.wish))
        return await self._take_text(await self._reread(turn, question.retold.replace(GAP, name)))

    async def _take_text(self, turn: Turn) -> Decision:
        reading, around = turn.reading, turn.around
        asked = around.focus.question
        if asked and reading.text in asked.clarification.options:
            return await self.decide(turn)
        naming = find_naming(reading.text)
        text = naming.what if naming else reading.text
        script = Script.of(around.gazetteer.mark_names(split(text), self.english))
        tail = f", and call it {naming.name}" if naming and naming.name else ""
        if typed := find_point(script.text):
            return await self._offer_point(turn, script, typed, tail)
        drawing = Drawing(script, Bearings(around, self.evidence), self.bus)
        # North Farm Road is not North Farm, and "is it in the northern half?" asks where it is.
        lengthened = any(name.text.strip() in reading.unknown for name in script.names)
        asks_where = reading.wish.aspect == "where" and "mostly" in text and not reading.part
        try:
            if not (lengthened and not naming) and not asks_where:
                await drawing.draw_all(naming=bool(naming))
        except InDoubt as stop:
            return await self._wait(turn, stop.doubt, stop.retold + tail)
        if naming:
            return await self._keep(turn, drawing, naming.name, tail)
        return await self._pursue(turn, drawing)

    async def _pursue(self, turn: Turn, drawing: Drawing, tail: str = "") -> Decision:
        script, visit = drawing.script, None
        if drawing.made or tail:
            turn = await self._reread(_meaning(turn, drawing.made), script.spoken())
        reading, around = turn.reading, turn.around
        unread = script.spoken(phrases.unread_distance(script.text))
        if reading.unknown and (reading.part or unread or tail):
            doubt = Doubt("unknown_region", around.gazetteer.similar(reading.unknown))
            name = asking.with_context(reading.unknown, reading.text)
            retold = said(split(reading.text)).replace(name, GAP, 1) + tail
            return await self._wait(turn, replace(doubt, mention=name), retold)
        if unread:
            turn = replace(turn, reading=replace(reading, act="measure", part=unread))
        if drawing.made and len(reading.names) == 1 and not reading.wish.compares:
            visit = refocusing.carried_over(around.focus, reading.names[0][0], around.gazetteer)
        before = refocusing.with_visit(around.focus, visit)
        focus, outcome = await self.decide(replace(turn, around=replace(around, focus=before)))
        focus, question = refocusing.without_visit(focus, visit), focus.question
        if not (question and isinstance(outcome, TurnQuestioned)):
            return focus, outcome
        if reading.unknown and question.clarification.mention == reading.unknown:
            question = await self._search(turn, question)
        elif (
            (waiting := around.focus.question) and not reading.places and _is_about_place(question)
        ):
            question = question.model_copy(update={"retold": waiting.retold})
        return _asked(turn, focus, question)

    async def _keep(self, turn: Turn, drawing: Drawing, name: str, tail: str) -> Decision:
        script, gazetteer = drawing.script, turn.around.gazetteer
        mask = script.last_name()
        if script.text and not mask:
            return await self._pursue(turn, drawing, tail or " as a region")
        place = drawing.bearings.locate(mask, script, "name")
        if not isinstance(place, RegionName):
            doubt = place if isinstance(place, Doubt) else Doubt("no_region")
            return await self._wait(turn, doubt, GAP + tail)
        kept = next((r for r in drawing.made if r.id == place.id), gazetteer.entry(place))
        if name and (taken := gazetteer.bearing(name)) and taken != [place]:
            raise Refusal(f"There is already a region called {taken[0].name}. Choose another name.")
        if name and not taken:
            kept = (await self.bus.send(NameRegion(region_id=place.id, name=name))).region
        focus = refocusing.turned_to(turn.around.focus, place, name_of(kept), turn.inquiry.id)
        focus = focus.model_copy(update={"selection": turn.around.selection})
        start = script.text.rindex(mask)
        rest = script.put((start, start + len(mask)), "", name_of(kept)).spoken()
        asked = await self._reread(_meaning(_refocused(turn, question=None), [kept]), rest)
        if asked.reading.wish.target and asked.reading.wish.analysis and script.text.count(" ") > 2:
            return await self.decide(asked)
        return focus, RegionKept(inquiry=turn.inquiry, region=kept)

    async def _offer_point(self, turn: Turn, script: Script, typed: Typed, tail: str) -> Decision:
        if not typed.readings:
            raise Refusal(
                "Those coordinates are not on the Earth. Try a form like 17.46 N, 78.35 E."
            )
        points = [await self.bus.ask(LocatePoint(**each._asdict())) for each in typed.readings]
        doubt = Doubt("unknown_region", mention=script.text[slice(*typed.span)])
        question = _waiting(turn, doubt, script.put(typed.span, GAP).spoken() + tail)
        found = Candidates(items=tuple(point.items[0] for point in points))
        return _ask(turn, asking.ask_to_confirm(question, found))

    async def _wait(self, turn: Turn, doubt: Doubt, retold: str) -> Decision:
        question = _waiting(turn, doubt, retold)
        searches = doubt.about == "unknown_region" and doubt.mention
        return _ask(turn, await self._search(turn, question) if searches else question)

    async def _search(self, turn: Turn, question: OpenQuestion) -> OpenQuestion:
        """The question stands as it is, unless the geocoder has something to offer."""
        mention = question.clarification.mention
        if asking.worth_searching(mention):
            with unless_unavailable():
                query = SearchPlaces(name=asking.with_context(mention, turn.reading.text))
                found = await self.bus.ask(query, timeout=SEARCH_TIMEOUT_S)
                if found.items or found.too_large:
                    alike = turn.around.gazetteer.similar(mention)
                    return asking.ask_to_confirm(question, found, alike)
        return question

    async def _reread(self, turn: Turn, text: str) -> Turn:
        """An errand's words are no longer in the text, so it is carried over."""
        reading, before = await self.read(text, turn.around.gazetteer), turn.reading.wish
        if before.errand:
            errand = {"errand": before.errand, "analysis": reading.wish.analysis or before.analysis}
            reading = replace(reading, act="measure", wish=reading.wish.model_copy(update=errand))
        return replace(turn, reading=reading)


def _only_name(reading: Reading) -> str:
    return reading.names[0][0].name if len(reading.names) == 1 else reading.text


def _is_about_place(question: OpenQuestion) -> bool:
    return question.clarification.about in questions.PLACE_QUESTIONS


def _meaning(turn: Turn, regions: Sequence[Region]) -> Turn:
    gazetteer = turn.around.gazetteer.meaning(regions)
    return replace(turn, around=replace(turn.around, gazetteer=gazetteer))


def _refocused(turn: Turn, **changes: object) -> Turn:
    focus = turn.around.focus.model_copy(update=changes)
    return replace(turn, around=replace(turn.around, focus=focus))


def _waiting(turn: Turn, doubt: Doubt, retold: str) -> OpenQuestion:
    """The turn's own wish is in its text. What an earlier question waited for waits on."""
    earlier, wish = turn.around.focus.question, turn.reading.wish
    held = earlier.wish if earlier and _is_about_place(earlier) else Wish()
    if wish.errand:
        held = questions.overlay(held, Wish(errand=wish.errand, analysis=wish.analysis))
    return questions.ask_place(doubt, held, turn.around, ()).model_copy(update={"retold": retold})


def _ask(turn: Turn, question: OpenQuestion) -> Decision:
    focus = turn.around.focus.model_copy(update={"selection": turn.around.selection})
    return _asked(turn, focus, question)


def _asked(turn: Turn, focus: Focus, question: OpenQuestion) -> Decision:
    asked = TurnQuestioned(inquiry=turn.inquiry, clarification=question.clarification)
    return focus.model_copy(update={"question": question}), asked
