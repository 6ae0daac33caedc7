import asyncio
import json
import logging
from uuid import uuid4

import pytest
from prometheus_client import REGISTRY
from sqlalchemy import text

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import tables
from fieldnote.common.runtime.bus import Idempotency
from fieldnote.common.runtime.runner import running
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.telemetry import configure_logs
from tests.integration.runtime.toys import (
    Caught,
    Echo,
    Shout,
    Throw,
    Thrown,
    catcher,
    logged,
    rows,
    settled,
    throw,
    thrower,
)


async def test_a_repeated_command_gets_its_first_reply_and_changes_nothing(settings):
    once = Idempotency(command_id=uuid4(), fingerprint="same")
    async with running([thrower()], settings) as platform:
        replies = await asyncio.gather(
            *(platform.bus.send(Throw(thing=uuid4()), idempotency=once) for _ in range(8))
        )
        with pytest.raises(Refusal, match="different body"):
            await platform.bus.send(
                Throw(thing=uuid4()), idempotency=once.model_copy(update={"fingerprint": "other"})
            )
        assert await logged(platform, Thrown) == 1
    assert len(set(replies)) == 1


async def test_an_event_is_not_logged_if_applying_it_fails(settings):
    service = thrower()
    service.applies(Thrown)(lambda event, time: [text("SELECT 1 / 0")])
    async with running([service], settings) as platform:
        with pytest.raises(Refusal, match="failed"):
            await throw(platform)
        assert not await rows(platform, tables.events)
        assert not await rows(platform, tables.deliveries)


async def test_handlers_of_one_key_take_turns_across_replicas(settings):
    inside, most = set(), []

    async def note_company(event):
        inside.add(event.text)
        await asyncio.sleep(0.05)
        most.append(len(inside))
        inside.remove(event.text)

    async with (
        running([thrower(), catcher(before=note_company)], settings) as platform,
        running([catcher(before=note_company)], settings),
    ):
        thing = uuid4()
        await asyncio.gather(*(throw(platform, str(n), thing) for n in range(8)))
        await settled(platform)
    assert most == [1] * 8


async def test_a_read_is_unlogged_and_passes_busy_jobs(settings):
    release = asyncio.Event()
    service = catcher("works", lambda event: release.wait(), workers=1)
    service.answers(Shout)(lambda query, context: asyncio.sleep(0, Echo(text=query.text.upper())))
    async with running([thrower(), service], settings) as platform:
        await throw(platform)
        assert await platform.bus.ask(Shout(text="hey")) == Echo(text="HEY")
        assert len(await rows(platform, tables.events)) == 1
        release.set()


async def test_a_caller_waits_for_slow_work_but_not_past_its_deadline(settings):
    service = Service("router")
    service.answers(Shout)(lambda query, context: asyncio.sleep(2.5, Echo(text="late")))
    async with running([service], settings) as platform:
        assert await platform.bus.ask(Shout(text="")) == Echo(text="late")
        with pytest.raises(Refusal, match="router service is not answering"):
            await platform.bus.ask(Shout(text=""), timeout=0.1)


async def test_a_call_to_an_absent_service_is_refused_without_waiting(settings):
    async with running([], settings.model_copy(update={"lease_s": 6000})) as platform:
        with pytest.raises(Refusal, match="router service is not answering"):
            await asyncio.wait_for(platform.bus.ask(Shout(text="")), 60)


@pytest.fixture
def json_logs(capsys):
    root = logging.getLogger()
    handlers = root.handlers[:]
    yield lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    root.handlers[:] = handlers


async def test_work_is_traced_by_correlation_id_in_events_logs_and_metrics(settings, json_logs):
    configure_logs("INFO")
    labels = {"service": "router", "type": Thrown.type, "outcome": "done"}
    before = REGISTRY.get_sample_value("fieldnote_work_total", labels) or 0
    actor = uuid4()
    async with running([thrower(), catcher()], settings) as platform:
        await platform.bus.send(Throw(thing=uuid4(), text="private words"), actor)
        await settled(platform)
        (thrown,) = await rows(platform, tables.events, type=Thrown.type)
        (caught,) = await rows(platform, tables.events, type=Caught.type)
    assert (caught.causation_id, caught.actor) == (thrown.id, actor)
    assert caught.correlation_id == thrown.correlation_id
    logs = json_logs()
    traced = [line for line in logs if line.get("correlation_id") == str(thrown.correlation_id)]
    assert {line["service"] for line in traced} == {"gateway", "router"}
    assert "private words" not in json.dumps(logs)
    assert REGISTRY.get_sample_value("fieldnote_work_total", labels) == before + 1
