"""What the server does for a phone that is often away."""

import pytest

from tests.integration.product.farming import add_plot, days_ago, ledger, report, spray, story_plot
from tests.integration.product.pushing import subscribe
from tests.integration.product.using import new_user, ok, sql
from tests.integration.stack import wait_for

DAY_S = 24 * 3600


def queued_outcome(client, treatment, outcome, key, age_s):
    headers = {"Idempotency-Key": key, "Fieldnote-Age": str(age_s)}
    path = f"/v1/treatments/{treatment['id']}/outcome"
    return client.put(path, json={"outcome": outcome}, headers=headers)


def browser_of(stack, user):
    """A client that is signed in by cookie."""
    client = stack.client(user.user["key"])
    ok(client.post("/v1/sessions", json={}))
    del client.headers["Authorization"]
    return client


def subscriptions(stack, user):
    own = "SELECT id FROM scheduler.push_subscriptions WHERE user_id::text = $1"
    return len(sql(stack.database_url, own, user.user["id"]))


def pushes_owed(stack):
    owed = "SELECT 1 FROM log.deliveries JOIN log.events ON id = event_id WHERE type = $1"
    return sql(stack.database_url, owed, "push.queued")


def test_the_list_is_private_and_records_no_verdict(stack, farmer):
    plot = story_plot(farmer)
    path = f"/v1/plots/{plot['id']}/do-not-spray"
    listed = ok(farmer.get(path, params={"language": "hi"}))
    [block] = listed["by_pest"]
    assert (listed["day"], block["rule"]) == (days_ago(0), "suspected_resistance")
    assert {"thiamethoxam", "Actara"} <= {*block["actives"], *block["brands"]}
    assert not listed["products"]["thiamethoxam"]["label"].isascii()
    assert ok(farmer.get("/v1/guard/checks", params={"plot_id": plot["id"]}))["items"] == []
    assert ledger(farmer, plot)["saved"] == 0
    with new_user(stack, "farmer") as neighbour:
        assert neighbour.get(path).status_code == 404


def test_a_late_outcome_counts_from_when_it_was_given_and_undoes_no_later_one(farmer):
    treatment = spray(farmer, add_plot(farmer), ago=12)
    early = ok(queued_outcome(farmer, treatment, "too_early", "a", 4 * DAY_S))
    assert (early["ask_on"], early["applied_on"]) == (days_ago(-1), days_ago(12))
    ok(queued_outcome(farmer, treatment, "partly", "b", 3 * DAY_S))
    assert ok(queued_outcome(farmer, treatment, "worked", "c", 2 * DAY_S))["outcome"] == "worked"

    report(farmer, treatment, "failed", cause="rain")
    assert ok(queued_outcome(farmer, treatment, "worked", "c", 9))["outcome"] == "worked"
    overtaken = queued_outcome(farmer, treatment, "worked", "d", DAY_S)
    assert overtaken.status_code == 409
    assert "since reported as “failed”" in overtaken.json()["detail"]
    assert ok(queued_outcome(farmer, treatment, "failed", "e", DAY_S))["cause"] == "rain"
    assert ok(queued_outcome(farmer, treatment, "worked", "d", 0))["outcome"] == "worked"


def test_one_users_queue_is_never_sent_as_anothers(admin, farmer):
    body = {"name": "North", "village": "Anywhere", "crop": "cotton"}
    sent = admin.post("/v1/plots", json=body, headers={"Fieldnote-User": farmer.user["id"]})
    assert sent.status_code == 401


def test_each_browser_is_pushed_to_by_itself_until_it_is_gone(stack, push_service, farmer):
    browsers = [browser_of(stack, farmer) for _ in range(4)]
    busy, gone, lost, left = (subscribe(one, push_service, "te") for one in browsers)
    busy.statuses, gone.statuses = [503, 429, 307], [410]
    lost_id = next(s["id"] for s in ok(browsers[2].get("/v1/sessions"))["items"] if s["current"])
    farmer.delete(f"/v1/sessions/{lost_id}").raise_for_status()
    browsers[3].delete("/v1/sessions/current").raise_for_status()
    wait_for(lambda: subscriptions(stack, farmer) == 2)

    treatment = spray(farmer, add_plot(farmer), ago=9)
    wait_for(lambda: busy.taken and not pushes_owed(stack))
    [pushed] = busy.taken
    assert (pushed["subject_id"], pushed["answers"]["worked"]) == (treatment["id"], "పని చేసింది")
    assert "తెల్లదోమ" in pushed["text"]
    assert [one.tries for one in (busy, gone, lost, left)] == [4, 1, 0, 0]
    assert subscriptions(stack, farmer) == 1

    log = str(sql(stack.database_url, "SELECT data::text FROM log.events"))
    assert push_service.url not in log
    assert "PRIVATE KEY" not in log


def test_a_browser_passes_to_its_next_user_and_a_village_is_warned(stack, push_service, farmer):
    with new_user(stack, "farmer") as before:
        phone = subscribe(before, push_service)
        farmer.put("/v1/push/subscription", json=phone.subscription).raise_for_status()
        assert (subscriptions(stack, before), subscriptions(stack, farmer)) == (0, 1)
    village = add_plot(farmer)["village"]
    for _ in range(3):
        with new_user(stack, "farmer") as neighbour:
            spray(neighbour, add_plot(neighbour, village), ago=2, outcome="failed")
    [pushed] = wait_for(lambda: phone.taken)
    assert (pushed["user_id"], pushed["answers"]) == (farmer.user["id"], {})
    assert pushed["text"].startswith("Village warning: group IRAC 4A")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda s: s | {"endpoint": s["endpoint"].replace("https", "http")}, "https://"),
        (lambda s: s | {"endpoint": s["endpoint"].replace("//", "//me:pw@")}, "no user"),
        (lambda s: s | {"keys": s["keys"] | {"p256dh": "AAAA"}}, "P-256"),
        (lambda s: s | {"keys": s["keys"] | {"auth": "AAAA"}}, "16 bytes"),
        (lambda s: s | {"keys": s["keys"] | {"auth": "é"}}, "keys.auth"),
    ],
)
def test_an_unusable_subscription_is_refused_with_its_cause(push_service, farmer, spoil, cause):
    spoilt = spoil(push_service.subscriber("").subscription)
    refused = farmer.put("/v1/push/subscription", json=spoilt)
    assert refused.status_code == 422
    assert cause in refused.json()["detail"]
