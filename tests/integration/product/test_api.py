import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx
import pytest

from tests.integration.product.using import (
    FIRST_QUESTION,
    FOREST,
    Conversation,
    analyse,
    new_user,
    ok,
    sql,
    upload,
)
from tests.integration.stack import wait_for


def detail(response, status):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


def test_every_route_under_v1_needs_a_key(stack):
    with stack.client("wrong") as nobody:
        paths = ok(nobody.get("/openapi.json"))["paths"]
        routes = [(m, path) for path in paths for m in paths[path] if path.startswith("/v1")]
        assert len(routes) > 20
        for method, path in routes:
            response = nobody.request(method, re.sub(r"\{\w+\}", str(uuid4()), path))
            assert "Authorization" in detail(response, 401)


def test_a_key_is_neither_stored_nor_logged(stack, analyst):
    assert ok(analyst.get("/v1/users/me"))["role"] == "staff"
    stored = sql(
        stack.database_url, "SELECT data::text FROM log.events UNION SELECT hash FROM gateway.keys"
    )
    logs = [path.read_text() for path in (stack.home / "logs").iterdir()]
    assert analyst.user["id"] in str(stored)
    assert analyst.user["key"] not in str([stored, logs])


def test_roles_limit_what_a_user_may_do(stack, analyst, sample):
    assert "admin" in detail(analyst.post("/v1/users", json={"name": "x", "role": "admin"}), 403)
    with new_user(stack, "farmer") as farmer:
        for response in (
            farmer.get("/v1/scenes"),
            farmer.get("/v1/regions"),
            upload(farmer, "2018-07-01"),
            farmer.delete(f"/v1/regions/{sample[FOREST]}"),
            analyse(farmer, [sample["2018-07-01"]], "state"),
            Conversation(farmer).post("Here?", region_id=sample[FOREST]),
        ):
            assert "staff" in detail(response, 403)


def test_anothers_conversation_turn_and_evidence_are_not_found_even_by_an_admin(stack, chat):
    response = chat.post(f"How green was {FOREST} in 2017?")
    turn, evidence = response.headers["location"], response.json()["evidence"][0]
    paths = [chat.turns, turn, f"{turn}/events", f"/v1/evidence/{evidence['id']}"]
    paths += [link.format(z=0, x=0, y=0) for link in evidence["links"].values()]
    with stack.client() as admin:
        for path in paths:
            assert chat.client.get(path).status_code == 200
            detail(admin.get(path), 404)
        detail(admin.post(chat.turns, json={"text": "How much?"}), 404)
        detail(admin.post(f"{turn}/cancel"), 404)


def test_a_repeated_post_returns_the_first_result_without_its_secret(stack):
    body, headers = {"name": "twice", "role": "staff"}, {"Idempotency-Key": "one"}
    with stack.client() as admin:
        first = ok(admin.post("/v1/users", json=body, headers=headers))
        again = ok(admin.post("/v1/users", json=body, headers=headers))
        other = admin.post("/v1/users", json=body | {"role": "admin"}, headers=headers)
    assert first.pop("key")
    assert again == first
    assert "Idempotency-Key" in detail(other, 422)


def test_a_turn_sent_many_times_at_once_is_asked_once(chat):
    def post(_):
        headers = {"Idempotency-Key": "one"}
        return ok(chat.client.post(chat.turns, json={"text": FIRST_QUESTION}, headers=headers))[
            "id"
        ]

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(post, range(4)))) == 1
    assert len(ok(chat.client.get(chat.turns))["items"]) == 1


def test_a_repeat_gets_its_first_result_though_its_region_is_gone(analyst, chat, sample):
    box = ok(analyst.get(f"/v1/regions/{sample[FOREST]}"))["bounds"]
    region_id = ok(analyst.post("/v1/regions", json={"name": "Fleeting", "box": box}))["id"]
    bodies = {
        "/v1/analyses": {"analysis": "state", "scene_ids": [sample["2018-07-01"]]},
        chat.turns: {"text": "How green is it here?"},
    }

    def post_both():
        headers = {"Idempotency-Key": "one"}
        return [
            ok(analyst.post(path, json=body | {"region_id": region_id}, headers=headers))
            for path, body in bodies.items()
        ]

    first = post_both()
    analyst.delete(f"/v1/regions/{region_id}")
    assert post_both() == first


def test_the_same_scene_twice_is_one_scene_and_leaves_no_stray_file(stack, analyst, sample):
    headers = {"Idempotency-Key": "scene"}
    for _ in range(2):
        assert ok(upload(analyst, "2018-07-01", headers=headers))["id"] == sample["2018-07-01"]
    detail(upload(analyst, "2019-07-01", headers=headers), 422)
    detail(analyst.post("/v1/scenes", files={"file": ("notes.tif", b"no pixels")}), 422)
    assert len(ok(analyst.get("/v1/scenes"))["items"]) == len(sample) - 1
    assert not list((stack.home / "objects/scratch").iterdir())


