"""The routes of sources, research and beliefs, as an outside program uses them."""

import pytest

from tests.integration.market.markets import Desk
from tests.integration.product.using import Conversation, new_user, ok
from tests.integration.stack import wait_for

ARTICLE = {
    "title": "Weekly round-up",
    "text": "Sesame prices rose 4% on export orders, while castor prices slipped.",
    "published_on": "2024-03-04",
}
NOBODY = "00000000-0000-4000-8000-000000000000"


def ids(items):
    return [item["id"] for item in items]


def test_a_source_is_answered_with_its_signals_and_stored_once(analyst, desk):
    response = analyst.post("/v1/sources", json=ARTICLE)
    source = ok(response)
    assert response.status_code == 201
    assert {
        (each["subject"], each["measure"], each["direction"]) for each in source["signals"]
    } == {
        ("sesame", "price", "up"),
        ("castor", "price", "down"),
    }
    assert all(each["quote"] in ARTICLE["text"] for each in source["signals"])

    assert ok(analyst.post("/v1/sources", json=ARTICLE)) == source
    assert ok(analyst.get(f"/v1/sources/{source['id']}")) == source
    assert ids(desk.items("/v1/sources", order="newest", limit=500)).count(source["id"]) == 1
    [signal] = desk.items("/v1/signals", topic="castor prices")
    assert signal["source"]["title"] == ARTICLE["title"]


@pytest.mark.parametrize(
    "change",
    [
        {"text": ""},
        {"title": " ", "publisher": "", "url": ""},
        {},
        {"published_on": "2024-03-04T23:30:00-05:00"},
        {"published_on": "20240304"},
    ],
)
def test_a_headline_is_one_signal_however_it_is_sent(analyst, change):
    headline = "Tamarind prices climb"
    body = {"title": headline, "text": headline, "published_on": "2024-03-04"} | change
    source = ok(analyst.post("/v1/sources", json=body))
    assert (source["title"], source["published_on"]) == (headline, "2024-03-04")
    assert [(each["direction"], each["quote"]) for each in source["signals"]] == [("up", headline)]


def test_a_repeated_request_does_not_bring_back_a_removed_source(analyst):
    def post():
        body = ARTICLE | {"title": "Sent twice"}
        return ok(analyst.post("/v1/sources", json=body, headers={"Idempotency-Key": "one"}))

    first = post()
    assert post() == first
    analyst.delete(f"/v1/sources/{first['id']}").raise_for_status()
    assert post() == first | {"signals": []}
    assert analyst.get(f"/v1/sources/{first['id']}").status_code == 404


def test_a_day_may_be_a_timestamp_and_an_empty_filter_is_none(desk):
    desk.rise("cumin", "2024-08-05")
    run = desk.research("cumin prices", as_of="2024-08-10T18:00:00Z", budget=None)
    assert (run["as_of"], run["budget"]) == ("2024-08-10", "low")
    assert desk.beliefs("cumin", as_of="2024-08-04T18:00:00Z") == []
    assert desk.beliefs("cumin", as_of="", cursor="") == run["beliefs"]
    assert desk.changes("cumin", **{"from": "", "to": "2024-09-01 08:00"}) == []


def test_an_upload_is_read_and_its_fields_beat_the_file(analyst):
    note = b"Desk note\n\nLinseed prices fell again this week, as crushers stayed away."
    fields = {"published_on": "2024-03-05", "title": "From the desk", "publisher": ""}
    source = ok(analyst.post("/v1/sources", files={"file": ("note.txt", note)}, data=fields))
    assert (source["title"], source["published_on"]) == ("From the desk", "2024-03-05")
    assert [each["direction"] for each in source["signals"]] == ["down"]


def test_a_run_that_is_not_awaited_is_followed_to_its_end(analyst, desk, paused):
    desk.rise("sorghum", "2024-08-05")
    with paused("inference"):
        response = desk.post("sorghum prices", wait=0)
    assert (response.status_code, response.json()["status"]) == (202, "pending")

    location = response.headers["Location"]
    assert "event: done" in analyst.get(f"{location}/events").text
    run = ok(analyst.get(location))
    assert (run["status"], run["finding"]) == ("answered", "new")
    gather, signals, insight, critic = run["steps"].values()
    assert gather["source_ids"] == ids(run["sources"])
    assert signals["signal_ids"] == ids(run["signals"])
    assert critic["challenges"]
    assert run["confidence"] < insight["calls"][0]["confidence"]
    assert run["id"] not in ids(desk.items("/v1/analyses"))
    assert analyst.get(f"/v1/analyses/{run['id']}").status_code == 404


