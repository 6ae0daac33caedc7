"""Pages, feeds and searches, against servers on loopback."""

import asyncio
import gzip
import json
import socket
import time
from contextlib import AsyncExitStack, aclosing
from datetime import UTC, date, timedelta
from itertools import repeat

import pytest

from fieldnote.analyst.gathering.documents import fetch_document
from fieldnote.analyst.gathering.feeds import FeedReader
from fieldnote.analyst.gathering.searches import ask_searxng, ask_tavily
from fieldnote.analyst.gathering.web import Web
from fieldnote.common.contracts.beliefs import Topic
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.research import Brief, ResearchRequest
from fieldnote.common.runtime.settings import Settings
from tests.integration.market.internet import (
    Article,
    Response,
    SearxngStandIn,
    Site,
    TavilyStandIn,
    as_json,
    redirect,
    rss,
)

DAY = date(2024, 5, 10)
STORY = "Okra prices rose by a fifth at the river market this week. Rain kept the pickers at home."


def configured(**changes):
    unused = {"database_url": "", "nats_url": "", "objects": ""}
    return Settings(**unused | {"offline": True, "allowed_networks": "127.0.0.1"} | changes)


def brief(as_of=DAY, words="okra prices", **request):
    topic = Topic(words=words, subject="okra")
    return Brief(request=ResearchRequest(topic=words, **request), topic=topic, as_of=as_of)


def robots(site, rules="", status=200):
    site.serve("/robots.txt", Response(rules, status, "text/plain"))


@pytest.fixture
async def open_web():
    async with AsyncExitStack() as stack:

        async def opened(seconds=30, **changes):
            return await stack.enter_async_context(aclosing(Web(configured(**changes), seconds)))

        yield opened


@pytest.fixture
async def web(open_web):
    return await open_web()


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def other_site():
    with Site() as site:
        yield site


@pytest.fixture
def tavily():
    with TavilyStandIn() as tavily:
        yield tavily


@pytest.fixture
def searxng():
    with SearxngStandIn() as searxng:
        yield searxng


async def test_a_page_is_known_by_the_address_asked_for_less_its_tracking(web, site):
    url = site.serve("/short", redirect(site.publish("Okra dearer", STORY, DAY).url))
    document = await fetch_document(web, f"{url}?utm_source=mail#top")
    assert (document.url, document.text, document.published_on) == (url, STORY, DAY)
    assert site.paths() == ["/robots.txt", "/short", "/story-0"]
    assert all(each.headers["User-Agent"].startswith("Fieldnote/") for each in site.asked)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
async def test_a_private_address_is_refused_unless_allowed(open_web, site, host):
    web = await open_web(allowed_networks=())
    with pytest.raises(Refusal, match="private address"):
        await fetch_document(web, f"http://{host}:{site.server_port}/")
    assert not site.asked


@pytest.mark.parametrize("path", ["/page", "/robots.txt"])
async def test_a_redirect_to_a_private_address_is_refused(web, site, path):
    with Site("127.0.0.2") as inside:
        site.serve(path, redirect(inside.publish("Okra", STORY).url))
        with pytest.raises(Refusal, match=r"127\.0\.0\.2 is a private address"):
            await fetch_document(web, f"{site.url}/page")
        assert not inside.asked


async def test_a_name_is_looked_up_once_and_only_its_open_addresses_are_used(
    web, site, monkeypatch
):
    looked_up = []

    def resolve(host, port, *_, **__):
        looked_up.append(host)
        addresses = ("127.0.0.2", "127.0.0.1") if len(looked_up) == 1 else ("127.0.0.2",)
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port)) for each in addresses]

    article = site.publish("Okra", STORY)
    with Site("127.0.0.2", site.server_port) as inside:
        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        document = await fetch_document(web, article.url.replace("127.0.0.1", "localhost"))
    assert (document.text, looked_up, inside.asked) == (STORY, ["localhost"], [])


async def test_offline_no_name_is_even_looked_up(web, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("looked up"))
    with pytest.raises(Refusal, match="offline"):
        await fetch_document(web, "https://news.invalid/okra")
    with pytest.raises(Refusal, match="offline"):
        await web.ask("Search", "https://search.invalid/")


