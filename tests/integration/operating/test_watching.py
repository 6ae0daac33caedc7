"""Traces and metrics, while things go right and while they do not."""

import json
import os
import signal
from uuid import uuid4

from tests.integration.operating.breaking import (
    checkup_until,
    eventually,
    metric,
    scrape,
    settle,
    unloggable,
)
from tests.integration.product.farming import add_plot, check, story_plot
from tests.integration.product.using import FIRST_QUESTION, Conversation, ok, sql


def test_a_trace_follows_a_turn_into_its_commands_and_holds_no_words(stack, user, admin):
    story_plot(user, name="Xanadu")
    turn = Conversation(user).say("Is thiamethoxam OK for whitefly on Xanadu?")
    printed = stack.run("trace", "last", "--json").stdout
    trace = json.loads(printed)
    assert (trace["id"], trace["kind"], trace["status"]) == (turn["id"], "turn", "answered")
    assert not any(word in printed for word in ("Xanadu", "thiamethoxam", "whitefly"))

    events = {event["type"]: event for event in trace["events"]}
    judged, understood = events["spray.judged"], events["farm_turn.understood"]
    assert (judged["service"], judged["cause_id"]) == ("guard", understood["id"])
    assert abs(understood["at_ms"] + judged["took_ms"] - judged["at_ms"]) < 0.2
    assert events["inquiry.ended"]["at_ms"] == trace["took_ms"] > 0
    assert admin.get(f"/v1/traces/{uuid4()}").status_code == 404


def test_a_verdict_is_counted_only_once_it_has_committed(stack, user):
    def counts():
        route = {"route": "POST /v1/guard/checks", "status": "5xx"}
        return [
            metric(stack, "fieldnote_verdicts_total", verdict="block"),
            metric(stack, "fieldnote_http_requests_total", **route),
        ]

    plot, (blocks, errors) = story_plot(user), counts()
    with unloggable(stack, "spray.judged"):
        body = {"plot_id": plot["id"], "product": "thiamethoxam", "target": "whitefly"}
        assert user.post("/v1/guard/checks", json=body).status_code == 500
    assert counts() == [blocks, errors + 1]
    check(user, plot)
    assert counts() == [blocks + 1, errors + 1]


def test_no_request_makes_a_new_series(stack, user):
    def series():
        lines = scrape(stack).splitlines()
        return {line.rpartition(" ")[0] for line in lines if line.startswith("fieldnote_http")}

    before, route = series(), {"route": "GET /v1/plots/{plot_id}", "status": "4xx"}
    missed = metric(stack, "fieldnote_http_requests_total", **route)
    for method, path in [("GET", "/xanadu"), ("PUT", "/v1/plots"), ("GET", "/v1/plots/xanadu")]:
        user.request(method, path)
    assert series() == before
    assert metric(stack, "fieldnote_http_requests_total", **route) == missed + 1


def test_a_stuck_service_shows_everywhere_and_its_counts_outlive_it(stack, sample, user, admin):
    def counts():
        return metric(stack, "fieldnote_work_total", service="imagery", outcome="done")

    settle(stack)
    done, files = counts(), set((stack.home / ".transient/metrics").glob("*imagery*"))
    assert done > 0
    os.kill(imagery := stack.pid("imagery"), signal.SIGSTOP)
    try:
        chat = Conversation(user)
        first, second = (chat.post(text, wait=0).json() for text in (FIRST_QUESTION, "Thanks"))
        owed = "SELECT FROM log.deliveries WHERE service = 'router'"
        eventually(lambda: sql(stack.database_url, owed))
        events = ok(admin.get(f"/v1/traces/{first['id']}"))["events"]
        assert [each["service"] for event in events for each in event["owed"]] == ["router"]

        # As if it had been waiting for an hour, with no job at work on it.
        waited = """INSERT INTO log.deliveries (event_id, service, due_at, owed_since)
            VALUES ($1, 'imagery', 'infinity', now() - interval '1 hour')"""
        sql(stack.database_url, waited, events[0]["id"])
        age = "fieldnote_backlog_age_seconds"
        eventually(lambda: metric(stack, age, service="imagery") >= 3600)
        assert metric(stack, "fieldnote_backlog", service="imagery") == 1
        checkup = checkup_until(lambda found: found.says("problem", "backlog"), stack.home)
        assert "imagery owes 1 event" in checkup.says("problem", "backlog")
        assert "imagery" in checkup.says("problem", "services")
    finally:
        sql(stack.database_url, "DELETE FROM log.deliveries WHERE due_at = 'infinity'")
        os.kill(imagery, signal.SIGKILL)

    eventually(lambda: ok(user.get(f"/v1/turns/{second['id']}"))["status"] != "pending")
    eventually(lambda: counts() > done)
    assert set((stack.home / ".transient/metrics").glob("*imagery*")) == files != set()
    # Its end started the second turn, which is no part of it.
    events = ok(admin.get(f"/v1/traces/{first['id']}"))["events"]
    assert [event["type"] for event in events].count("turn.started") == 1


def test_memory_lags_while_hindsight_is_away_and_then_catches_up(stack, user, paused):
    def pending():
        return metric(stack, "fieldnote_memory_pending", bank="village")

    stack.wait_for_hindsight()
    with paused("hindsight"):
        for text in ("Whitefly on the east side", "Aphids by the well"):
            ok(user.post(f"/v1/plots/{add_plot(user)['id']}/notes", json={"text": text}))
        eventually(lambda: pending() == 2)
        assert metric(stack, "fieldnote_memory_lag_seconds", bank="village") > 0
        checkup_until(lambda found: "It is down" in found.says("warning", "hindsight"), stack.home)
    eventually(lambda: pending() == 0)