@pytest.mark.parametrize(("order", "step"), [("oldest", 1), ("newest", -1)])
def test_a_list_is_continued_by_its_cursor(analyst, order, step):
    opened = [ok(analyst.post("/v1/conversations"))["id"] for _ in range(5)][::step]
    path = f"/v1/conversations?limit=2&order={order}"
    pages = [ok(analyst.get(path))]
    while cursor := pages[-1]["next"]:
        pages.append(ok(analyst.get(f"{path}&cursor={cursor}")))
    listed = [[item["id"] for item in page["items"]] for page in pages]
    assert listed == [opened[:2], opened[2:4], opened[4:]]
    assert "cursor" in detail(analyst.get("/v1/conversations?cursor=abc"), 422)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"text": "  "}', 422, "text"),
        ('{"text": "a\\u0000b"}', 422, "NUL"),
        ('{"text": "a\\ud800b"}', 422, "text"),
        ('{"text": "hi", "regoin_id": 1}', 422, "regoin_id"),
        ('{"text": ', 422, "not JSON"),
        (json.dumps({"text": "hi", "region_id": str(uuid4())}), 404, "no region"),
        (json.dumps({"text": "x" * 2001}), 422, "2000"),
        (json.dumps({"text": "x" * 70_000}), 413, "limit"),
    ],
    ids=lambda value: str(value)[:20] if "region_id" not in str(value) else "region",
)
def test_a_bad_turn_is_refused_with_its_cause(chat, body, status, cause):
    response = chat.client.post(
        chat.turns, content=body, headers={"Content-Type": "application/json"}
    )
    assert cause in detail(response, status)


def test_a_bad_analysis_is_refused_with_its_cause(analyst, sample):
    pair = [sample["2018-07-01"], sample["2019-07-01"]]
    assert "takes 2" in detail(analyse(analyst, pair[:1]), 422)
    assert "threshold" in detail(analyse(analyst, pair, threshold=-0.2), 422)
    assert "no scene" in detail(analyse(analyst, [pair[0], str(uuid4())]), 404)
    assert ok(analyse(analyst, pair, "divination"))["status"] == "unsupported"


def test_a_slow_turn_answers_202_and_streams_its_progress(chat, paused):
    with paused("imagery"):
        response = chat.post(f"Vegetation gain in {FOREST} from 2016 to 2017", wait=0)
        assert (response.status_code, response.json()["status"]) == (202, "pending")
        request = chat.client.build_request("GET", f"{response.headers['location']}/events")
        stream = chat.client.send(request, stream=True)
    lines = list(filter(None, stream.iter_lines()))
    assert 'data: {"stage":"evidence.measured","fraction":null}' in lines
    assert lines[-2] == "event: done"
    assert json.loads(lines[-1].removeprefix("data: ")) == ok(
        chat.client.get(response.headers["location"])
    )


def test_turns_run_in_order_and_a_cancelled_one_ends_once(stack, chat, paused):
    with paused("imagery"):
        cancelled, first, second = (
            chat.post(text, wait=0).headers["location"]
            for text in (f"How green is {FOREST}?", FIRST_QUESTION, "How much, in percent?")
        )
        assert ok(chat.client.post(f"{cancelled}/cancel"))["status"] == "failed"
    wait_for(lambda: ok(chat.client.get(second))["status"] != "pending")
    wait_for(lambda: not sql(stack.database_url, "SELECT 1 FROM log.deliveries"))
    assert ok(chat.client.get(second))["evidence"] == ok(chat.client.get(first))["evidence"] != []
    assert ok(chat.client.get(cancelled))["text"] == "You cancelled this."
    assert "already ended" in detail(chat.client.post(f"{first}/cancel"), 409)


def test_metrics_cover_every_process(stack, chat):
    chat.say(FIRST_QUESTION)
    metrics = httpx.get(f"{stack.url}/metrics", trust_env=False).text
    assert 'service="imagery"' in metrics
    assert 'service="explainer"' in metrics


def test_while_postgres_restarts_calls_get_503_and_an_accepted_turn_is_answered(
    stack, chat, paused
):
    statuses = set()

    def is_back():
        status = chat.client.get("/v1/users/me").status_code
        statuses.add(status)
        return status == 200 and 503 in statuses

    with ThreadPoolExecutor() as pool:
        with paused("imagery"):
            waiting = pool.submit(chat.say, FIRST_QUESTION)
            wait_for(lambda: ok(chat.client.get(chat.turns))["items"])
            os.kill(stack.pid("postgres"), signal.SIGKILL)
            wait_for(is_back)
        assert waiting.result()["status"] == "answered"
    assert statuses == {200, 503}
