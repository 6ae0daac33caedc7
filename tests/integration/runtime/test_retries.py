import asyncio
from datetime import UTC, datetime
from itertools import pairwise

import pytest
from sqlalchemy import insert, update

from fieldnote.common.contracts.inquiries import Answer, DeliveryParked
from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import tables
from fieldnote.common.runtime.bus import STREAM, encode
from fieldnote.common.runtime.runner import running
from fieldnote.gateway.tables import inquiries
from tests.integration.runtime.toys import (
    Caught,
    Thrown,
    catcher,
    logged,
    rows,
    settled,
    throw,
    thrower,
    until,
)

either_kind = pytest.mark.parametrize("kind", ["handles", "works"])


@pytest.fixture
def unswept(settings):
    """For counting tries: on a busy machine, the sweeper would add copies."""
    return settings.model_copy(update={"lease_s": 600})


def failing(*errors):
    left = list(errors)

    async def before(event):
        if left:
            raise left.pop(0)

    return before


async def parked(platform):
    await until(lambda: rows(platform, tables.dead_letters))
    return await rows(platform, tables.dead_letters)


@either_kind
async def test_a_failure_is_retried_after_a_pause_that_grows(unswept, kind):
    service = catcher(kind, failing(OSError(), Refusal("broken", "failed")))
    async with running([thrower(), service], unswept) as platform:
        await throw(platform)
        await settled(platform)
        assert await logged(platform, Caught) == 1
        assert not await rows(platform, tables.dead_letters)
    first, second = (later - earlier for earlier, later in pairwise(service.tries))
    assert first >= 0.1
    assert second >= 0.2


@either_kind
async def test_a_message_that_keeps_failing_is_parked_with_its_cause(unswept, kind):
    service = catcher(kind, failing(*[ZeroDivisionError("secret detail")] * 9))
    async with running([thrower(), service], unswept) as platform:
        await throw(platform)
        (letter,) = await parked(platform)
        (thrown,) = await rows(platform, tables.events, type=Thrown.type)
        (notice,) = await rows(platform, tables.events, type=DeliveryParked.type)
    assert len(service.tries) == unswept.max_attempts
    assert (letter.event_id, letter.error) == (thrown.id, "ZeroDivisionError('secret detail')")
    assert notice.correlation_id == thrown.correlation_id
    assert "ZeroDivisionError" in notice.data["cause"]
    assert "secret" not in notice.data["cause"]


async def test_an_outage_uses_up_no_attempts(settings):
    service = catcher("works", failing(*[Refusal("away", "unavailable")] * 6))
    async with running([thrower(), service], settings) as platform:
        await throw(platform)
        await settled(platform)
        assert await logged(platform, Caught) == 1


async def test_a_refusal_is_not_retried(unswept):
    service = catcher("works", failing(Refusal("The scene is gone.")))
    async with running([thrower(), service], unswept) as platform:
        await throw(platform)
        await parked(platform)
        (notice,) = await rows(platform, tables.events, type=DeliveryParked.type)
    assert len(service.tries) == 1
    assert notice.data["cause"] == "The scene is gone."


@pytest.mark.parametrize("body", [b"\xff\x00 not json", b'{"id": 7}', b""])
async def test_a_message_that_is_no_envelope_is_parked_and_blocks_nothing(settings, body):
    async with running([thrower(), catcher()], settings) as platform:
        await platform.bus.deliver("router", Thrown.type, body)
        (letter,) = await parked(platform)
        await throw(platform)
        await settled(platform)
        assert await logged(platform, Caught) == 1
    assert letter.unreadable == repr(body)


async def test_a_job_that_keeps_killing_its_process_is_parked(settings):
    async with running([thrower()], settings) as platform:
        async with running([catcher()], settings):
            pass  # It declares the queue.
        await throw(platform)
        died = {"failures": settings.max_attempts - 1, "leased_until": datetime.now(UTC)}
        async with platform.database.connect() as db:
            await db.execute(update(tables.deliveries).values(died))
        service = catcher("works")
        async with running([service], settings):
            (letter,) = await parked(platform)
    assert "WorkerKeptDying" in letter.error
    assert not service.tries


@either_kind
async def test_copies_of_a_message_have_one_effect(settings, kind):
    service = catcher(kind, lambda event: asyncio.sleep(0.3))
    async with running([thrower(), service], settings) as platform:
        await throw(platform)
        (row,) = await rows(platform, tables.events, type=Thrown.type)
        copy = encode(Envelope.model_validate(row._asdict()))
        for _ in range(3):
            await platform.bus.deliver("router", Thrown.type, copy)
        await settled(platform)
        await platform.bus.deliver("router", Thrown.type, copy)
        await throw(platform)
        await settled(platform)
        assert await logged(platform, Caught) == 2
    assert len(service.tries) == 2


async def test_messages_that_await_a_retry_hold_up_no_others(unswept):
    async def fail_the_bad(event):
        if event.text == "bad":
            raise OSError

    patient = unswept.model_copy(update={"retry_delay_s": 600})
    async with running([thrower(), catcher("works", fail_the_bad, workers=1)], patient) as platform:
        for text in ("bad", "bad", "bad", "good"):
            await throw(platform, text)
        await until(lambda: logged(platform, Caught))
        assert len(await rows(platform, tables.deliveries)) == 3


@pytest.mark.parametrize("damage", [{"type": "never\0heard.of"}, {"data": {"thing": "\0"}}])
async def test_a_damaged_copy_is_parked_and_its_event_is_still_handled(settings, damage):
    async with running([thrower()], settings) as platform:
        async with running([catcher()], settings):
            pass  # It declares the queue.
        await throw(platform)
        (row,) = await rows(platform, tables.events, type=Thrown.type)
        await platform.bus.jetstream.purge_stream(STREAM)
        copy = encode(Envelope.model_validate(row._asdict() | damage))
        await platform.bus.deliver("router", Thrown.type, copy)
        async with running([catcher()], settings):
            letters = await parked(platform)
            await settled(platform)
        assert await logged(platform, Caught) == 1
    assert {letter.event_id for letter in letters} == {None}


@pytest.mark.parametrize("outlives", [False, True])
async def test_a_job_is_dropped_with_its_inquiry_unless_it_outlives_it(
    settings, monkeypatch, outlives
):
    monkeypatch.setattr(Thrown, "outlives_inquiry", outlives)
    async with running([thrower()], settings) as platform:
        await throw(platform)
        (row,) = await rows(platform, tables.events, type=Thrown.type)
        ended = {"id": row.correlation_id, "user_id": row.key, "asked_at": row.time}
        async with platform.database.connect() as db:
            answer = Answer(status="answered", text="")
            await db.execute(insert(inquiries).values(**ended, answer=answer))
        async with running([catcher("works")], settings):
            await settled(platform)
        assert await logged(platform, Caught) == outlives
