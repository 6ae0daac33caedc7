"""What the analyst believes. Calls are stored and never change; beliefs are derived from them."""

from datetime import date, datetime
from uuid import UUID

from fieldnote.common.contracts.messages import Event, Personal, Query, Value
from fieldnote.common.contracts.sources import Citation, Measure, Movement

MOST_BELIEFS = 51
"""In one reply: a page of 50, and one more to tell that another follows."""


class Topic(Value):
    """A market as someone named it, and how that was read."""

    words: Personal
    subject: Personal
    measure: Measure | None = None
    """None: whatever the sources speak of."""
    place: Personal | None = None
    """None pools all places."""
    period: Personal | None = None
    sector: str = "other"


class BeliefKey(Value):
    """Only calls with equal keys can repeat or contradict each other."""

    subject: str
    measure: Measure
    place: str | None = None
    period: str | None = None


class Vote(Value):
    """The say of one independent story, through the source that published it first."""

    source_id: UUID
    signal_id: UUID
    """Its weightiest."""
    published_on: date
    direction: Movement
    weight: float


class MarketCall(Value):
    """What one run concluded about one key."""

    id: UUID
    run_id: UUID
    about: BeliefKey
    direction: Movement
    confidence: float
    held_on: date
    """When it held in the world: the date of the newest source that it weighed."""
    as_of: date
    """The day as of which its run was made."""
    supporting: tuple[UUID, ...]
    """Signals, the weightiest first."""
    opposing: tuple[UUID, ...] = ()
    sector: str = "other"
    votes: tuple[Vote, ...] = ()
    """The weightiest first. Stories that later reports had superseded are not among them."""

    def signed(self, vote: Vote) -> float:
        """A vote's weight, which is negative if it opposes this call."""
        return vote.weight if vote.direction == self.direction else -vote.weight


class CallMade(Event, type="call.made", owner="analyst"):
    call: MarketCall

    @property
    def key(self) -> UUID:
        return self.call.id


class Belief(Value):
    """An unbroken series of calls that agree, as it stood after one of them."""

    id: UUID
    """Of that call. It is also the id of the belief as Evidence."""
    run_id: UUID
    about: BeliefKey
    direction: Movement
    confidence: float
    held_from: date
    held_until: date | None = None
    """The day from which another belief held."""
    confirmed_on: date
    """The date of its newest source."""
    learned_at: datetime
    source_ids: tuple[UUID, ...]
    citations: tuple[Citation, ...]
    """The weightiest few. A belief whose sources were all removed is withdrawn, and has none."""


class BeliefChange(Value):
    before: Belief
    after: Belief
    reason: Personal
    """It quotes the sentences that turned it."""
    source_ids: tuple[UUID, ...]


class Beliefs(Value):
    items: tuple[Belief, ...]


class BeliefChanges(Value):
    items: tuple[BeliefChange, ...]


class ListBeliefs(Query[Beliefs], type="beliefs.list", owner="analyst"):
    """Those that held on a day, the topic's own first. Of one key, the newest comes first."""

    topic: Personal | None = None
    as_of: date | None = None
    known_at: datetime | None = None
    """Leave out what was learned later."""
    history: bool = False
    """Also those that had ended by then."""
    skip: int = 0
    limit: int = MOST_BELIEFS


class ListBeliefChanges(Query[BeliefChanges], type="belief_changes.list", owner="analyst"):
    """Oldest first. Both days are included."""

    topic: Personal | None = None
    first: date | None = None
    last: date | None = None
    known_at: datetime | None = None
    skip: int = 0
    limit: int = MOST_BELIEFS


class DescribeBeliefs(Query[Beliefs], type="beliefs.describe", owner="analyst"):
    """Those that exist, withdrawn or not."""

    ids: tuple[UUID, ...]
