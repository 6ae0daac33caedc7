"""The first step of a run, through the API, with stand-ins for the internet."""

import threading
from datetime import date, timedelta
from uuid import uuid4

import pytest

from tests.integration.inference.cluster import Cluster
from tests.integration.market.internet import (
    Article,
    Response,
    SearxngStandIn,
    Site,
    TavilyStandIn,
)
from tests.integration.market.markets import Desk
from tests.integration.product.using import ok, sql
from tests.integration.servers import NatsServer
from tests.integration.stack import wait_for

DAY = date(2024, 5, 10)


def story(crop, percent=20):
    return (
        f"{crop} prices rose {percent}% at the river market this week. Rain kept the pickers at"
        " home, and lorries waited for two days."
    )


def reports(run):
    return {each["name"]: (each["found"], each["problem"]) for each in run["providers"]}


def urls(run):
    return {source["url"] for source in run["sources"]}


@pytest.fixture(scope="module")
def searches():
    with TavilyStandIn() as tavily, SearxngStandIn() as searxng:
        yield tavily, searxng


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres_server, searches):
    nats = NatsServer(tmp_path_factory.mktemp("nats"))
    nats.start()
    cluster = Cluster(
        tmp_path_factory.mktemp("cluster"),
        postgres_server.new_database(),
        nats.url,
        FIELDNOTE_TAVILY_URL=searches[0].url,
        FIELDNOTE_TAVILY_KEY=searches[0].key,
        FIELDNOTE_SEARXNG_URL=searches[1].url,
        FIELDNOTE_ALLOWED_NETWORKS="127.0.0.1",
    )
    try:
        cluster.serve(["gateway", "router", "memory", "explainer", "scheduler", "analyst"])
        yield cluster
    finally:
        cluster.kill()
        nats.kill()


@pytest.fixture
def tavily(searches):
    searches[0].failure = None
    return searches[0]


@pytest.fixture
def searxng(searches):
    return searches[1]


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def admin(cluster, tavily):
    with cluster.client() as client:
        yield client
        for feed in ok(client.get("/v1/feeds"))["items"]:
            client.delete(f"/v1/feeds/{feed['id']}").raise_for_status()


@pytest.fixture
def desk(admin):
    return Desk(admin)


def add_feed(admin, site, articles, title="Valley"):
    return ok(admin.post("/v1/feeds", json={"url": site.serve_feed(f"/{title}", title, articles)}))


def test_a_page_is_added_by_its_address_once_and_what_is_stated_beats_it(admin, site):
    url = site.publish("Parsnip news", story("Parsnip"), DAY).url
    source = ok(admin.post("/v1/sources", json={"url": url}))
    assert (source["title"], source["published_on"]) == ("Parsnip news", str(DAY))
    assert [(each["subject"], each["direction"]) for each in source["signals"]] == [
        ("parsnip", "up")
    ]
    assert ok(admin.post("/v1/sources", json={"url": f"{url}?utm_source=mail"})) == source
    stated = ok(admin.post("/v1/sources", json={"url": url, "published_on": "2024-05-01"}))
    assert (stated["published_on"], stated["text"]) == ("2024-05-01", source["text"])


def test_a_page_with_no_date_is_marked_so_and_a_text_spares_its_address(admin, site):
    url = site.publish("Turnips", story("Turnip")).url
    pasted = {"url": url, "text": "Turnip prices fell.", "published_on": str(DAY)}
    assert ok(admin.post("/v1/sources", json=pasted))["url"] == url
    assert not site.asked
    assert ok(admin.post("/v1/sources", json={"url": url}))["dated"] is False


def test_a_run_that_is_cancelled_while_it_gathers_forms_no_belief(desk, admin, site):
    desk.add(DAY, "Dill", "Dill prices rose, grocers said.")
    cancelled = threading.Event()
    url = site.serve("/slow", lambda request: cancelled.wait() and Response(status=404))
    location = desk.post("dill prices", wait=0, urls=[url]).headers["Location"]
    wait_for(lambda: "/slow" in site.paths())
    assert ok(admin.post(f"{location}/cancel"))["status"] == "failed"
    cancelled.set()
    assert desk.research("dill prices")["finding"] == "new"
    assert ok(admin.get(location))["finding"] is None


