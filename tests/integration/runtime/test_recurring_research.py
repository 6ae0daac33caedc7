"""Schedules and the mandi API, with real services in this process so that they can come and go."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from fieldnote.analyst.prices.series import price_move
from fieldnote.cli.stack.processes import free_port
from fieldnote.common.contracts.beliefs import BeliefKey
from fieldnote.common.contracts.inquiries import Inquiry
from fieldnote.common.contracts.price_boards import KeepPriceBoard
from fieldnote.common.contracts.prices import PricesRecorded
from fieldnote.common.contracts.research import (
    DescribeRun,
    RequestResearch,
    ResearchRequest,
    ResearchRequested,
)
from fieldnote.common.contracts.schedules import ScheduleFired, SetSchedule
from fieldnote.common.contracts.sources import AddSource
from fieldnote.common.runtime.runner import running
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.runtime.tables import events
from fieldnote.scheduler.tables import schedules
from tests.integration.market.internet import Response, as_json
from tests.integration.market.mandi import MandiStandIn
from tests.integration.runtime.toys import logged, rows, settled, until
from tests.integration.webhook import WebhookStandIn
from tests.services import SERVICES

GATEWAY, SCHEDULER = [SERVICES["gateway"]], [SERVICES["scheduler"]]
RESEARCH = [SERVICES[name] for name in ("router", "analyst", "memory", "explainer")]


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"port": free_port(), "lease_s": 3})


@pytest.fixture
def mandi(settings):
    with MandiStandIn(settings.today()) as stand_in:
        yield stand_in


@pytest.fixture
async def platform(settings, mandi):
    keyed = Settings(**dict(settings) | {"mandi_url": mandi.url, "mandi_key": mandi.key})
    async with running(GATEWAY + RESEARCH + SCHEDULER, keyed) as platform:
        yield platform


async def watch(platform, topic, starts_at=None):
    command = SetSchedule(user_id=uuid4(), topic=topic, every_hours=1, starts_at=starts_at)
    await platform.bus.send(command)


async def let_hours_pass(platform, hours):
    async with platform.database.transaction() as db:
        earlier = schedules.c.due_at - timedelta(hours=hours)
        await db.execute(schedules.update().values(due_at=earlier))


async def all_fired(platform):
    async def none_due():
        return all(row.due_at > datetime.now(UTC) for row in await rows(platform, schedules))

    await until(none_due)


async def test_a_week_of_downtime_makes_one_run_and_one_notice_with_two_replicas(settings):
    with WebhookStandIn() as webhook:
        hook = {"webhook_url": webhook.url, "webhook_secret": webhook.secret}
        hooked = Settings(**dict(settings) | hook)
        async with running(GATEWAY + RESEARCH, settings) as platform:
            text = "Leek prices jumped 12% this week."
            await platform.bus.send(AddSource(title="A", text=text, published_on=settings.today()))
            async with running(SCHEDULER, hooked):
                for topic in ("leek prices", "tin prices", "hop prices"):
                    await watch(platform, topic, datetime.now(UTC) + timedelta(minutes=30))
            await let_hours_pass(platform, 7 * 24)
            async with running(SCHEDULER, hooked), running(SCHEDULER, hooked):
                await all_fired(platform)
                await settled(platform)
            assert await logged(platform, ScheduleFired) == 3
            assert await logged(platform, ResearchRequested) == 3
    [taken] = webhook.taken
    assert (taken["type"], taken["data"]["market"]["topic"]) == ("market.changed", "leek prices")


async def test_firings_that_waited_for_the_gateway_make_one_run(settings):
    async with running(SCHEDULER + RESEARCH, settings) as platform:
        await watch(platform, "leek prices")
        await all_fired(platform)
        await let_hours_pass(platform, 1.5)
        await all_fired(platform)
        async with running(GATEWAY, settings):
            await settled(platform)
        assert await logged(platform, ScheduleFired) == 2
        assert await logged(platform, ResearchRequested) == 1


async def gather(platform, topic="leek prices", **fields):
    """What a whole run reports of the mandi API."""
    inquiry = Inquiry(id=uuid4(), user_id=uuid4())
    request = ResearchRequest(topic=topic, **fields)
    await platform.bus.send(RequestResearch(inquiry=inquiry, request=request))
    await settled(platform)
    run = await platform.bus.ask(DescribeRun(run_id=inquiry.id))
    assert run.conclusion
    return next((each for each in run.gathering.providers if each.name == "data.gov.in"), None)


async def test_a_price_board_fetches_the_last_days_once_for_all_who_ask(platform, mandi):
    for ago, price in ((1, 1200), (8, 1000)):
        mandi.quote("Leek", mandi.today - timedelta(days=ago), price)
    first = (await platform.bus.send(KeepPriceBoard(crop="leek"))).board
    assert [(one.latest.price, one.earlier.price) for one in first.prices] == [(1200, 1000)]

    mandi.asked.clear()
    assert (await platform.bus.send(KeepPriceBoard(crop="leek"))).board == first
    assert not mandi.asked


async def test_a_price_board_does_without_a_mandi_api_that_fails(platform, mandi):
    mandi.failing = lambda request: as_json({"error": "Key not authorised"}, 403)
    assert (await platform.bus.send(KeepPriceBoard(crop="leek"))).board.prices == ()
    assert len(mandi.asked) == 1


async def test_a_run_fetches_every_page_of_the_days_that_are_missing(platform, mandi):
    today = mandi.today
    for ago in range(30):
        day, price = today - timedelta(days=ago), 1200 if ago < 7 else 1000
        for market in ("Gondal APMC ", "Jetpur"):
            mandi.quote("Leek", day, price, market)
            mandi.quote("Leek", day, price * 3, market, variety="Giant")
        mandi.quote("Leek Seed", day, 7)

    report = await gather(platform)
    assert (report.found, report.problem) == (21 * 4, None)
    key = BeliefKey(subject="leek", measure="price", place="Gujarat")
    async with platform.database.connect() as db:
        move = await price_move(db, key, today - timedelta(days=14), today)
        elsewhere = key.model_copy(update={"place": "Punjab"})
        assert await price_move(db, elsewhere, today - timedelta(days=14), today) is None
    assert (move.percent, move.markets, move.last) == (20, 2, today)

    mandi.asked.clear()
    await gather(platform)
    assert len([request for request in mandi.asked if request.query["offset"] == "0"]) == 3
    assert await logged(platform, PricesRecorded) == 1

    mandi.asked.clear()
    assert await gather(platform, stored_only=True) is None
    assert await gather(platform, "leek exports") is None
    assert mandi.asked == []
    assert (await gather(platform, "tin prices")).model_dump(exclude={"name"}) == {
        "found": 0,
        "problem": None,
    }


async def test_a_failure_is_named_without_the_key_and_fails_no_run(platform, mandi, caplog):
    failures = {
        "refused the key": as_json({"error": "Key not authorised"}, 403),
        "answered 429": as_json({"error": f"Rate limit exceeded for {mandi.key}"}, 429),
        "not a list of records": Response(f"<html>Maintenance. {mandi.key}</html>"),
        "hold no prices": as_json({"total": 1, "records": [{"note": mandi.key}]}),
    }
    for cause, failure in failures.items():
        mandi.failing = lambda request, failure=failure: failure
        assert cause in (await gather(platform)).problem

    mandi.quote("Leek", mandi.today, 900)
    mandi.failing = lambda request: "filters[Commodity]" in request.query and Response(status=504)
    report = await gather(platform)
    assert (report.found, report.problem) == (1, "data.gov.in answered 504 Gateway Timeout.")
    assert mandi.key not in str(await rows(platform, events)) + caplog.text
