"""What a search or a feed points to, and which of it a run takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, tzinfo
from itertools import chain, zip_longest

from fieldnote.analyst.gathering.addresses import page_url
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.research import Budget

_SHORTEST_WHOLE_TEXT = 1000


@dataclass(frozen=True)
class Depth:
    outside: int
    """Sources from searches and feeds together."""
    stored: int
    days: int
    """How far back a search looks."""


DEPTHS: dict[Budget, Depth] = {
    "low": Depth(outside=5, stored=50, days=30),
    "mid": Depth(outside=10, stored=100, days=90),
    "high": Depth(outside=20, stored=200, days=365),
}


@dataclass(frozen=True)
class Lead:
    url: str
    origin: str
    """The provider's name."""
    title: str = ""
    published_on: date | None = None
    text: str = ""
    """The publisher's own words, never a search engine's summary."""
    from_feed: bool = False
    """A feed's title and date are the publisher's too. A search engine's date is a guess."""

    @property
    def whole(self) -> bool:
        """Whether its text is the article. Otherwise that serves if the page cannot be had."""
        return self.from_feed and len(self.text) >= _SHORTEST_WHOLE_TEXT


@dataclass(frozen=True)
class Findings:
    """One provider's, the best first."""

    name: str
    leads: Sequence[Lead] = ()
    problem: str | None = None


@dataclass(frozen=True)
class Horizon:
    as_of: date
    today: date

    @property
    def past(self) -> bool:
        return self.as_of < self.today

    def admit(self, published_on: date | None) -> None:
        """Refuses what may have been published later."""
        if published_on is None and self.past:
            raise Refusal(f"It bears no date, so it may be from after {self.as_of}.")
        if self.excludes(published_on):
            raise Refusal(f"It is dated after {self.as_of}.")

    def excludes(self, published_on: date | None) -> bool:
        """Whatever can be read today is out by today, whatever date it bears."""
        return self.past and published_on is not None and published_on > self.as_of


def in_turns(findings: Iterable[Findings], horizon: Horizon) -> list[Lead]:
    """Each provider's best, then each one's second best, with every page once.

    Within a turn the newest come first, so that news from the last provider is still read.
    """
    # An undated lead may yet have a dated page.
    usable = (
        [lead for lead in each.leads if not horizon.excludes(lead.published_on)]
        for each in findings
    )
    turns = (sorted(filter(None, turn), key=_day, reverse=True) for turn in zip_longest(*usable))
    leads: dict[str, Lead] = {}
    for lead in chain.from_iterable(turns):
        with unless("invalid"):
            url = str(page_url(lead.url))
            leads.setdefault(url, replace(lead, url=url))
    return list(leads.values())


def _day(lead: Lead) -> date:
    return lead.published_on or date.min


def local_day(moment: datetime, zone: tzinfo) -> date | None:
    """Midnight in UTC is how a bare date is usually written, and no zone moves that."""
    if not 1900 < moment.year < 9999:
        return None
    bare = moment.tzinfo is None or moment.astimezone(UTC).time() == time.min
    return moment.date() if bare else moment.astimezone(zone).date()
