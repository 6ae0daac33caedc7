from datetime import date, timedelta
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.sources.extraction import MOST_SIGNALS, fair_shares
from fieldnote.analyst.sources.intake import MAX_TEXT_BYTES, new_source, source_read
from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sources import Document, Signal
from fieldnote.common.runtime.bus import MAX_MESSAGE_BYTES

TODAY = date(2021, 8, 10)


def added(today=TODAY, origin="pasted", **fields):
    return new_source(Document(**{"title": "Tin", "text": "Tin rose."} | fields), origin, today)


def size(event):
    return len(Envelope.wrap(event).model_dump_json().encode())


def test_the_same_document_has_one_id_however_and_whenever_it_comes():
    again = added(TODAY + timedelta(days=3), "upload", text=" Tin\r\nrose.\n")
    assert again.source.id == added().source.id


@pytest.mark.parametrize(
    "change", [{"text": "Tin fell."}, {"publisher": "A wire"}, {"published_on": TODAY}]
)
def test_another_text_publisher_or_day_is_another_source(change):
    assert added(**change).source.id != added().source.id


@pytest.mark.parametrize(
    ("stated", "dated"),
    [(None, False), (date(2071, 8, 10), False), (date(1, 1, 1), False), (date(2021, 8, 11), True)],
)
def test_a_source_is_never_dated_after_today(stated, dated):
    card = added(published_on=stated).source
    assert (card.published_on, card.dated) == (TODAY, dated)


def test_what_postgres_cannot_hold_is_left_out():
    event = added(title="T\x00in", text="Tin\x00 rose.", publisher="\x00")
    assert (event.source.title, event.text, event.source.publisher) == ("Tin", "Tin rose.", None)


def test_a_text_without_a_title_is_named_by_its_first_line():
    assert added(title=" ", text="Tin notes\nTin rose.").source.title == "Tin notes"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": "", "text": " \x00\n"}, "no text"),
        ({"text": "ध" * (MAX_TEXT_BYTES // 3 + 1)}, "Add it in parts"),
        ({"url": "https://example.org/" + "a" * 2000}, "at most 2,000"),
    ],
)
def test_a_source_past_a_limit_is_refused_with_the_cause(fields, cause):
    with pytest.raises(Refusal, match=cause):
        added(**fields)


def test_the_largest_source_and_its_signals_each_fit_a_message():
    event = added(title="𝐓" * 9000, text='"' * (MAX_TEXT_BYTES // 2 - 1), publisher="𝐓" * 9000)
    signals = [
        Signal(subject="tin", measure="price", direction="up", quote=f"{number}{'𝐓' * 600}")
        for number in range(400)
    ]
    read = source_read(event.source, event.text, signals, "rules")
    assert max(size(event), size(read)) < MAX_MESSAGE_BYTES
    assert 0 < len(read.signals) < 400
    assert list(read.signals) == signals[: len(read.signals)]


def test_a_signal_knows_how_far_into_the_text_it_stands():
    rise = Signal(subject="tin", measure="price", direction="up", quote="Tin rose.")
    read = source_read(added().source, "Rain fell. Tin rose.", [rise], "rules")
    assert read.signals[0].offset == 11


def test_a_page_with_no_publisher_is_published_by_its_site():
    assert added(url="https://www.paper.example/tin").source.publisher == "paper.example"


def test_a_signal_that_is_read_twice_is_filed_once():
    signal = Signal(subject="tin", measure="price", direction="up", quote="Tin rose.")
    read = source_read(added().source, signal.quote, [signal, signal], "rules")
    assert (read.signals, len(read.filings)) == ((signal,), 1)


@given(st.lists(st.integers(0, 400), max_size=8))
def test_every_source_is_heard_and_long_ones_give_way(counts):
    by_source = [[uuid4() for _ in range(count)] for count in counts]
    kept = set(fair_shares(by_source))
    assert min(sum(counts), MOST_SIGNALS - len(counts)) <= len(kept) <= MOST_SIGNALS
    assert all(kept >= set(ids[: MOST_SIGNALS // len(counts)]) for ids in by_source)
