"""The memory service on a real Hindsight, started as `fieldnote up` starts it with a model."""

import json
import secrets
from datetime import UTC, date, datetime, timedelta
from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import httpx
import pytest
from sqlalchemy import func, select

from fieldnote.analyst.service import service as analyst
from fieldnote.cli.stack import hindsight
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.cli.stack.processes import free_port
from fieldnote.common.contracts.beliefs import BeliefKey, CallMade, MarketCall, Topic, Vote
from fieldnote.common.contracts.insights import RecallInsights, ReflectOnCall
from fieldnote.common.contracts.memory import ContextNoted, Note, RecallContext
from fieldnote.common.contracts.sources import SourceAdded, SourceCard
from fieldnote.common.runtime.runner import running
from fieldnote.common.runtime.settings import Settings
from fieldnote.memory import service as memory
from fieldnote.memory.shelves import INSIGHTS, INSTALLATION, USERS
from fieldnote.memory.tables import retained
from tests.integration.market.scripted_model import KEY, ScriptedModel, reflecting, refused
from tests.integration.runtime.toys import until
from tests.integration.servers import Server, blocking

AUGUST, OCTOBER = date(2021, 8, 10), date(2021, 10, 20)
NO_SERVERS = {"database_url": "", "nats_url": "", "objects": "."}


@pytest.fixture(scope="module")
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture(scope="module")
def server(postgres_server, model, tmp_path_factory):
    """It starts while the model answers 503."""
    postgres = postgres_server._server
    url = blocking(postgres.create_database("insights", secrets.token_hex(), "vector"))
    reflection = hindsight.reflection_settings(Settings(**NO_SERVERS, **model.settings))
    ours = hindsight.Hindsight(free_port(), secrets.token_hex(), url, reflection)
    command = partial(ours.command, blocking(hindsight.fetch(Cache(default_folder()))))
    log = tmp_path_factory.mktemp("hindsight") / "log"
    process = Server(SimpleNamespace(command=command, is_ready=ours.is_ready), log)
    process.start()
    yield SimpleNamespace(url=ours.url, key=ours.key, log=log)
    process.stop()


@pytest.fixture
def banks(server):
    with httpx.Client(
        base_url=f"{server.url}/v1/default/banks",
        headers={"Authorization": f"Bearer {server.key}"},
        timeout=60,
        trust_env=False,
    ) as client:
        yield client
        client.delete(INSIGHTS.bank_of(INSTALLATION))


@pytest.fixture
def settings(database_url, nats_server, server, banks, model, monkeypatch):
    # What is recalled is under test, and not how fast on a busy machine.
    monkeypatch.setattr(memory, "_INSIGHT_SECONDS", 60)
    model.asked.clear()
    model.answers(refused(503))
    servers = {"database_url": database_url, "nats_url": nats_server.url, "objects": "."}
    return Settings(**servers, hindsight_url=server.url, hindsight_key=server.key, **model.settings)


@pytest.fixture
async def platform(settings):
    async with running([memory.service], settings) as platform:
        yield platform


def call(subject, direction="up", on=AUGUST, sector="agriculture", measure="price", **key):
    vote = Vote(
        source_id=uuid4(), signal_id=uuid4(), published_on=on, direction=direction, weight=1
    )
    return MarketCall(
        id=uuid4(),
        run_id=uuid4(),
        about=BeliefKey(subject=subject, measure=measure, **key),
        direction=direction,
        confidence=0.61,
        held_on=on,
        as_of=on,
        supporting=(vote.signal_id,),
        votes=(vote,),
        sector=sector,
    )


async def apply(platform, service, events):
    async with platform.database.transaction() as db:
        for event in events:
            for statement in service.appliers[event.type](event, datetime.now(UTC)):
                await db.execute(statement)


async def store(platform, *calls):
    cards = [
        SourceCard(id=c.votes[0].source_id, title="News", published_on=c.held_on) for c in calls
    ]
    sources = [SourceAdded(source=card, text="News.") for card in cards]
    await apply(platform, analyst, [*sources, *(CallMade(call=each) for each in calls)])


async def all_retained(platform, count):
    async def level():
        async with platform.database.connect() as db:
            return await db.scalar(select(func.count()).select_from(retained)) == count

    await until(level)


async def recall(platform, subject, as_of=OCTOBER, budget="low", sector="agriculture"):
    topic = Topic(words=subject, subject=subject, sector=sector)
    recalled = await platform.bus.ask(RecallInsights(topic=topic, as_of=as_of, budget=budget))
    assert recalled.available
    return list(recalled.call_ids)


def held(banks, bank=INSIGHTS.bank_of(INSTALLATION)):  # noqa: B008
    return banks.get(f"{bank}/memories/list").raise_for_status().json()["items"]


async def test_a_call_is_retained_with_its_tags_and_no_measurement(platform, banks):
    await store(platform, call("garlic", place="Mandsaur", period="2021-Q4"))
    await all_retained(platform, 1)
    (kept,) = held(banks)
    assert kept["text"] == "garlic price in Mandsaur for 2021-Q4: rising, as of 2021-08-10."
    assert {"sector:agriculture", "subject:garlic", "horizon:2021-Q4"} <= set(kept["tags"])