def test_a_run_draws_on_every_provider_and_takes_each_page_once(desk, admin, site, tavily, searxng):
    stored = desk.add(DAY, "Okra dearer", story("Okra"))
    searched, listed, given = (site.publish("Okra", story("Okra", n), DAY) for n in (1, 2, 3))
    unreachable = Article("https://news.invalid/okra", "Okra", story("Okra", 4), DAY)
    tavily.articles = [unreachable]
    searxng.articles = [searched, Article(f"{searched.url}?utm_source=x", "Okra", "", DAY)]
    add_feed(admin, site, [listed, site.publish("Leeks", story("Leek"), DAY)])

    run = desk.research("okra prices", as_of=str(DAY), urls=[given.url])

    assert urls(run) == {None, searched.url, listed.url, given.url, unreachable.url}
    assert stored["id"] in {source["id"] for source in run["sources"]}
    assert run["finding"] == "new"
    assert reports(run) == dict.fromkeys(
        ["stored", given.url, "Tavily", "SearXNG", "Valley"], (1, None)
    ) | {"The web": (0, "Fieldnote is offline, so no outside search or feed was asked.")}
    assert sorted(path for path in site.paths() if "story" in path) == [
        f"/story-{n}" for n in range(3)
    ]
    assert not any("okra" in f"{each.query}{each.headers}".lower() for each in site.asked)


def test_a_rerun_fetches_nothing_again_and_a_larger_budget_goes_further(desk, admin, site):
    add_feed(admin, site, [site.publish("Yam", story("Yam", n), DAY) for n in range(1, 8)])
    assert reports(desk.research("yam prices"))["Valley"] == (5, None)

    site.asked.clear()
    assert desk.research("yam prices")["finding"] == "duplicate"
    assert site.paths() == ["/Valley"]
    assert reports(desk.research("yam prices", budget="mid"))["Valley"] == (7, None)


def test_a_feed_that_has_not_changed_serves_another_topic(desk, admin, site):
    kale, taro = (site.publish(crop, story(crop), DAY) for crop in ("Kale", "Taro"))
    add_feed(admin, site, [kale, taro])
    assert urls(desk.research("kale prices")) == {kale.url}
    assert urls(desk.research("taro prices")) == {taro.url}


def test_what_fails_is_named_and_fails_nothing(desk, admin, cluster, site, tavily, searxng):
    desk.add(DAY, "Fennel dearer", story("Fennel"))
    add_feed(admin, site, [])
    site.serve("/Valley", Response("<html><body>Closed</body></html>"))
    tavily.failure = Response(f"No such key: {tavily.key}", 500)
    searxng.articles = [Article(f"{site.url}/gone", "Fennel", "", DAY)]

    with Site("127.0.0.2") as inside:
        run = desk.research("fennel prices", urls=[inside.url, "fennel"])
        assert not inside.asked

    assert run["finding"] == "new"
    causes = {"Tavily": "500", "SearXNG": "404", "Valley": "no RSS", inside.url: "private"}
    for name, cause in (causes | {"fennel": "Only http"}).items():
        assert cause in reports(run)[name][1]
    assert tavily.key not in str(run) + (cluster.folder / "0.log").read_text()


def test_a_page_that_fails_gives_its_place_to_the_next(desk, site, searxng):
    pages = [site.publish("Millet", story("Millet", n), DAY) for n in range(1, 7)]
    searxng.articles = [Article(f"{site.url}/gone", "Millet", "", DAY), *pages]
    assert urls(desk.research("millet prices")) == {page.url for page in pages[:5]}


def test_an_entry_whose_page_is_forbidden_is_read_as_the_feed_gives_it(desk, admin, site):
    site.serve("/robots.txt", Response("User-agent: *\nDisallow: /story"))
    add_feed(admin, site, [article := site.publish("Quince", story("Quince"), DAY)])
    assert urls(desk.research("quince prices")) == {article.url}
    assert not any("story" in path for path in site.paths())


