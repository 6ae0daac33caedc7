"""The stack logs at DEBUG."""

import os
import signal

from tests.integration.people.searching import search, secrets_of
from tests.integration.product.signing_in import invite, sign_in
from tests.integration.product.using import Conversation, ok, sql
from tests.integration.stack import Stack, wait_for

ME = "/v1/users/me"


def test_no_secret_is_logged_or_stored_whether_calls_succeed_or_fail(stack, admin):
    once = {"headers": {"Idempotency-Key": "secrets"}}
    user = ok(admin.post("/v1/users", json={"name": "qzkeyholder", "role": "staff"}, **once))
    keys = f"/v1/users/{user['id']}/keys"
    client = stack.client(user["key"])
    second, link = ok(client.post(keys, **once)), invite(client, **once)
    browser, _ = sign_in(stack, link)
    [cookie] = browser.cookies.values()
    Conversation(browser).say("Hello")
    secrets = [
        *(user["key"], second["key"], link.rpartition("/")[2], cookie, "fn_never_issued"),
        (stack.home / "admin.key").read_text().strip(),
        *secrets_of(stack).values(),
    ]

    client.delete(f"{keys}/{second['id']}").raise_for_status()
    refused = [
        sign_in(stack, link)[1],
        stack.client(second["key"]).get(ME),
        stack.client("fn_never_issued").get(ME, params={"key": user["key"]}),
        client.get(f"/v1/plots/{user['key']}"),
        client.post(keys, json={"key": user["key"]}),
        browser.post(keys, content=cookie),
    ]
    assert [reply.status_code for reply in refused] == [409, 401, 401, 404, 422, 422]

    # A fault with a traceback, while a request holds its key.
    sql(stack.database_url, "ALTER TABLE gateway.sessions RENAME TO hidden")
    try:
        assert {sign_in(stack, user["key"])[1].status_code, browser.get(ME).status_code} == {500}
    finally:
        sql(stack.database_url, "ALTER TABLE gateway.hidden RENAME TO sessions")
    # And each server's loss, after which its clients log in again.
    for server in ("postgres", "nats"):
        pid = stack.pid(server)
        os.kill(pid, signal.SIGINT)
        wait_for(lambda: browser.get("/v1/memory") and stack.pid(server) != pid)  # noqa: B023
        wait_for(lambda: stack.readiness().get("hindsight") == "up", 300)

    assert all("logs" in search(stack, sign) for sign in ("Traceback", '"level": "debug"'))
    assert "log.events" in search(stack, "qzkeyholder")
    assert search(stack, *secrets) == {}


def test_a_refused_login_does_not_print_the_password(stack, tmp_path):
    wrong = "qzpassword"
    url = stack.database_url.replace(secrets_of(stack)["database"], wrong)
    served = Stack(tmp_path, stack.environment | {"FIELDNOTE_DATABASE_URL": url}).run("migrate")
    assert "refused" in served.stderr
    assert wrong not in served.stdout + served.stderr
    assert search(stack, wrong) == {}


def test_deleting_the_admin_key_file_revokes_its_key(stack):
    old = (stack.home / "admin.key").read_text().strip()
    browser, _ = sign_in(stack, old)
    (stack.home / "admin.key").unlink()
    os.kill(stack.pid("core"), signal.SIGTERM)
    wait_for(lambda: (stack.home / "admin.key").exists() and stack.readiness(), 300)
    clients = stack.client(old), browser, stack.client()
    assert [client.get(ME).status_code for client in clients] == [401, 401, 200]