async def test_a_proxy_carries_providers_but_never_pages(web, site, other_site, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", other_site.url)
    await fetch_document(web, site.publish("Okra", STORY).url)
    await web.ask("Search", f"{site.url}/search")
    assert other_site.paths() == ["/search"]


@pytest.mark.parametrize(("rules", "allowed"), [
    ("User-agent: *\nDisallow: /", False),
    ("\ufeffUser-agent: *\nDisallow: /*-0$", False),
    ("User-agent: *\nDisallow: /\nAllow: /story", True),
    ("User-agent: *\nAllow: /\n\nUser-agent: fieldnote\nDisallow: /story", False),
    ("User-agent: other\nDisallow: /", True),
    ("User-agent: *\nDisallow: /story\n" + "# padding\n" * 200_000, False),
], ids=range(6))  # fmt: skip
async def test_robots_txt_is_obeyed(web, site, rules, allowed):
    article = site.publish("Okra", STORY)
    robots(site, rules)
    (outcome,) = await asyncio.gather(fetch_document(web, article.url), return_exceptions=True)
    assert ("robots.txt" not in str(outcome)) is allowed
    assert ("/story-0" in site.paths()) is allowed


async def test_the_robots_txt_of_each_hop_is_obeyed(web, site, other_site):
    robots(other_site, "User-agent: *\nDisallow: /")
    with pytest.raises(Refusal, match="forbids"):
        await fetch_document(web, site.serve("/go", redirect(f"{other_site.url}/story")))
    assert other_site.paths() == ["/robots.txt"]


async def test_a_failing_robots_txt_forbids_until_it_recovers(web, site):
    article = site.publish("Okra", STORY)
    robots(site, status=503)
    with pytest.raises(Refusal, match="answered 503"):
        await fetch_document(web, article.url)
    robots(site)
    assert (await fetch_document(web, article.url)).text == STORY


async def test_a_site_is_asked_for_its_rules_once_and_its_crawl_delay_is_kept(web, site):
    urls = [site.publish("Okra", STORY).url for _ in range(3)]
    robots(site, "User-agent: *\nCrawl-delay: 600")
    fetches = (fetch_document(web, url) for url in urls)
    outcomes = await asyncio.gather(*fetches, return_exceptions=True)
    assert site.paths() == ["/robots.txt", "/story-0"]
    assert all("takes no further request" in str(each) for each in outcomes[1:])


def drip():
    for _ in range(100):
        time.sleep(0.05)
        yield b"a"


FAULTS = {
    "answered 404 Not Found": lambda _: Response(status=404),
    "redirected more than 5 times": lambda _: redirect("/page"),
    "Only http": lambda _: redirect("file:///notes.txt"),
    "more than 10 MiB": lambda _: Response(repeat(b"a" * 2**16)),
    "sent more than": lambda _: Response(
        gzip.compress(bytes(50 * 2**20), 1), headers={"Content-Encoding": "gzip"}
    ),
    "broken reply": lambda _: Response("cut short", headers={"Content-Length": "999"}),
}


@pytest.mark.parametrize("cause", FAULTS)
async def test_a_page_that_fails_is_refused_with_the_cause(web, site, cause):
    with pytest.raises(Refusal, match=cause):
        await fetch_document(web, site.serve("/page", FAULTS[cause]))


async def test_a_page_that_drips_runs_out_of_time(open_web, site):
    with pytest.raises(Refusal, match="did not answer in time"):
        await fetch_document(await open_web(seconds=0.5), site.serve("/page", Response(drip())))


async def test_an_unchanged_feed_is_not_sent_again_and_still_has_its_entries(web, site):
    articles = [site.publish("Okra dearer", STORY, DAY)]
    url, reader = site.serve_feed("/feed", "Valley", articles), FeedReader(web, UTC)
    first = await reader.read(url)
    assert await reader.read(url) == first
    assert site.asked[-1].headers["If-None-Match"]

    articles.append(site.publish("Leeks cheaper", STORY, DAY))
    assert [each.title for each in (await reader.read(url)).leads] == [a.title for a in articles]


async def test_a_long_crawl_delay_hides_neither_a_moved_feed_nor_its_entries(web, site):
    robots(site, "User-agent: *\nCrawl-delay: 600")
    moved = site.serve_feed("/feed", "Valley", [site.publish("Okra dearer", STORY, DAY)])
    url, reader = site.serve("/old", redirect(moved)), FeedReader(web, UTC)
    assert [len((await reader.read(url)).leads) for _ in range(2)] == [1, 1]
    assert site.paths() == ["/robots.txt", "/old", "/feed"]


async def test_a_feed_without_a_tag_is_asked_by_its_date(web, site):
    modified = "Fri, 10 May 2024 09:00:00 GMT"
    url = site.serve("/feed", Response(rss("Valley", []), headers={"Last-Modified": modified}))
    reader = FeedReader(web, UTC)
    await reader.read(url)
    await reader.read(url)
    assert site.asked[-1].headers["If-Modified-Since"] == modified


@pytest.mark.parametrize("key", [None, TavilyStandIn.key])
async def test_tavily_is_told_the_topic_and_the_days_with_or_without_a_key(open_web, tavily, key):
    tavily.articles = [Article("https://news.invalid/okra", "Okra dearer", STORY, DAY)]
    web = await open_web(allowed_networks=())  # What the operator configured is trusted.
    settings = configured(tavily_url=tavily.url, tavily_key=key)
    (lead,) = (await ask_tavily(web, settings, brief(budget="mid", side="buyer"))).leads
    assert (lead.url, lead.text, lead.published_on) == ("https://news.invalid/okra", STORY, DAY)
    assert json.loads(tavily.asked[0].body) == {
        "query": "okra prices",
        "topic": "news",
        "search_depth": "basic",
        "max_results": 10,
        "include_raw_content": "text",
        "start_date": "2024-02-10",
        "end_date": "2024-05-10",
    }


async def test_neither_tavilys_summary_nor_a_block_page_is_taken_for_the_text(web, tavily):
    result = {"url": "https://news.invalid/a", "content": "Okra rose.", "published_date": "soon"}
    tavily.failure = as_json({"results": [result, result | {"raw_content": "Access denied"}]})
    leads = (await ask_tavily(web, configured(tavily_url=tavily.url), brief())).leads
    assert [(each.text, each.published_on) for each in leads] == [("", None)] * 2


@pytest.mark.parametrize(("key", "failure", "cause"), [
    ("tvly-secret", None, "refused the key"),
    ("tvly-secret\nX: y", None, "could not be reached"),
    ("tvly-secret", as_json({"detail": {"error": "tvly-secret is spent"}}, 432), "credits"),
    ("tvly-secret", as_json({"detail": {"error": "Slow down."}}, 429), "429 Too Many"),
    (None, as_json({"error": {"code": "limit", "retry_after_seconds": 60}}, 429), "keyless"),
    (None, Response("Oops", 500), "answered 500"),
    (None, Response("<html>Sign in to this network</html>"), "other than search results"),
    ("tvly-secret", redirect("/search"), "answered 302"),
])  # fmt: skip
async def test_a_failure_of_tavily_names_the_cause_but_not_the_key(
    web, tavily, key, failure, cause
):
    tavily.failure = failure
    with pytest.raises(Refusal, match=cause) as refused:
        await ask_tavily(web, configured(tavily_url=tavily.url, tavily_key=key), brief())
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(("days_ago", "time_range"), [(0, "month"), (60, "year"), (400, None)])
async def test_searxng_is_asked_for_a_range_that_reaches_the_day(
    web, searxng, days_ago, time_range
):
    searxng.articles = [Article("https://news.invalid/okra", "Okra dearer", STORY, DAY)]
    settings = configured(searxng_url=f"{searxng.url}/")
    asked = brief(settings.today() - timedelta(days_ago), "!!okra :fr prices")
    (lead,) = (await ask_searxng(web, settings, asked)).leads
    assert (lead.url, lead.text, lead.published_on) == ("https://news.invalid/okra", "", DAY)
    query = searxng.asked[0].query
    assert (query["q"], query.get("time_range")) == ("okra fr prices", time_range)


async def test_no_news_is_no_failure_unless_the_engines_were_silent(web, tavily, searxng):
    settings = configured(tavily_url=tavily.url, searxng_url=searxng.url)
    for ask in (ask_tavily, ask_searxng):
        findings = await ask(web, settings, brief())
        assert (findings.leads, findings.problem) == ([], None)
    searxng.unresponsive = [["one", "timeout"]]
    assert "did not answer: one" in (await ask_searxng(web, settings, brief())).problem


@pytest.mark.parametrize(("status", "cause"), [(403, r"search\.formats"), (429, "answered 429")])
async def test_a_failure_of_searxng_names_the_cause(web, searxng, status, cause):
    searxng.failure = Response("No", status)
    with pytest.raises(Refusal, match=cause):
        await ask_searxng(web, configured(searxng_url=searxng.url), brief())
