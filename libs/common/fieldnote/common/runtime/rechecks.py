"""What `fieldnote replay --verify` gives a service, to decide one of its commits again."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from fieldnote.common.contracts.messages import Event, Message
from fieldnote.common.runtime.context import Context, StateT


class NotCheckable(Exception):
    """Its text is the reason, in a few words that are the same for every such case."""


ERASED = "its words were erased"


@dataclass(frozen=True)
class Case(Generic[StateT]):
    logged: Sequence[Event]
    """The commit."""
    cause: Event | None
    """None if a user's command caused it, since those are not logged."""
    context: Context[StateT]
    """Tables and date are as they stood then. Whatever is written or stored is thrown away."""
    play: Callable[[Event], Awaitable[list[Event]]]
    """Delivers an event, and any of `through` that follow from it. Gives the other events."""
    excuse: Callable[[str], None]
    """Takes a reason why a difference, if there is one, would prove nothing."""


Decider = Callable[[Case[StateT]], Awaitable[Sequence[Event]]]


@dataclass(frozen=True)
class Recheck(Generic[StateT]):
    decide: Decider[StateT]
    through: Sequence[type[Message]]
    """The messages that their services really carry out. None of them may reach outside."""
    outside: Mapping[type[Message], str]
    """Who would answer others. They are refused as unavailable, and excuse a difference."""
    ignoring: Sequence[str]
    """Names of fields, at any depth, whose change is no difference."""
    singly: bool
    """Each event answers a command of its own, though one job may have sent several."""
