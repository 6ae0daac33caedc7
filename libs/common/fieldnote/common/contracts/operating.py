"""What an operator does about messages that kept failing."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event

Settlement = Literal["retry", "discard"]


class DeadLettersSettled(Event, type="dead_letters.settled", owner="gateway"):
    action: Settlement
    count: int
    waiting: int
    """How many are left."""

    @property
    def key(self) -> UUID:
        return UUID(int=0)


class SettleDeadLetters(Command[DeadLettersSettled], type="dead_letters.settle", owner="gateway"):
    action: Settlement
    letter_id: UUID | None = None
    """None: all of them."""
    only_unretryable: bool = False
