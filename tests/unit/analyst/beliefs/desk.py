"""Invented reports, and the analyst's rules run over them with no database."""

from datetime import UTC, date, datetime, timedelta
from itertools import count
from uuid import UUID

from fieldnote.analyst.beliefs.drafting import draft_calls
from fieldnote.analyst.beliefs.findings import conclude
from fieldnote.analyst.beliefs.history import entry_of, spells
from fieldnote.common.contracts.beliefs import Topic
from fieldnote.common.contracts.research import Brief, ResearchRequest
from fieldnote.common.contracts.sources import Citation, Signal, SourceCard

START = date(2021, 8, 1)
TOPIC = Topic(words="millet prices", subject="millet", measure="price")
_numbers = count(1)


def new_id():
    return UUID(int=next(_numbers))


def day(number):
    return START + timedelta(days=number)


def report(on, direction, publisher=None, *, source=None, dated=True, **signal):
    """One signal, of a new source unless one is given."""
    source = source or SourceCard(
        id=new_id(), title="Market notes", published_on=day(on), publisher=publisher, dated=dated
    )
    said = {"subject": "millet", "measure": "price", "quote": f"Sentence {new_id().int}."} | signal
    return Citation(id=new_id(), signal=Signal(direction=direction, **said), source=source)


def reports(how_many, on, direction, **fields):
    return [report(on, direction, **fields) for _ in range(how_many)]


class Desk:
    def __init__(self, *citations, topic=TOPIC):
        self.citations, self.topic = list(citations), topic
        self.stories, self.calls = {}, []

    def add(self, *citations):
        self.citations += citations
        return self

    def reprint(self, original, on):
        source = original.source.model_copy(
            update={"id": new_id(), "published_on": day(on), "publisher": "Another Paper"}
        )
        self.stories[source.id] = original.source.id
        return self.add(Citation(id=new_id(), signal=original.signal, source=source))

    def standing(self, as_of=9999):
        held = sorted((c for c in self.calls if c.held_on <= day(as_of)), key=lambda c: c.held_on)
        return {call.about: call for call in held}

    def draft(self, as_of=9999):
        request = ResearchRequest(topic=self.topic.words)
        brief = Brief(request=request, topic=self.topic, as_of=day(as_of))
        return draft_calls(new_id(), brief, self.citations, self.stories, self.standing(as_of))

    def run(self, as_of=9999, drafts=None, challenges=()):
        drafts = self.draft(as_of) if drafts is None else drafts
        made, self.conclusion = conclude(drafts, challenges, self.standing(as_of), self.stories)
        self.calls += made
        return self.conclusion.finding

    @property
    def belief(self):
        return next(call for call in self.calls if call.id == self.conclusion.belief_ids[0])

    def history(self):
        learned = datetime(2022, 1, 1, tzinfo=UTC)
        return spells(
            entry_of(call, learned + timedelta(seconds=order))
            for order, call in enumerate(self.calls)
        )
