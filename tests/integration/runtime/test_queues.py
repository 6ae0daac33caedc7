import asyncio
import sys
from uuid import uuid4

import pytest
from nats.js.errors import NoStreamResponseError
from sqlalchemy import insert

from fieldnote.common.contracts.messages import Envelope
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime import tables
from fieldnote.common.runtime.bus import STREAM
from fieldnote.common.runtime.runner import running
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

QUEUE = "router-toy-thrown"


async def test_slow_jobs_that_outlast_the_ack_wait_and_queue_up_are_each_delivered_once(settings):
    service = catcher("works", lambda event: asyncio.sleep(4.5), workers=2)
    # With a shorter lease, one stall of a busy machine would pass for a dead worker.
    async with running(
        [thrower(), service], settings.model_copy(update={"lease_s": 3})
    ) as platform:
        await asyncio.gather(*(throw(platform) for _ in range(4)))
        await settled(platform)
        assert await logged(platform, Caught) == 4
        delivered = (await platform.bus.jetstream.consumer_info(STREAM, QUEUE)).delivered
    assert len(service.tries) == 4
    assert delivered.consumer_seq == delivered.stream_seq


async def test_a_slow_message_does_not_hold_up_the_next(settings):
    release = asyncio.Event()

    async def hold_the_slow(event):
        if event.text == "slow":
            await release.wait()

    async with running([thrower(), catcher("works", hold_the_slow)], settings) as platform:
        await throw(platform, "slow")
        await throw(platform, "quick")
        await until(lambda: logged(platform, Caught))
        (first,) = await rows(platform, tables.events, type=Caught.type)
        release.set()
    assert first.data["text"] == "quick"


async def test_a_job_whose_worker_stops_is_finished_by_another(settings):
    stuck = catcher("works", lambda event: asyncio.sleep(600))
    async with running([thrower()], settings) as platform:
        async with running([stuck], settings):
            await throw(platform)
            await until(lambda: asyncio.sleep(0, stuck.tries))
        async with running([catcher("works")], settings):
            await settled(platform)
        assert await logged(platform, Caught) == 1


async def test_publishing_fails_when_no_stream_stores_it(settings):
    async with running([], settings) as platform:
        with pytest.raises(NoStreamResponseError):
            await platform.bus.deliver("router", Thrown.type, b"{}")


async def test_a_message_near_the_payload_limit_is_refused_before_it_is_logged(settings):
    async with running([thrower(), catcher()], settings) as platform:
        for options in ({"text": "x", "repeat_text": 2**20 - 350}, {"text": "x" * (2**20 - 350)}):
            with pytest.raises(Refusal, match="over the limit"):
                await throw(platform, **options)
        assert await logged(platform, Thrown) == 0
        await throw(platform, "x" * 990_000)
        await settled(platform)
        assert await logged(platform, Caught) == 1


async def test_the_process_exits_when_its_connection_closes_for_good(settings):
    program = """
import asyncio, sys
from fieldnote.common.runtime.runner import running
from fieldnote.common.runtime.settings import Settings
from tests.integration.runtime.toys import catcher

async def main():
    settings = Settings(database_url=sys.argv[1], nats_url=sys.argv[2], objects=".")
    async with running([catcher()], settings) as platform:
        await (await platform.bus.broker.connect()).close()
        await asyncio.sleep(600)

asyncio.run(main())
"""
    urls = (settings.database_url.get_secret_value(), settings.nats_url.get_secret_value())
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, *urls, stderr=asyncio.subprocess.PIPE
    )
    try:
        _, output = await asyncio.wait_for(process.communicate(), 60)
    except TimeoutError:
        process.kill()
        raise
    assert process.returncode == 1
    assert b"closed for good" in output


@pytest.mark.parametrize("store_lost", [False, True])
async def test_nothing_is_lost_when_the_server_is_killed(settings, nats_server, store_lost):
    release = asyncio.Event()
    service = catcher("works", lambda event: release.wait(), workers=1)
    async with running([thrower(), service], settings) as platform:
        for _ in range(3):
            await throw(platform)
        await asyncio.to_thread(nats_server.kill)
        await until(lambda: asyncio.sleep(0, not platform.bus.is_connected))
        assert not await platform.bus.is_ready("router")
        with pytest.raises(Refusal, match="not answering"):
            await throw(platform)
        release.set()
        if store_lost:
            nats_server.lose_store()
        await asyncio.to_thread(nats_server.start)
        await settled(platform)
        await until(lambda: platform.bus.is_ready("router"))
        assert await logged(platform, Caught) == await logged(platform, Thrown) == 3


async def test_a_service_whose_queue_is_gone_is_not_ready(settings):
    never_sweeps = settings.model_copy(update={"lease_s": 6000})
    async with running([catcher()], never_sweeps) as platform:
        assert await platform.bus.is_ready("router")
        await platform.bus.jetstream.delete_consumer(STREAM, QUEUE)
        assert not await platform.bus.is_ready("router")


async def test_a_restart_updates_the_consumer_and_the_stream_is_bounded(settings):
    async with running([catcher()], settings):
        pass
    async with running([catcher()], settings.model_copy(update={"lease_s": 7})) as platform:
        consumer = await platform.bus.jetstream.consumer_info(STREAM, QUEUE)
        stream = await platform.bus.jetstream.stream_info(STREAM)
    assert consumer.config.ack_wait == 7
    assert stream.config.max_age > 0
    assert stream.config.max_bytes > 0


async def test_an_acknowledged_publish_that_the_server_lost_is_sent_again(settings):
    release = asyncio.Event()
    service = catcher("works", lambda event: release.wait(), workers=1)
    async with running([thrower(), service], settings) as platform:
        await throw(platform)
        await throw(platform)
        await platform.bus.jetstream.purge_stream(STREAM)
        release.set()
        await settled(platform)
        assert await logged(platform, Caught) == 2


async def test_an_unpublished_event_is_swept_up_though_a_later_one_committed_first(settings):
    async with running([thrower(), catcher()], settings) as platform:
        early = Envelope.wrap(Thrown(thing=uuid4()))
        async with platform.database.transaction() as db:
            await db.execute(insert(tables.events), dict(early))
            owed = {"event_id": early.id, "service": "router", "due_at": early.time}
            await db.execute(insert(tables.deliveries), owed)
            await throw(platform)
            await settled(platform)
        await settled(platform)
        assert await logged(platform, Caught) == 2
