"""The store of sources on real Postgres, and adding to it through the API."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from datetime import UTC, date, datetime

import pytest

from fieldnote.analyst.naming.topics import read_topic
from fieldnote.analyst.service import service
from fieldnote.analyst.sources import store
from fieldnote.analyst.sources.intake import MAX_TEXT_BYTES, new_source, source_read
from fieldnote.common.contracts.sources import Document, Signal, SourceRemoved
from fieldnote.common.runtime.database import Database
from fieldnote.common.runtime.migrations import migrate
from tests.integration.product.using import ok

TODAY = date(2021, 8, 31)
URL = "https://paper.example/tin"


@pytest.fixture
async def db(database_url):
    async with aclosing(Database(database_url)) as database:
        await migrate(database)
        async with database.connect() as connection:
            yield connection


async def apply(db, *events):
    for event in events:
        for statement in service.applying(event, datetime.now(UTC)):
            await db.execute(statement)


def article(day, subject="tin", measure="price", place=None, origin="pasted", text="", **fields):
    """The two events of a source with one signal."""
    quote = f"{subject} {measure} rose. {text}"
    document = Document(title="News", text=quote, published_on=date(2021, 8, day), **fields)
    added = new_source(document, origin, TODAY)
    signal = Signal(subject=subject, measure=measure, direction="up", quote=quote, place=place)
    return added, source_read(added.source, added.text, [signal], "rules")


async def days_found(db, words, as_of=TODAY, limit=10):
    """By each of the three ways to look, which must agree."""
    topic = read_topic(words, TODAY)
    source_ids = await store.matching_sources(db, topic, as_of, limit)
    citations = await store.matching_citations(db, topic, date.min, as_of, limit)
    assert [citation.source.id for citation in citations] == source_ids
    by_source = await store.matching_signals(db, topic, source_ids)
    assert by_source == {citation.source.id: [citation.id] for citation in citations}
    return [citation.source.published_on.day for citation in citations]


async def test_a_topic_finds_its_own_sources_newest_first_and_none_from_later(db):
    await apply(db, *article(3), *article(9, place="Jakarta"), *article(5, "refined tin"))
    await apply(db, *article(6, measure="supply"), *article(7, "zinc"))
    assert await days_found(db, "tin prices") == [9, 5, 3]
    assert await days_found(db, "tin prices", limit=2) == [9, 5]
    assert await days_found(db, "tin", as_of=date(2021, 8, 6)) == [6, 5, 3]
    assert await days_found(db, "tin prices in Southeast Asia") == [9]


async def test_a_risk_topic_finds_supply_and_inputs(db):
    await apply(db, *article(1, "ev battery", "risk"), *article(2, "ev battery", "price"))
    await apply(db, *article(3, "nickel", "supply", text="It goes into EV batteries."))
    await apply(db, *article(4, "nickel", "supply"), *article(5, "ev battery", "supply"))
    assert await days_found(db, "EV battery supply risk") == [5, 3, 1]


async def test_the_first_reading_of_a_source_stands(db):
    added, read = article(3)
    other = read.signals[0].model_copy(update={"direction": "down"})
    await apply(db, added)
    assert await store.unread_sources(db, [read.source_id]) == {read.source_id}
    await apply(db, read, added, source_read(added.source, added.text, [other], "a model"))
    assert await store.unread_sources(db, [read.source_id]) == set()
    found = await store.matching_citations(db, read_topic("tin", TODAY), date.min, TODAY, 9)
    assert [citation.signal for citation in found] == [*read.signals]


async def test_a_run_under_way_cannot_bring_back_a_removed_source(db):
    added, read = article(3, origin="a feed", url=URL)
    await apply(db, added, SourceRemoved(source_id=read.source_id), added, read)
    assert await days_found(db, "tin") == []
    assert await store.load_cards(db, [read.source_id]) == []
    assert await store.load_citations(db, [read.filings[0].id]) == []
    assert await store.load_stories(db, [read.source_id]) == {}
    assert await store.removed_urls(db, [URL]) == {URL}


async def test_a_user_can_bring_back_a_removed_source(db):
    added, read = article(3, url=URL)
    await apply(db, added, read, SourceRemoved(source_id=read.source_id), added, read)
    assert await days_found(db, "tin") == [3]
    assert await store.removed_urls(db, [URL]) == set()
    assert await store.removed_sources(db, [read.source_id]) == set()


def test_simultaneous_adds_store_one_source_with_one_set_of_signals(desk):
    with ThreadPoolExecutor(6) as pool:
        added = list(pool.map(desk.rise, ["medlar"] * 6, ["2021-08-03"] * 6))
    assert all(source == added[0] for source in added)
    assert len(desk.items("/v1/signals", topic="medlars")) == len(added[0]["signals"]) == 1


def test_a_source_that_is_removed_and_added_again_counts_again(desk, analyst):
    source = desk.rise("sorrel", "2021-08-03")
    path = f"/v1/sources/{source['id']}"
    assert [analyst.delete(path).status_code for _ in range(2)] == [204, 404]
    assert desk.research("sorrel prices")["finding"] == "insufficient"
    assert desk.rise("sorrel", "2021-08-03")["signals"] == source["signals"]
    assert desk.research("sorrel prices")["finding"] == "new"


def test_a_long_report_with_control_characters_is_stored_and_read(desk, analyst):
    text = "Lovage\x00 prices fell.\x0c\n" + "Item    12.5    13.1\n" * 10_000
    source = desk.add("2021-08-03", "Monthly tables", text)
    assert [signal["quote"] for signal in source["signals"]] == ["Lovage prices fell."]
    stored = ok(analyst.get(f"/v1/sources/{source['id']}"))
    assert stored["text"] == text.replace("\x00", "").strip()


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"published_on": "2921-08-03"}, 422, "in the future"),
        ({"text": "a " * (MAX_TEXT_BYTES // 2 + 1)}, 413, "Add it in parts"),
    ],
    ids=["future", "long"],
)
def test_a_source_past_a_limit_is_refused_with_the_cause(analyst, change, status, cause):
    body = {"title": "Tin", "text": "Tin prices rose.", "published_on": "2021-08-03"}
    response = analyst.post("/v1/sources", json=body | change)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)
