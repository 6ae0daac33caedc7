"""Price series, the track record and decisions, over HTTP."""

from datetime import date, timedelta
from uuid import uuid4

import pytest

from tests.integration.product.using import new_user, ok

START = date(2021, 3, 1)


def day(after):
    return START + timedelta(days=after)


def series(price_on, days=range(60), market="Lasalgaon", state="MAHARASHTRA"):
    rows = (f"{state},{market},{day(n)},{price_on(n)}\n" for n in days if n % 7 != 6)
    return "state,market,date,modal_price\n" + "".join(rows)


def send(client, content, headers=None, **fields):
    files = {"file": ("prices.csv", content.encode())}
    return client.post("/v1/prices", files=files, data=fields, headers=headers)


def record(desk, topic, as_of=None):
    query = {"topic": topic} | ({"as_of": as_of} if as_of else {})
    return ok(desk.client.get("/v1/track-record", params=query))


def test_a_series_is_stored_once_corrected_listed_and_deleted(analyst, desk):
    content = series(lambda n: 900 + n, range(3))
    first = send(analyst, content, {"Idempotency-Key": "a"}, subject="Kohlrabi prices")
    assert (first.status_code, first.json()["added"]) == (201, 3)
    repeat = send(analyst, content, {"Idempotency-Key": "a"}, subject="Kohlrabi prices")
    assert repeat.json() == first.json()
    again = ok(send(analyst, content.replace("902", "920") + "A,B,soon,1", subject="kohlrabi"))
    assert [again[n] for n in ("added", "corrected", "unchanged", "rejected")] == [0, 1, 2, 1]
    assert again["faults"][0]["line"] == 5

    ok(send(analyst, series(lambda n: 5, market="Pune"), subject="kohlrabi"))
    page = ok(analyst.get("/v1/prices", params={"subject": "KOHLRABI", "limit": 1}))
    [one] = page["items"]
    [other] = desk.items("/v1/prices", subject="kohlrabi", cursor=page["next"])
    assert (one["market"], one["days"], one["last"]) == ("Lasalgaon", 3, str(day(2)))
    quoted = ok(analyst.get(f"/v1/prices/{one['id']}", params={"from": day(1)}))["prices"]
    assert [each["price"] for each in quoted] == [901, 920]

    assert analyst.delete(f"/v1/prices/{one['id']}").status_code == 204
    assert desk.items("/v1/prices", subject="kohlrabi") == [other]
    assert analyst.delete("/v1/prices", params={"subject": "kohlrabi"}).status_code == 204
    assert analyst.delete(f"/v1/prices/{other['id']}").status_code == 404
    assert ok(send(analyst, content, subject="kohlrabi"))["added"] == 3


def test_a_file_larger_than_a_message_is_stored_whole(analyst, desk):
    rows = (f"Yard {m},{day(-n)},{1000 + n / 7}\n" for m in range(40) for n in range(1000))
    report = ok(send(analyst, "market,date,price\n" + "".join(rows), subject="celeriac"))
    assert (report["added"], report["series"]) == (40_000, 40)
    assert sum(each["days"] for each in desk.items("/v1/prices", subject="celeriac")) == 40_000


def test_advice_is_withheld_while_the_latest_prices_go_against_the_belief(analyst, desk):
    ok(send(analyst, series(lambda n: 2000 - 40 * abs(n - 20), range(40)), subject="rutabaga"))
    desk.rise("rutabaga", day(18))
    rising = desk.research("rutabaga prices", as_of=str(day(19)))
    assert "Buyers:" in rising["recommendation"]
    falling = desk.research("rutabaga prices", as_of=str(day(32)))
    assert falling["finding"] == "duplicate"
    assert "Do not act on this call for now: prices moved -" in falling["recommendation"]
    assert "Buyers:" not in falling["recommendation"]


