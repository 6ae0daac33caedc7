"""Earlier calls in long-term memory. Only their ids come back, to be looked up in Postgres."""

from datetime import date
from uuid import UUID

from fieldnote.common.contracts.beliefs import MarketCall, Topic
from fieldnote.common.contracts.messages import Query, Value
from fieldnote.common.contracts.research import Budget


class RecalledCalls(Value):
    available: bool
    """False when Hindsight did not answer in time, or cannot reflect for want of a model."""
    call_ids: tuple[UUID, ...] = ()
    """Best match first."""


class RecallInsights(Query[RecalledCalls], type="insights.recall", owner="memory"):
    topic: Topic
    as_of: date
    budget: Budget = "low"


class ReflectOnCall(Query[RecalledCalls], type="call.reflect", owner="memory"):
    """Which of all the retained calls may conflict with this draft?"""

    call: MarketCall
    budget: Budget = "low"
