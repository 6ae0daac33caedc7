"""Makes every place of a turn an ordinary region, and then lets the dialogue decide."""

from collections.abc import Awaitable, Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.focus import OpenQuestion, Wish
from fieldnote.common.contracts.inquiries import TurnQuestioned
from fieldnote.common.contracts.places import ConfirmPlace, RegionKept
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Clarification, RegionName
from fieldnote.common.runtime.bus import Bus
from fieldnote.understanding.dialogue import Decision, Turn, refocused
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.ground import asking, lookup, refocusing
from fieldnote.understanding.ground.anchors import Bearings, name_of
from fieldnote.understanding.ground.buffers import unread_distance
from fieldnote.understanding.ground.coordinates import find_point
from fieldnote.understanding.ground.drawing import Drawing, InDoubt
from fieldnote.understanding.ground.naming import Naming, find_naming
from fieldnote.understanding.ground.script import GAP, Script
from fieldnote.understanding.ground.shares import spelt_out
from fieldnote.understanding.places import Doubt
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.terms import said, split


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
            return asking.ask(turn, asking.say_why_not(refusal.detail))

    async def _take_reply(self, turn: Turn) -> Decision | None:
        """None unless the turn says which place a question about ground was waiting for."""
        reading, question = turn.reading, turn.around.focus.question
        if question is None or not (question.retold or question.clarification.detail):
            return None
        region = asking.region_picked(turn, question)
        if region and region.id not in turn.around.gazetteer.regions:
            confirmed = (await self.bus.send(ConfirmPlace(region_id=region.id))).region
            turn, region = _meaning(turn, [confirmed]), name_of(confirmed)
            if not question.retold:
                settled = (Wish(region=region, region_source="text"),) * len(question.choices)
                question = question.model_copy(update={"choices": settled})
                return await self.decide(refocused(turn, question=question))
        if region and question.retold:
            turn = _meaning(turn, [turn.around.gazetteer.entry(region)])
        words = region.name if region else asking.place_said(reading)
        if not (question.retold and words):
            return None
        waiting = OpenQuestion(clarification=Clarification(about="no_region"), wish=question.wish)
        turn = refocused(turn, question=waiting if question.wish.target else None)
        turn = replace(turn, reading=replace(reading, wish=question.wish))
        return await self._take_text(await self._reread(turn, question.retold.replace(GAP, words)))

    async def _take_text(self, turn: Turn) -> Decision:
        reading, around = turn.reading, turn.around
        if around.focus.question and reading.text in around.focus.question.clarification.options:
            return await self.decide(turn)
        naming = find_naming(reading.text)
        if reading.act == "unsupported" and not (naming or reading.places):
            return await self.decide(turn)  # Ground drawn for it would confuse the next turn.
        terms = split(naming.what if naming else reading.text)
        script = Script.of(around.gazetteer.mark_names(terms, self.english))
        script = replace(script, text=spelt_out(script.text))
        tail = naming.tail if naming else ""
        if typed := find_point(script.text):
            doubt = Doubt("unknown_region", mention=script.text[slice(*typed.span)])
            question = asking.wait_for(doubt, script.put(typed.span, GAP).spoken() + tail, turn)
            return asking.ask(turn, await lookup.offer_points(question, typed, self.bus))
        drawing = Drawing(script, Bearings(around, self.evidence), self.bus)
        # North Farm Road is not North Farm.
        lengthened = any(name.text.strip() in reading.unknown for name in script.names)
        try:
            if not lengthened:
                await drawing.draw_all(naming=bool(naming))
            if naming:
                return await self._keep(turn, drawing, naming)
            if drawing.made:
                turn = await self._reread(_meaning(turn, drawing.made), drawing.script.spoken())
            return await self._pursue(_settled(turn, drawing.script), drawing.used)
        except InDoubt as stop:
            turn = _meaning(turn, drawing.made)
            question = asking.wait_for(stop.doubt, stop.retold + tail, turn)
            return asking.ask(turn, await lookup.offer_places(question, turn, self.bus))

    async def _pursue(self, turn: Turn, used: Sequence[RegionName]) -> Decision:
        reading, around, visit = turn.reading, turn.around, None
        if used and len(reading.names) == 1 and not reading.wish.compares:
            visit = refocusing.carried_over(
                around.focus, reading.names[0][0], used, around.gazetteer
            )
        before = refocusing.with_visit(around.focus, visit)
        focus, outcome = await self.decide(replace(turn, around=replace(around, focus=before)))
        focus, question = refocusing.without_visit(focus, visit), focus.question
        if not (question and isinstance(outcome, TurnQuestioned)):
            return focus, outcome
        waiting = around.focus.question
        if reading.unknown and question.clarification.mention == reading.unknown:
            question = await lookup.offer_places(question, turn, self.bus)
        elif waiting and not reading.places and asking.is_about_place(question):
            question = question.model_copy(update={"retold": waiting.retold})
        return asking.asked(turn, focus, question)

    async def _keep(self, turn: Turn, drawing: Drawing, naming: Naming) -> Decision:
        """A turn that also asks something goes on to measure it, under the new name."""
        turn = refocused(_meaning(turn, drawing.made), question=None)
        about = (await self._reread(turn, drawing.script.spoken())) if naming.what else None
        reading = _settled(about, drawing.script, naming=True).reading if about else None
        if reading and (reading.part or reading.unknown or len(reading.names) > 1):
            raise Refusal("I cannot tell which one piece of ground you mean to keep.")
        place, kept = await drawing.keep(naming.name)
        turn = _meaning(turn, [kept])
        if reading and reading.names and reading.wish.target and drawing.script.text.count(" ") > 2:
            return await self.decide(await self._reread(turn, drawing.script.spoken()))
        focus = refocusing.turned_to(turn.around.focus, place, name_of(kept), turn.inquiry.id)
        focus = focus.model_copy(update={"selection": turn.around.selection})
        return focus, RegionKept(inquiry=turn.inquiry, region=kept)

    async def _reread(self, turn: Turn, text: str) -> Turn:
        """An errand's words are no longer in the text, so what they said is carried over."""
        reading, before = await self.read(text, turn.around.gazetteer), turn.reading.wish
        if before.errand:
            places = reading.wish.model_dump(include={"beside", "compares"})
            reading = replace(reading, act="measure", wish=Wish(**dict(before) | places))
        return replace(turn, reading=reading)


def _settled(turn: Turn, script: Script, *, naming: bool = False) -> Turn:
    """Ground that could not be drawn becomes a question, and is never left out of the request."""
    reading = turn.reading
    unread = script.spoken(unread_distance(script.text))
    if asking.is_proper(reading.unknown) and (reading.part or unread or naming):
        name = asking.with_context(reading.unknown, reading.text)
        doubt = Doubt("unknown_region", turn.around.gazetteer.similar(reading.unknown), name)
        raise InDoubt(doubt, said(split(reading.text)).replace(name, GAP, 1))
    if unread:
        raise Refusal(asking.NO_SUCH_GROUND.format(words=unread))
    return turn


def _meaning(turn: Turn, regions: Sequence[Region]) -> Turn:
    if not regions:
        return turn
    gazetteer = turn.around.gazetteer.meaning(regions)
    return replace(turn, around=replace(turn.around, gazetteer=gazetteer))
