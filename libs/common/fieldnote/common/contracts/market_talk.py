"""The way of a turn about a market: understanding, router, analyst, explainer."""

from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.inquiries import InquiryEvent
from fieldnote.common.contracts.messages import Personal, Value
from fieldnote.common.contracts.requests import Period
from fieldnote.common.contracts.research import Budget, Side

MarketTask = Literal[
    "research", "beliefs", "changes", "track_record", "why", "sources", "certainty", "decision",
    "watch", "unwatch", "watches",
]  # fmt: skip


class Times(Value):
    """When a request looks. With neither period, it looks at the present."""

    start: Period | None = None
    """From when to list changes."""
    end: Period | None = None
    yearless: bool = False
    """The user named no year, so the router takes the one that the record speaks of."""
    believed_then: bool = False
    """It asks what became of the beliefs that stood at the start."""


class MarketRequest(Value):
    task: MarketTask
    topic: Personal = ""
    """Only the words that name the market. Empty: every market."""
    times: Times = Times()
    budget: Budget = "low"
    side: Side | None = None
    follows: UUID | None = None
    """The earlier turn whose answer is "that call"."""
    every_hours: int = 7 * 24
    every_market: bool = False
    """The user said "all". An empty topic alone is not enough to stop every watch."""
    note: Personal = ""
    """What the user did about a call. It stays on this machine."""
    whole_record: bool = False
    """It asks how calls have fared in general, and not about one of them."""
    topic_assumed: bool = False
    """The conversation had no topic, so the router took the one last researched."""


class TopicWords(Value):
    """A market's name in parts, so that "and garlic?" can replace one of them."""

    subject: Personal = ""
    measure: Personal = ""
    place: Personal = ""
    period: Personal = ""


class MarketFocus(Value):
    active: bool = False
    """The latest turn was about markets."""
    topic: TopicWords = TopicWords()
    last: MarketRequest | None = None
    """The latest request that looked something up, which an ellipsis repeats."""
    last_turn: UUID | None = None
    waiting: MarketRequest | None = None
    """It lacks what the user has just been asked for."""


class MarketFocusMoved(InquiryEvent, type="market_focus.moved", owner="understanding"):
    focus: MarketFocus


class MarketTurnUnderstood(
    InquiryEvent, type="market_turn.understood", owner="understanding", to=("router",)
):
    request: MarketRequest


class MarketTurnQuestioned(
    InquiryEvent, type="market_turn.questioned", owner="understanding", to=("explainer",)
):
    about: Literal["topic", "dates", "intent"]
    request: MarketRequest
    mention: Personal = ""
    """The user's words that could not be read."""
    choices: tuple[Personal, ...] = ()
    """The subjects that the turn named, if it named several."""


class MarketPlanMade(InquiryEvent, type="market_plan.made", owner="router"):
    """A turn has become a research run, whose conclusion is to be joined to this request."""

    request: MarketRequest


class Reversal(Value):
    before_id: UUID
    after_id: UUID


class MarketResult(Value):
    """The evidence that answers a request."""

    run_id: UUID | None = None
    belief_ids: tuple[UUID, ...] = ()
    """The main one first."""
    reversals: tuple[Reversal, ...] = ()
    """Each market's oldest first, and the main market last."""
    unlisted: int = 0
    """How many more beliefs or reversals there are."""
    record_id: UUID | None = None
    watched: tuple[Personal, ...] = ()
    """The topics whose recurring research was started or stopped."""
    still_watched: tuple[Personal, ...] = ()
    refusal: Personal = ""


class MarketPlanFinished(
    InquiryEvent, type="market_plan.finished", owner="router", to=("explainer",)
):
    request: MarketRequest
    """With its year settled."""
    result: MarketResult
