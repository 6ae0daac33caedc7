import asyncio
import time

import pytest

from fieldnote.analyst.gathering.addresses import page_url
from fieldnote.analyst.gathering.containing import contained
from fieldnote.analyst.gathering.providers import list_providers
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings


def providers(own_feeds=None, **changes):
    settings = Settings(database_url="", nats_url="", objects="", **changes)
    return list_providers(settings, own_feeds or {})


def test_day_one_has_tavily_and_the_starter_feeds():
    tavily, *starters = providers()
    assert tavily.name == "Tavily"
    assert starters
    assert all(str(page_url(each.url)) == each.url for each in starters)


def test_an_operator_can_turn_them_off():
    own = {"https://example.org/feed": "Ours"}
    assert [each.name for each in providers(own, tavily=False, starter_feeds=False)] == ["Ours"]


def test_a_starter_feed_that_a_user_adds_is_read_once():
    url = providers()[-1].url
    assert [each.name for each in providers({url: "Ours"}) if each.url == url] == ["Ours"]


async def test_what_outlasts_the_deadline_is_refused():
    with pytest.raises(Refusal, match="time"):
        async with contained(time.monotonic() + 0.01):
            await asyncio.Event().wait()


async def test_a_fault_in_reading_a_reply_is_a_refusal():
    with pytest.raises(Refusal, match="could not be read"):
        async with contained(time.monotonic() + 60):
            raise RecursionError
