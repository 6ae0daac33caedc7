"""Too much at once gets 429 or 503 with `Retry-After`, and keeps no emergency or check out."""

import asyncio
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from http.client import HTTPResponse

import httpx
import pytest

from fieldnote.cli.client.api import Api
from fieldnote.cli.stack.processes import free_port
from fieldnote.common.contracts.refusals import BUSY_PROBLEM, Refusal
from fieldnote.gateway.lifecycle import MAX_OPEN_TURNS
from tests.integration.limits.processes import capped, frozen
from tests.integration.product.farming import add_plot, check
from tests.integration.product.using import Conversation, new_user, ok, sql, upload
from tests.integration.stack import FIELDNOTE, wait_for

EMERGENCY = "He drank pesticide and is vomiting"
A_MINUTE, UNDER_WAY, WRONG_KEYS, OPEN = 30, 3, 5, 1


def listens(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def strict(stack, tmp_path_factory):
    """The stack, through one more gateway, whose limits are low."""
    strict, port = copy(stack), free_port()
    strict.url = f"http://127.0.0.1:{port}"
    settings = {
        "DATABASE_URL": stack.database_url,
        "NATS_URL": stack.nats_url,
        "OBJECTS": stack.home / "objects",
        "PORT": port,
        "MAX_REQUESTS_A_MINUTE": A_MINUTE,
        "MAX_REQUESTS_UNDER_WAY": UNDER_WAY,
        "MAX_WRONG_KEYS_A_MINUTE": WRONG_KEYS,
        "MAX_OPEN_INQUIRIES": OPEN,
    }
    variables = stack.environment | {f"FIELDNOTE_{k}": str(v) for k, v in settings.items()}
    with (
        (tmp_path_factory.mktemp("strict") / "log").open("wb") as log,
        subprocess.Popen([*FIELDNOTE, "serve", "gateway"], env=variables, stderr=log) as gateway,
    ):
        try:
            wait_for(lambda: gateway.poll() is not None or listens(port), 600)
            yield strict
        finally:
            gateway.terminate()


@pytest.fixture
def users(stack, strict):
    """Makes a client of the strict gateway."""
    with ExitStack() as clients:

        def make(role="staff"):
            client = new_user(stack, role)
            client.base_url = strict.url
            clients.callback(client.close)
            return client

        yield make


def until_refused(send):
    """The allowance comes back meanwhile, so a slow machine needs more tries."""
    responses = (send() for _ in range(2000))
    return next(each for each in responses if each.status_code in (429, 503))


def assert_busy(response, status, cause):
    assert (response.status_code, response.json()["type"]) == (status, BUSY_PROBLEM), response.text
    assert int(response.headers["retry-after"]) >= 1
    assert cause in response.json()["detail"]


@contextmanager
def stalled(client, count, path="/v1/treatments", length=100, sent=b""):
    """Requests whose bodies have not all come. Each is known to be past the gate."""
    url = client.base_url
    head = (
        f"POST {path} HTTP/1.1\r\nHost: {url.host}\r\nExpect: 100-continue\r\n"
        f"Authorization: {client.headers['Authorization']}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
    )
    with ExitStack() as opened:
        lines = []
        for _ in range(count):
            lines.append(opened.enter_context(socket.create_connection((url.host, url.port), 300)))
            lines[-1].sendall(head.encode())
            assert lines[-1].recv(100).startswith(b"HTTP/1.1 100")
            lines[-1].sendall(sent)
        yield
        for line in lines:
            line.sendall(b" " * (length - len(sent)))
            with closing(HTTPResponse(line)) as response:
                response.begin()


def is_first_aid(turn):
    return turn["status"] == "answered" and "108" in turn["text"]


def test_one_users_rate_is_refused_and_costs_neither_others_nor_their_own_checks(users):
    eager, other = users("farmer"), users("farmer")
    plot = add_plot(eager)
    assert_busy(until_refused(lambda: eager.get("/v1/users/me")), 429, f"{A_MINUTE} requests")
    assert other.get("/v1/users/me").is_success
    assert check(eager, plot)["verdict"]


def test_an_emergency_is_never_refused_for_rate(users):
    farmer = users("farmer")
    chat = Conversation(farmer)
    for _ in range(3):
        assert_busy(until_refused(lambda: chat.post("")), 429, "a minute")
        assert is_first_aid(chat.say(EMERGENCY))


def test_wrong_keys_are_slowed_without_locking_out_the_others_at_their_address(strict, users):
    with strict.client("fn_wrong") as guesser:
        assert guesser.get("/v1/users/me").status_code == 401
        assert_busy(until_refused(lambda: guesser.get("/v1/users/me")), 429, "wrong keys")
    assert users().post("/v1/sessions", json={}).status_code == 201


def test_too_many_under_way_is_429_for_one_user_and_503_for_all(users):
    first, *others, farmer = (users() for _ in range(5))
    plot, chat = add_plot(farmer), Conversation(first)
    with stalled(first, UNDER_WAY), ExitStack() as crowd:
        assert_busy(first.get("/v1/users/me"), 429, f"{UNDER_WAY} of your requests")
        for other in others:
            crowd.enter_context(stalled(other, UNDER_WAY))
        assert_busy(farmer.get("/v1/users/me"), 503, f"{4 * UNDER_WAY} requests under way")
        assert check(farmer, plot)["verdict"]
        with stalled(first, UNDER_WAY, "/v1/guard/checks"):
            assert_busy(chat.post("Hello"), 429, "under way")
            assert is_first_aid(chat.say(EMERGENCY))
    assert first.get("/v1/users/me").is_success


def test_large_bodies_share_a_bounded_memory_that_keeps_no_small_one_out(stack):
    large, headers = b" " * (2**25 - 1), {"Content-Type": "application/json"}
    with new_user(stack) as staff:

        def send():
            return staff.post("/v1/regions", content=large[: 2**23], headers=headers)

        with capped(stack, 500, 60), stalled(staff, 4, "/v1/regions", 2**25, large[: -(2**20)]):
            assert_busy(until_refused(send), 503, "large bodies")
            assert add_plot(staff)
        assert send().status_code == 422


def test_a_deep_backlog_is_refused_but_neither_a_repeat_nor_a_question(stack, users):
    first, *others, late = (users() for _ in range(11))
    with stack.client() as admin:
        measure = {"analysis": "state", "scene_ids": [ok(upload(admin, "2018-07-01"))["id"]]}

    def analyse(client, key):
        headers = {"Prefer": "wait=0", "Idempotency-Key": key}
        return client.post("/v1/analyses", json=measure | {"threshold": 0.321}, headers=headers)

    waiting = "SELECT 1 FROM gateway.inquiries WHERE answer IS NULL"
    wait_for(lambda: not sql(stack.database_url, waiting), 600)
    with frozen(stack, "imagery"):
        accepted = ok(analyse(first, "one"))
        assert_busy(analyse(first, "two"), 429, "1 of your analyses")
        assert ok(analyse(first, "one"))["id"] == accepted["id"]
        assert {analyse(other, "one").status_code for other in others} == {202}
        assert_busy(analyse(late, "one"), 503, "10 analyses")
        assert is_first_aid(Conversation(first).say(EMERGENCY))
    wait_for(lambda: not sql(stack.database_url, waiting), 600)
    assert analyse(late, "one").is_success


def test_waiting_turns_are_limited_but_an_emergency_passes_them_all(stack, users):
    staff = users()
    with stack.client(staff.user["key"]) as lenient, frozen(stack, "inference"):
        chat, elsewhere = Conversation(lenient), Conversation(staff)
        for _ in range(MAX_OPEN_TURNS):
            assert chat.post("Research quince prices", wait=0).status_code == 202
        refused = chat.post("Hello")
        assert (refused.status_code, "retry-after" in refused.headers) == (429, True)
        assert_busy(elsewhere.post("Hello"), 429, "of your turns")
        assert is_first_aid(chat.say(EMERGENCY))
        assert is_first_aid(elsewhere.say(EMERGENCY))
        for turn in reversed(ok(lenient.get(chat.turns))["items"]):
            lenient.post(f"/v1/turns/{turn['id']}/cancel")


def test_the_command_line_waits_for_a_busy_server_and_sends_its_file_again(users, tmp_path):
    staff, statuses = users(), []
    (outline := tmp_path / "farm.geojson").write_text(
        '{"type": "Polygon", "coordinates": [[[3, 3], [3.01, 3], [3, 3.01], [3, 3]]]}'
    )
    with ExitStack() as busy, outline.open("rb") as file:
        busy.enter_context(stalled(staff, UNDER_WAY))
        with pytest.raises(Refusal, match="under way") as given_up:
            Api(staff, "", patience_s=0).get("/v1/regions")
        assert given_up.value.kind == "unavailable"

        staff.event_hooks["response"] = [lambda r: (statuses.append(r.status_code), busy.close())]
        assert Api(staff, "").post("/v1/regions", files={"file": file})["name"] == "farm"
    assert (statuses[0], statuses[-1]) == (429, 201)


def test_hundreds_of_requests_at_once_pass_the_default_limits(stack):
    async def crowd(client):
        pool = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        options = {"headers": client.headers, "limits": pool, "timeout": 300, "trust_env": False}
        async with httpx.AsyncClient(base_url=stack.url, **options) as http:
            return await asyncio.gather(*(http.get("/v1/map") for _ in range(300)))

    with new_user(stack) as staff, ThreadPoolExecutor(1) as thread:
        responses = thread.submit(asyncio.run, crowd(staff)).result()
    assert {response.status_code for response in responses} == {200}
