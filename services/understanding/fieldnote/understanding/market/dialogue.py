"""Decides what a turn about a market comes to, and where that leaves the conversation. No I/O."""

from dataclasses import replace
from datetime import date
from typing import cast

from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.market_talk import (
    MarketFocus,
    MarketRequest,
    MarketTask,
    MarketTurnQuestioned,
    MarketTurnUnderstood,
    TopicWords,
)
from fieldnote.common.contracts.research import Budget
from fieldnote.understanding.market.reading import MarketReading
from fieldnote.understanding.market.times import bearing_on, moved_end, period_named, times_of
from fieldnote.understanding.market.topics import same_subject, words_of

_OF_A_CALL = ("why", "sources", "certainty", "track_record", "decision")
_OF_EVERY_MARKET = ("beliefs", "changes", "track_record", "unwatch", "watches")
_LOOKING_UP = ("research", "beliefs", "changes")
_DEEPER: dict[Budget, Budget] = {"low": "mid", "mid": "high", "high": "high"}
_LEAST_CONFIDENCE = 0.3
_LONGEST_ELLIPSIS = 4
"""Words."""

Decision = tuple[MarketFocus, MarketTurnUnderstood | MarketTurnQuestioned]


def decide_market_turn(
    inquiry: Inquiry, reading: MarketReading, focus: MarketFocus, today: date
) -> Decision:
    lost = reading.intent == "none" or reading.confidence < _LEAST_CONFIDENCE
    if reading.intent == "none" or (lost and _is_an_ellipsis(reading)):
        reading = replace(reading, intent="again")
    base = _base(reading, focus)
    named = period_named(base.task, reading.whens, reading.cues, today)
    topic = _topic(reading, focus, base.task, named)
    whens = tuple(when for when in reading.whens if when.text != named)
    if reading.intent != "again":
        whens = tuple(bearing_on(base.task, whens, reading.cues))
    times = times_of(base.task, whens, reading.cues, today)
    if reading.intent == "again" and times:
        times = moved_end(base.times, times)
    request = base.model_copy(
        update={
            "topic": words_of(topic),
            "times": times if times and (whens or reading.cues.has("ago.0")) else base.times,
            "budget": _budget(reading, base),
            "side": reading.side or base.side,
            "every_market": not topic.subject and reading.cues.has("scope.all"),
            "whole_record": base.task == "track_record" and _of_the_whole_record(reading, base),
            "every_hours": reading.every_hours or base.every_hours,
        }
    )

    def ask(about: str, **details: object) -> Decision:
        asked = {"inquiry": inquiry, "about": about, "request": request, **details}
        waiting = {"topic": topic, "waiting": request} if about != "intent" else {}
        kept = {"last_turn": focus.last_turn if topic == focus.topic else None} if waiting else {}
        moved = focus.model_copy(update={"active": True, **waiting, **kept})
        return moved, MarketTurnQuestioned.model_validate(asked)

    if lost and not _is_an_ellipsis(reading) and not (reading.topic.subject and reading.cues.hits):
        return ask("intent")
    if reading.rivals and not focus.waiting and base.task != "decision":
        return ask("topic", choices=reading.rivals)
    if not topic.subject and (topic.place or not _needs_no_topic(request, focus)):
        return ask("topic")
    if times is None:
        return ask("dates", mention=", ".join(dict.fromkeys(when.text for when in whens)))
    in_hand = base.task in _OF_A_CALL and topic == focus.topic and not whens
    request = request.model_copy(update={"follows": focus.last_turn if in_hand else None})
    understood = MarketTurnUnderstood(inquiry=inquiry, request=request)
    return _moved(focus, topic, understood), understood


def _base(reading: MarketReading, focus: MarketFocus) -> MarketRequest:
    """The request that the turn's own words are laid over."""
    last = focus.last
    if reading.intent == "again":
        advises = reading.side or reading.cues.has("budget")
        repeated = focus.waiting or last or MarketRequest(task="research")
        if advises and repeated.task != "research" and not focus.waiting:
            return MarketRequest(task="research")
        return repeated
    task = cast("MarketTask", reading.intent)
    if focus.waiting and not focus.topic.subject and _is_a_bare_topic(reading):
        return focus.waiting
    if task == "research" and last and last.task == task and not _moves_on(reading, focus):
        return last
    return MarketRequest(task=task, note=reading.cues.text if task == "decision" else "")


def _is_an_ellipsis(reading: MarketReading) -> bool:
    brief = len(reading.cues.text.split()) <= _LONGEST_ELLIPSIS
    return brief and bool(reading.topic != TopicWords() or reading.whens)


def _is_a_bare_topic(reading: MarketReading) -> bool:
    return len(reading.cues.text.split()) <= len(words_of(reading.topic).split())


def _moves_on(reading: MarketReading, focus: MarketFocus) -> bool:
    """To name the market again is to ask afresh, unless the turn asks for more on it."""
    subject = reading.topic.subject
    deepens = reading.cues.has("budget.more") and same_subject(subject, focus.topic.subject)
    return bool(subject) and not deepens


def _topic(reading: MarketReading, focus: MarketFocus, task: MarketTask, period: str) -> TopicWords:
    said, held = reading.topic.model_copy(update={"period": period}), focus.topic
    if reading.rivals and focus.waiting:
        said = said.model_copy(update={"subject": reading.rivals[-1]})
    if not said.subject and reading.cues.has("scope.all") and task in _OF_EVERY_MARKET:
        return TopicWords()
    same = not said.subject or same_subject(said.subject, held.subject)
    if same and task == "decision":
        return held  # "I bought at a low price in Pune" names no other market.
    continues = not said.subject or (same and (task in _OF_A_CALL or not _moves_on(reading, focus)))
    remeasured = bool(said.measure) and not same_subject(said.measure, held.measure)
    elides = reading.intent == "again" and not (remeasured and held.measure)
    if not (continues or elides or focus.waiting):
        return said
    kept = ("subject", "measure") if same and not remeasured else ()
    changes = {name: words for name, words in said if words and name not in kept}
    pooled = {"place": ""} if reading.cues.has("scope.everywhere") else {}
    return held.model_copy(update=changes | pooled)


def _budget(reading: MarketReading, base: MarketRequest) -> Budget:
    if reading.cues.has("budget.high"):
        return "high"
    return _DEEPER[base.budget] if reading.cues.has("budget.more") else base.budget


def _of_the_whole_record(reading: MarketReading, base: MarketRequest) -> bool:
    return reading.cues.has("tally", "scope.all") or (base.whole_record and not reading.whens)


def _needs_no_topic(request: MarketRequest, focus: MarketFocus) -> bool:
    """After an answer about every market, "why?" is about the first that it named."""
    of_a_call = request.task in _OF_A_CALL and request.task != "decision"
    return request.task in _OF_EVERY_MARKET or (of_a_call and focus.last_turn is not None)


def _moved(focus: MarketFocus, topic: TopicWords, understood: MarketTurnUnderstood) -> MarketFocus:
    request = understood.request
    cites = request.task in _LOOKING_UP or (request.task in _OF_A_CALL and not request.follows)
    kept = focus.last_turn if topic == focus.topic else None
    repeatable = request.task not in (*_OF_A_CALL, "watches") or request.task == "track_record"
    return MarketFocus(
        active=True,
        topic=topic,
        last=request.model_copy(update={"follows": None}) if repeatable else focus.last,
        last_turn=understood.inquiry.id if cites else kept,
    )
