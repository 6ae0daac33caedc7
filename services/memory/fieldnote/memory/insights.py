"""The bank of insights says what was believed and when. Confidence and figures stay in Postgres."""

from datetime import date

from fieldnote.common.contracts.beliefs import BeliefKey, MarketCall, Topic
from fieldnote.common.contracts.research import Budget
from fieldnote.common.vocabulary.markets import moving

NO_SECTOR = "other"
MOST_RECALLED: dict[Budget, int] = {"low": 10, "mid": 25, "high": 60}


def sentence(call: MarketCall) -> str:
    return f"{_market(call.about)}: {moving(call.direction)}, as of {call.held_on}."


def tags(call: MarketCall) -> list[str]:
    about, day = call.about, call.held_on
    return [
        f"sector:{call.sector}",
        f"subject:{about.subject}",
        f"horizon:{about.period or 'now'}",
        _held(day.year),
        _held(day.year, day.month),
        _held(day.year, day.month, day.day),
    ]


def tags_related_to(topic: Topic) -> list[str]:
    sector = [] if topic.sector == NO_SECTOR else [f"sector:{topic.sector}"]
    return [f"subject:{topic.subject}", *sector]


def tags_after(day: date, today: date) -> list[str]:
    """Hindsight cannot leave out what is later than a day, which could crowd out all the rest."""
    return [
        *(_held(day.year, day.month, later) for later in range(day.day + 1, 32)),
        *(_held(day.year, later) for later in range(day.month + 1, 13)),
        *(_held(later) for later in range(day.year + 1, max(day, today).year + 2)),
    ]


def query(topic: Topic) -> str:
    return _market(topic)


def question(draft: MarketCall) -> str:
    return (
        f"A new market call says: {sentence(draft)} Which earlier calls conflict with it? "
        "Consider other measures, places and periods of this market, and related markets. "
        "Cite only those that conflict."
    )


def _market(about: BeliefKey | Topic) -> str:
    place, period = about.place and f"in {about.place}", about.period and f"for {about.period}"
    return " ".join(filter(None, (about.subject, about.measure, place, period)))


def _held(*parts: int) -> str:
    return f"held:{'-'.join(f'{part:02}' for part in parts)}"
