"""What the analyst has read, and the signals that it found there."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Personal, Query, Value

Measure = Literal["price", "supply", "demand", "stocks", "production", "exports", "imports", "risk"]
Movement = Literal["up", "down", "flat"]


class Signal(Value):
    """What one sentence says that a market is doing."""

    subject: Personal
    """In lower case and the singular, such as `onion` or `ev battery`."""
    measure: Measure
    direction: Movement
    quote: Personal
    """Letter for letter, from the source's title or text."""
    place: Personal | None = None
    period: Personal | None = None
    """Such as `2018`, `2017-Q4`, `2017-11` or `2012/13`. None: about when it was published."""
    size: Personal | None = None
    """As it was written, such as `35%` or `Rs 25`."""
    forecast: bool = False
    offset: int = 0
    """How many characters into the text its quote begins. Zero, if it is in the title."""


class Document(Value):
    """Clean text, however it came."""

    title: Personal
    text: Personal
    published_on: date | None = None
    publisher: str | None = None
    url: str | None = None


class SourceCard(Value):
    """A source, less its text."""

    id: UUID
    title: Personal
    published_on: date
    dated: bool = True
    """False if it bore no date, and `published_on` is the day on which it was first seen."""
    publisher: str | None = None
    url: str | None = None
    origin: str = "pasted"
    """`pasted`, `upload`, `url`, or the name of the provider that found it."""


class Citation(Value):
    id: UUID
    """The signal's."""
    signal: Signal
    source: SourceCard


class AboutSource(Value):
    source_id: UUID

    @property
    def key(self) -> UUID:
        return self.source_id


class SourceAdded(Event, type="source.added", owner="analyst"):
    source: SourceCard
    text: Personal

    @property
    def key(self) -> UUID:
        return self.source.id


class Filing(Value):
    """Where a signal is filed, for topics to find it."""

    id: UUID
    """The signal's."""
    head: Personal
    """What its subject is a kind of, such as `chip`."""
    tags: tuple[Personal, ...]
    """The kinds, places and periods that it speaks of, by its own words or its article's."""


class SourceRead(AboutSource, Event, type="source.read", owner="analyst"):
    signals: tuple[Signal, ...]
    reader: str
    """`rules`, or the name of a language model."""
    filings: tuple[Filing, ...]
    """One for each signal."""


class SourceRemoved(AboutSource, Event, type="source.removed", owner="analyst"):
    pass


class DocumentFile(Value):
    key: str
    """In the object store."""
    name: Personal


class AddSource(Command[SourceAdded], type="source.add", owner="analyst"):
    """It holds a text, an upload or a URL to fetch. What is stated here beats what those say."""

    url: str | None = None
    upload: DocumentFile | None = None
    text: Personal | None = None
    title: Personal | None = None
    published_on: date | None = None
    publisher: str | None = None


class RemoveSource(AboutSource, Command[SourceRemoved], type="source.remove", owner="analyst"):
    pass


class Citations(Value):
    items: tuple[Citation, ...]


class ListSignals(Query[Citations], type="signals.list", owner="analyst"):
    """Newest first."""

    topic: Personal
    as_of: date | None = None
    known_at: datetime | None = None
    """Leave out the sources that were added later."""
    skip: int = 0
    limit: int = 50