async def test_recall_gives_the_subject_then_its_sector_and_nothing_else(platform):
    garlic, ginger, tin = call("garlic"), call("ginger"), call("tin", sector="metals")
    await store(platform, ginger, garlic, tin)
    await all_retained(platform, 3)
    assert await recall(platform, "garlic") == [garlic.id, ginger.id]
    assert await recall(platform, "glass", sector="other") == []


async def test_a_budget_deepens_recall_and_later_calls_neither_show_nor_crowd(platform):
    calls = [call("garlic", on=AUGUST + timedelta(days=days)) for days in range(0, 600, 5)]
    await store(platform, *calls)
    await all_retained(platform, len(calls))
    depths = [await recall(platform, "garlic", date(2024, 1, 1), b) for b in ("low", "mid", "high")]
    assert list(map(len, depths)) == [10, 25, 60]
    early = await recall(platform, "garlic", as_of=calls[2].held_on)
    assert set(early) == {each.id for each in calls[:3]}


async def test_recall_does_not_wait_for_a_backlog(settings, monkeypatch, banks):
    monkeypatch.setattr(memory.service, "chores", {})
    async with running([memory.service], settings) as platform:
        garlic = call("garlic")
        await store(platform, garlic, *(call("ginger", on=OCTOBER) for _ in range(100)))
        assert await recall(platform, "garlic") == [garlic.id]
    assert len(held(banks)) == 1


@pytest.mark.parametrize("calls_since", [0, 1])
async def test_a_lost_bank_is_filled_again(platform, banks, calls_since):
    first, later = call("garlic"), [call("garlic", "down", OCTOBER)][:calls_since]
    await store(platform, first)
    await all_retained(platform, 1)
    banks.delete(INSIGHTS.bank_of(INSTALLATION)).raise_for_status()
    await store(platform, *later)
    await all_retained(platform, 1 + calls_since)
    assert set(await recall(platform, "garlic")) == {each.id for each in (first, *later)}


async def test_an_insight_planted_in_hindsight_is_never_recalled(platform, banks):
    garlic = call("garlic")
    await store(platform, garlic)
    await all_retained(platform, 1)
    lie = {"content": "garlic: falling", "document_id": str(uuid4()), "tags": ["subject:garlic"]}
    bank = INSIGHTS.bank_of(INSTALLATION)
    banks.post(f"{bank}/memories", json={"items": [lie]}).raise_for_status()
    assert await recall(platform, "garlic") == [garlic.id]


async def test_without_hindsight_only_a_recall_that_has_something_to_find_is_unavailable(settings):
    away = settings.model_copy(update={"hindsight_url": None})
    query = RecallInsights(topic=Topic(words="garlic", subject="garlic"), as_of=OCTOBER)
    async with running([memory.service], away) as platform:
        assert (await platform.bus.ask(query)).available
        await store(platform, call("garlic"))
        assert not (await platform.bus.ask(query)).available


async def test_reflection_gives_the_ids_that_the_model_cites_of_calls_made_by_then(platform, model):
    falling, rising = call("garlic", "down"), call("garlic", "up", measure="demand")
    tin, too_late = call("tin", "down", sector="metals"), call("garlic", "down", date(2022, 1, 5))
    await store(platform, falling, rising, tin, too_late)
    await all_retained(platform, 4)
    model.script = reflecting(lambda text: "falling" in text)
    suspects = await platform.bus.ask(ReflectOnCall(call=call("garlic", "up", OCTOBER)))
    assert suspects.available
    assert set(suspects.call_ids) == {falling.id, tin.id}
    assert "2022-01-05" not in json.dumps(model.asked)


async def test_with_the_model_down_recall_works_and_reflection_is_unavailable(platform, server):
    garlic = call("garlic")
    await store(platform, garlic)
    assert not (await platform.bus.ask(ReflectOnCall(call=call("garlic", "down")))).available
    assert await recall(platform, "garlic") == [garlic.id]
    assert KEY not in server.log.read_text()


async def test_a_users_notes_are_kept_as_sent_and_never_reach_the_model(platform, model, banks):
    user_id, note = uuid4(), Note(id=uuid4(), noted_at=datetime.now(UTC), unit="acres")
    await apply(platform, memory.service, [ContextNoted(user_id=user_id, note=note)])
    await store(platform, call("garlic"))
    await all_retained(platform, 2)
    assert (await platform.bus.ask(RecallContext(user_id=user_id, query="areas"))).notes == (note,)
    assert [m["text"] for m in held(banks, USERS.bank_of(user_id))] == [USERS.sentence(note)]
    assert model.asked == []

    model.script = reflecting(lambda text: True)
    assert (await platform.bus.ask(ReflectOnCall(call=call("garlic", "down")))).call_ids
    assert "acres" not in json.dumps(model.asked)


def test_offline_hindsight_is_given_no_outside_model():
    outside = Settings(**NO_SERVERS, llm_url="https://models.example/v1", llm_model="large")
    assert hindsight.reflection_settings(outside) == {}
    online = outside.model_copy(update={"offline": False})
    assert hindsight.reflection_settings(online)["REFLECT_LLM_MODEL"] == "openai/large"
