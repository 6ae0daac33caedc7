"""Turns a document into the events that store it, each small enough to travel."""

from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID, uuid5

from pydantic_core import to_json

from fieldnote.analyst.gathering.addresses import page_url, site
from fieldnote.analyst.gathering.documents import storable
from fieldnote.analyst.naming.filing import Article
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import (
    Document,
    Filing,
    Signal,
    SourceAdded,
    SourceCard,
    SourceRead,
)

MAX_TEXT_BYTES = 900_000
MAX_TITLE_CHARACTERS = 300
MAX_PUBLISHER_CHARACTERS = 100
EARLIEST = date(1900, 1, 1)
GIVEN_BY_A_USER = ("pasted", "upload", "url")

_MAX_READING_BYTES = 900_000
_MAX_SUBJECT_CHARACTERS = 200
_SOURCES = UUID("3f6b1c52-9d0e-4a87-b5c4-71e2a8d09f36")


def new_source(document: Document, origin: str, today: date) -> SourceAdded:
    """Its id comes from its content, so a source that is added twice is stored once."""
    text = storable(document.text).strip()
    title = _one_line(document.title.strip() or text.partition("\n")[0], MAX_TITLE_CHARACTERS)
    if not title and not text:
        raise Refusal("The source has no text.")
    if (size := len(to_json(text))) > MAX_TEXT_BYTES:
        raise Refusal(
            f"The text is {size:,} bytes long, and a source holds {MAX_TEXT_BYTES:,}. "
            "Add it in parts.",
            "too_large",
        )
    url = document.url or ""
    publisher = _one_line(document.publisher or "", MAX_PUBLISHER_CHARACTERS)
    day = document.published_on if is_believable(document.published_on, today) else None
    card = SourceCard(
        id=uuid5(_SOURCES, to_json([title, text.split(), day, publisher, url]).decode()),
        title=title,
        published_on=min(day or today, today),
        dated=day is not None,
        publisher=publisher or (site(page_url(url)) if url else None),
        url=url or None,
        origin=origin,
    )
    return SourceAdded(source=card, text=text)


def is_believable(published_on: date | None, today: date) -> bool:
    """It may already be tomorrow where it was published."""
    return published_on is not None and EARLIEST <= published_on <= today + timedelta(days=1)


def source_read(card: SourceCard, text: str, signals: Sequence[Signal], reader: str) -> SourceRead:
    """The signals, filed. Past what an event holds, the last are left out."""
    signals = [each for each in signals if len(each.subject) <= _MAX_SUBJECT_CHARACTERS]
    filings: dict[Signal, Filing] = {}
    if signals:
        article = Article(card.title, text, card.published_on, signals)
        room = _MAX_READING_BYTES
        for signal in (_located(each, card.title, text) for each in signals):
            head, tags = article.file(signal)
            spelt = signal.model_dump_json()
            filing = Filing(id=uuid5(card.id, spelt), head=head, tags=tuple(sorted(tags)))
            if (room := room - len(to_json([signal, filing]))) < 0:
                break
            filings[signal] = filing
    return SourceRead(
        source_id=card.id, signals=tuple(filings), reader=reader, filings=tuple(filings.values())
    )


def _located(signal: Signal, title: str, text: str) -> Signal:
    offset = 0 if signal.quote in title else max(text.find(signal.quote), 0)
    return signal.model_copy(update={"offset": offset})


def _one_line(text: str, characters: int) -> str:
    return " ".join(storable(text).split())[:characters].rstrip()
