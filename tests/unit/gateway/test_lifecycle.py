from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.inquiries import (
    Answer,
    AskTurn,
    Inquiry,
    InquiryEnded,
    TurnAsked,
    TurnStarted,
    Utterance,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.lifecycle import MAX_OPEN_TURNS, Open, ask, end

DONE = Answer(status="answered", text="")


def new_turn():
    inquiry = Inquiry(id=uuid4(), user_id=uuid4(), conversation_id=uuid4())
    return AskTurn(inquiry=inquiry, utterance=Utterance(text="Where?"))


def still_open(log):
    started = {event.inquiry for event in log if isinstance(event, TurnStarted)}
    ended = {event.inquiry for event in log if isinstance(event, InquiryEnded)}
    return [
        Open(event.inquiry, event.utterance, event.inquiry in started)
        for event in log
        if isinstance(event, TurnAsked) and event.inquiry not in ended
    ]


@given(st.lists(st.none() | st.integers(0, 9), max_size=MAX_OPEN_TURNS))
def test_the_oldest_open_turn_alone_runs_and_none_ends_twice(steps):
    log, asked = [], []
    for ending in steps:
        if ending is None:
            asked.append(new_turn())
            log += ask(asked[-1], still_open(log))
        elif asked:
            log += end(asked[ending % len(asked)].inquiry, DONE, still_open(log))
        running = [turn.running for turn in still_open(log)]
        assert running == [place == 0 for place in range(len(running))]
        assert len({(type(event), event.inquiry) for event in log}) == len(log)


def test_a_conversation_refuses_a_flood_of_turns_but_no_emergency():
    log = []
    for _ in range(MAX_OPEN_TURNS):
        log += ask(new_turn(), still_open(log))
    with pytest.raises(Refusal, match="turns waiting"):
        ask(new_turn(), still_open(log))
    for _ in range(3):
        log += ask(new_turn(), still_open(log), urgent=True)
        assert still_open(log)[-1].running


def test_an_emergency_starts_at_once_and_the_others_keep_their_order():
    running, waiting, emergency = new_turn(), new_turn(), new_turn()
    log = []
    for turn in (running, waiting, emergency):
        log += ask(turn, still_open(log), urgent=turn is emergency)
    assert [turn.running for turn in still_open(log)] == [True, False, True]
    for turn in (emergency, running):
        log += end(turn.inquiry, DONE, still_open(log))
    assert still_open(log) == [Open(waiting.inquiry, waiting.utterance, running=True)]
