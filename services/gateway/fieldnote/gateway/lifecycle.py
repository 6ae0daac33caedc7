"""A conversation runs one turn at a time, and each inquiry ends exactly once."""

from collections.abc import Sequence
from dataclasses import dataclass

from fieldnote.common.contracts.inquiries import (
    Answer,
    AskTurn,
    Inquiry,
    InquiryEnded,
    TurnAsked,
    TurnStarted,
    Utterance,
)
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal

MAX_OPEN_TURNS = 20


@dataclass(frozen=True)
class Open:
    """An inquiry that has not ended. Those of one conversation are given oldest first."""

    inquiry: Inquiry
    utterance: Utterance | None
    running: bool


def ask(command: AskTurn, ahead: Sequence[Open], *, urgent: bool = False) -> list[Event]:
    """`urgent`: it tells of an emergency, and waits for no earlier turn."""
    if len(ahead) >= MAX_OPEN_TURNS and not urgent:
        raise Refusal(f"This conversation already has {MAX_OPEN_TURNS} turns waiting.", "too_many")
    asked = TurnAsked(inquiry=command.inquiry, utterance=command.utterance)
    turn = Open(command.inquiry, command.utterance, running=False)
    return [asked, *_start_next([turn] if urgent else [*ahead, turn])]


def end(inquiry: Inquiry, answer: Answer, still_open: Sequence[Open]) -> list[Event]:
    """Nothing, if it has already ended."""
    others = [turn for turn in still_open if turn.inquiry.id != inquiry.id]
    if len(others) == len(still_open):
        return []
    return [InquiryEnded(inquiry=inquiry, answer=answer), *_start_next(others)]


def _start_next(turns: Sequence[Open]) -> list[Event]:
    if not turns or any(turn.running for turn in turns) or turns[0].utterance is None:
        return []
    return [TurnStarted(inquiry=turns[0].inquiry, utterance=turns[0].utterance)]