def test_a_past_run_uses_nothing_later_or_undated(desk, admin, site, searxng):
    days = (DAY, DAY + timedelta(1), None)
    articles = [site.publish("Sorrel", story("Sorrel", n), day) for n, day in enumerate(days, 1)]
    searxng.articles = [Article(each.url, each.title, "") for each in articles]
    add_feed(admin, site, articles)
    past = {"as_of": str(DAY), "urls": [each.url for each in articles]}

    run = desk.research("sorrel prices", **past)
    assert urls(run) == {articles[0].url}
    assert "dated after" in reports(run)[articles[1].url][1]
    assert "no date" in reports(run)[articles[2].url][1]

    assert len(urls(desk.research("sorrel prices"))) == 3
    assert urls(desk.research("sorrel prices", **past)) == {articles[0].url}


def test_a_page_is_dated_by_its_feed_then_by_itself_then_by_a_search(desk, admin, site, searxng):
    other = DAY - timedelta(3)
    days = (DAY, DAY, None)
    pages = [site.publish("Celery", story("Celery", n), day) for n, day in enumerate(days, 1)]
    listed, *searxng.articles = (Article(page.url, page.title, "", other) for page in pages)
    add_feed(admin, site, [listed])
    dates = {
        each["url"]: each["published_on"] for each in desk.research("celery prices")["sources"]
    }
    assert [dates[page.url] for page in pages] == [str(other), str(DAY), str(other)]


def test_a_removed_source_does_not_come_back_with_its_feed(desk, admin, site):
    add_feed(admin, site, [site.publish("Endive", story("Endive"), DAY)])
    (source,) = desk.research("endive prices")["sources"]
    admin.delete(f"/v1/sources/{source['id']}").raise_for_status()
    assert desk.research("endive prices")["finding"] == "insufficient"


def test_a_given_page_is_fetched_again_once_its_copy_is_old(desk, cluster, site):
    url = site.publish("Chard", story("Chard"), DAY).url
    desk.research("chard prices", urls=[url])
    site.serve("/story-0", Response(Article(url, "Chard", story("Chard", 9), DAY).page()))
    assert len(desk.research("chard prices", urls=[url])["sources"]) == 1

    sql(cluster.database_url, "UPDATE analyst.sources SET added_at = now() - interval '2 hours'")
    assert len(desk.research("chard prices", urls=[url])["sources"]) == 2


def test_a_run_on_stored_sources_asks_nobody(desk, admin, site, tavily):
    add_feed(admin, site, [])
    before = len(tavily.asked), len(site.asked)
    assert reports(desk.research("radish prices", stored_only=True)) == {"stored": (0, None)}
    assert (len(tavily.asked), len(site.asked)) == before


def test_a_feed_is_added_once_listed_and_removed(admin, site):
    feed = add_feed(admin, site, [])
    assert feed["title"] == "Valley"
    renamed = ok(admin.post("/v1/feeds", json={"url": f"{feed['url']}#new", "title": "Ours"}))
    assert ok(admin.get("/v1/feeds"))["items"] == [renamed] == [feed | {"title": "Ours"}]

    assert admin.delete(f"/v1/feeds/{feed['id']}").status_code == 204
    assert admin.get(f"/v1/feeds/{feed['id']}").status_code == 404
    assert admin.delete(f"/v1/feeds/{uuid4()}").status_code == 404


def test_an_address_without_a_feed_is_refused(admin, site):
    refused = admin.post("/v1/feeds", json={"url": site.publish("Okra", story("Okra")).url})
    assert refused.status_code == 422
    assert "no RSS or Atom feed" in refused.json()["detail"]


def test_feeds_are_not_for_farmers(admin, site):
    key = ok(admin.post("/v1/users", json={"name": "tester", "role": "farmer"}))["key"]
    farmer = {"Authorization": f"Bearer {key}"}
    assert admin.get("/v1/feeds", headers=farmer).status_code == 403
    assert admin.post("/v1/feeds", json={"url": site.url}, headers=farmer).status_code == 403