def test_a_cancelled_run_forms_no_belief(stack, analyst, desk, paused):
    desk.rise("quinoa", "2024-08-05")
    with paused("inference"), new_user(stack) as colleague:
        location = desk.post("quinoa prices", wait=0).headers["Location"]
        assert analyst.get(f"{location}/report.md").status_code == 409
        assert colleague.post(f"{location}/cancel").status_code == 403
        assert ok(analyst.post(f"{location}/cancel"))["status"] == "failed"
    assert desk.research("quinoa prices")["finding"] == "new"


def test_a_source_that_is_removed_once_a_run_has_read_it_is_not_cited(analyst, desk, paused):
    source = desk.rise("fenugreek", "2024-08-05")
    with paused("hindsight"):
        location = desk.post("fenugreek prices", wait=0).headers["Location"]
        wait_for(lambda: ok(analyst.get(location))["signals"])
        analyst.delete(f"/v1/sources/{source['id']}").raise_for_status()
    ended = analyst.get(f"{location}/events").text
    assert ok(analyst.get(location))["status"] == "answered"
    assert source["id"] not in ended
    assert desk.beliefs("fenugreek") == []


def test_a_repeated_request_is_the_same_run(analyst):
    def post(topic):
        headers = {"Idempotency-Key": "one", "Prefer": "wait=120"}
        return analyst.post("/v1/research", json={"topic": topic}, headers=headers)

    assert ok(post("teff prices")) == ok(post("teff prices"))
    assert post("spelt prices").status_code == 422


def test_staff_see_a_run_made_in_a_conversation_but_not_its_words(stack, analyst, desk):
    desk.rise("cotton", "2024-08-05")
    turn = Conversation(analyst).say("What is the outlook for cotton prices? Keep it between us.")
    [evidence] = turn["evidence"]
    assert (evidence["kind"], evidence["direction"]) == ("belief", "up")

    with new_user(stack) as colleague:
        seen = colleague.get(f"/v1/research/{turn['id']}")
        listed = colleague.get("/v1/research", params={"order": "newest", "limit": 500})
        assert ok(seen)["finding"] == "new"
        assert turn["id"] in ids(ok(listed)["items"])
        assert "between us" not in seen.text + listed.text
        assert colleague.get(f"/v1/turns/{turn['id']}").status_code == 404
        assert ok(colleague.get(f"/v1/evidence/{evidence['id']}")) == evidence
        assert ok(colleague.get(f"/v1/beliefs/{evidence['id']}"))["subject"] == "cotton"


def test_a_farmer_is_refused_every_route(stack, desk):
    source = desk.rise("millet", "2024-08-05")
    run = desk.research("millet prices")
    belief, at = run["beliefs"][0]["id"], f"research/{run['id']}"
    reads = (
        *("sources", f"sources/{source['id']}", "signals?topic=millet"),
        *("research", at, f"{at}/events", f"{at}/report.md"),
        *("beliefs", "beliefs/changes", f"beliefs/{belief}"),
    )
    with new_user(stack, "farmer") as farmer:
        responses = [
            *(farmer.get(f"/v1/{path}") for path in reads),
            farmer.post("/v1/sources", json=ARTICLE),
            farmer.delete(f"/v1/sources/{source['id']}"),
            farmer.post(f"/v1/{at}/cancel"),
            Desk(farmer).post("millet prices"),
        ]
        assert {response.status_code for response in responses} == {403}
        assert farmer.get(f"/v1/evidence/{belief}").status_code == 404


def test_pages_of_signals_neither_skip_nor_repeat(analyst, desk):
    for week in range(3):
        days = (f"Rubber prices rose {week}.{day}% on day {day}." for day in range(1, 21))
        desk.add(f"2024-05-1{week}", f"Daily log {week}", " ".join(days))
    whole = ok(analyst.get("/v1/signals", params={"topic": "rubber"}))
    assert (len(whole["items"]), whole["next"]) == (60, None)

    paged, page = [], {"next": ""}
    while page["next"] is not None:
        asked = {"topic": "rubber", "limit": 20, "cursor": page["next"]}
        page = ok(analyst.get("/v1/signals", params=asked))
        paged.append(page["items"])
        desk.rise("rubber", f"2024-06-0{len(paged)}")
    assert paged == [whole["items"][start : start + 20] for start in (0, 20, 40)]


def test_a_run_between_two_pages_shifts_neither_beliefs_nor_changes(analyst, desk):
    def believe(year):
        desk.add(
            f"{year}-03-01", f"Barley prices {'fell' if year % 2 else 'rose'} {year % 100}%", ""
        )
        desk.research("barley prices", as_of=f"{year}-03-01")

    def page(path, **fields):
        return ok(analyst.get(path, params={"topic": "barley", "history": True} | fields))

    for year in (2022, 2023, 2024):
        believe(year)
    paths = ("/v1/beliefs", "/v1/beliefs/changes")
    before = [(path, page(path)["items"], page(path, limit=1)) for path in paths]
    believe(2025)
    believe(2021)

    for path, whole, first in before:
        assert len(page(path)["items"]) == len(whole) + 2
        assert first["items"] + page(path, cursor=first["next"])["items"] == whole