def test_calls_are_scored_against_later_prices_and_never_ahead_of_time(analyst, desk):
    peaking = series(lambda n: 1000 + 20 * min(n, 60 - n))
    ok(send(analyst, peaking, subject="parsnip"))
    for after in (5, 35):
        text = f"Parsnip prices rose {after}% this week."
        desk.add(day(after), f"Parsnips, report {after}", text, f"Paper {after}")
        desk.research("parsnip prices", as_of=str(day(after)))

    whole = record(desk, "parsnip prices")
    assert [(c["outcome"], c["basis"], c["right"]) for c in whole["calls"]] == [
        ("down", "prices", False),
        ("up", "prices", True),
    ]
    assert (whole["scored"], whole["accuracy"], whole["no_change_accuracy"]) == (2, 0.5, 0)

    early = record(desk, "parsnip prices", day(12))
    [call] = early["calls"]
    assert (early["scored"], early["pending"], early["accuracy"]) == (0, 1, None)
    assert (call["outcome"], call["so_far"], call["move"]["last"]) == (None, "up", str(day(12)))


def test_a_call_about_a_place_is_scored_by_its_own_markets(analyst, desk):
    ok(send(analyst, series(lambda n: 1000 + 20 * n), subject="white salsify"))
    ok(
        send(
            analyst,
            series(lambda n: 2000 - 20 * n, market="Yard", state="Punjab"),
            subject="salsify",
        )
    )
    desk.add(day(5), "A dear week", "Salsify prices rose sharply in Nashik.")
    desk.research("salsify prices in Nashik", as_of=str(day(5)))
    [call] = record(desk, "salsify prices in Nashik")["calls"]
    assert (call["outcome"], call["move"]["markets"]) == ("up", 1)


def test_without_a_series_later_signals_score_one_call_a_day(desk):
    desk.rise("quince", day(0))
    first = desk.research("quince prices", as_of=str(day(0)))
    desk.add(day(0), "Orchard notes", "Quince prices climbed again.", "Orchard Weekly")
    second = desk.research("quince prices", as_of=str(day(0)))
    assert (first["finding"], second["finding"]) == ("new", "reinforced")
    desk.rise("quince", day(2))  # A reprint, which bears nothing out.
    assert record(desk, "quince prices")["pending"] == 1

    desk.fall("quince", day(50))
    assert record(desk, "quince prices", day(49))["scored"] == 0
    scored = record(desk, "quince prices")
    [call] = scored["calls"]
    assert (scored["scored"], scored["right"], len(call["same_day_ids"])) == (1, 0, 1)
    assert (call["outcome"], call["basis"]) == ("down", "signals")


def test_a_decision_stands_beside_its_call_until_its_author_deletes_it(stack, analyst, desk):
    desk.rise("medlar", day(0))
    desk.research("medlar prices", as_of=str(day(0)))
    [belief] = desk.beliefs("medlar prices")
    body = {"belief_id": belief["id"], "note": "Bought 40 t ahead", "decided_on": str(day(2))}
    decision = ok(analyst.post("/v1/decisions", json=body))

    assert desk.items("/v1/decisions", belief_id=belief["id"]) == [decision]
    assert record(desk, "medlar prices")["calls"][0]["decisions"] == [decision]
    assert record(desk, "medlar prices", day(1))["calls"][0]["decisions"] == []
    for fault, status in ({"belief_id": str(uuid4())}, 404), ({"decided_on": "2999-01-01"}, 422):
        assert analyst.post("/v1/decisions", json=body | fault).status_code == status
    with new_user(stack) as colleague:
        assert colleague.delete(f"/v1/decisions/{decision['id']}").status_code == 403
    assert analyst.delete(f"/v1/decisions/{decision['id']}").status_code == 204
    assert record(desk, "medlar prices")["calls"][0]["decisions"] == []


@pytest.mark.parametrize("path", ["prices", "track-record", "decisions", "schedules"])
def test_a_farmer_has_no_part_in_it(stack, path):
    with new_user(stack, "farmer") as farmer:
        assert farmer.get(f"/v1/{path}").status_code == 403