def test_a_report_holds_the_call_and_its_trail(analyst, desk):
    desk.rise("mustard", "2024-08-05")
    desk.research("mustard prices", as_of="2024-08-10")
    text = "Mustard prices fell 9% on Monday | the *worst* day <em>this year</em>."
    desk.add("2024-10-14", "# Sell-off [live]", text, url="https://news.example/a_(b)")
    run = desk.research("mustard prices", as_of="2024-10-20", urls=["https://news.example/gone"])
    note = {"belief_id": run["beliefs"][0]["id"], "note": "Put off the November order"}
    ok(analyst.post("/v1/decisions", json=note))

    response = analyst.get(f"/v1/research/{run['id']}/report.md")
    assert response.headers["content-type"].startswith("text/markdown")
    drafted = run["steps"]["insight"]["calls"][0]["confidence"]
    for expected in (
        "**Finding: contradicted.**",
        "We believed **mustard price: up** from 2024-08-05 until 2024-10-14",
        r"Mustard prices fell 9% on Monday \| the \*worst\* day",
        r"[\# Sell-off \[live\]](https://news.example/a_%28b%29)",
        "Earlier calls that memory recalled",
        f"Confidence {drafted:.0%} before the critic, {run['confidence']:.0%} after",
        note["note"],
    ):
        assert expected in response.text
    failed = [each["name"] for each in run["providers"] if each["problem"]]
    assert failed
    assert all(name.split(":")[0] in response.text for name in failed)


def test_the_report_of_a_withdrawn_call_does_not_claim_a_turn(analyst, desk):
    desk.rise("cardamom", "2024-08-05")
    desk.research("cardamom prices")
    fall = desk.fall("cardamom", "2024-10-14")
    run = desk.research("cardamom prices")
    analyst.delete(f"/v1/sources/{fall['id']}").raise_for_status()
    report = analyst.get(f"/v1/research/{run['id']}/report.md").text
    assert "**Finding: contradicted.** Its sources have since been removed" in report
    assert "no longer believe" not in report
    assert "slumped" not in report


def test_a_report_shows_each_signal_that_counted_and_only_a_few_of_the_rest(analyst, desk):
    log = " ".join(f"Clove prices rose {day}% on day {day}." for day in range(1, 41))
    desk.add("2024-05-10", "Daily log", log)
    run = desk.research("clove prices")
    report = analyst.get(f"/v1/research/{run['id']}/report.md").text
    counted = len(run["steps"]["insight"]["calls"][0]["supporting"])
    assert (report.count("| for |"), report.count("| report | no |")) == (counted, 10)
    assert f"{40 - counted - 10} more did not count" in report


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("sources", {}, "url"),
        ("sources", ARTICLE | {"published_on": None}, "published_on"),
        ("sources", ARTICLE | {"published_on": "last Tuesday"}, "published_on"),
        ("sources", ARTICLE | {"title": "", "text": " \n"}, "text"),
        ("sources", {"title": "Rye firms"}, "published_on"),
        ("sources", ARTICLE | {"date": "2024-03-04"}, "date"),
        ("sources", {"url": "https://news.example/story"}, "offline"),
        ("research", {"topic": "  "}, "topic"),
        ("research", {"topic": "rye " * 60}, "topic"),
        ("research", {"topic": "rye\0"}, "NUL"),
        ("research", {"topic": "rye", "budget": "max"}, "budget"),
        ("research", {"topic": "rye", "as_of": "August"}, "as_of"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(analyst, path, body, cause):
    response = analyst.post(f"/v1/{path}", json=body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("beliefs?as_of=yesterday", 422),
        ("beliefs?cursor=-1", 422),
        ("beliefs/changes?from=2024-10-01&to=2024-08-01", 422),
        ("signals", 422),
        (f"beliefs/{NOBODY}", 404),
        (f"research/{NOBODY}", 404),
        (f"research/{NOBODY}/report.md", 404),
        (f"evidence/{NOBODY}", 404),
    ],
)
def test_a_bad_address_is_a_problem(analyst, path, status):
    assert analyst.get(f"/v1/{path}").json()["status"] == status


def test_a_topic_with_no_subject_fails_and_says_what_is_missing(desk):
    run = ok(desk.post("prices"))
    assert (run["status"], run["finding"]) == ("failed", None)
    assert "market" in run["text"]
