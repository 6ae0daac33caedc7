import json

from tests.integration.product.farming import add_plot, spray, village_name
from tests.integration.product.pushing import subscribe
from tests.integration.product.signing_in import invite, sign_in
from tests.integration.product.using import FIRST_QUESTION, Conversation, new_user, ok, sql
from tests.integration.stack import wait_for

ME = "/v1/users/me"


def keys_of(client):
    return f"/v1/users/{client.user['id']}/keys"


def statuses(*clients):
    return [client.get(ME).status_code for client in clients]


def subscriptions(stack, client):
    own = "SELECT id FROM scheduler.push_subscriptions WHERE user_id = $1"
    return len(sql(stack.database_url, own, client.user["id"]))


def test_a_revoked_key_takes_with_it_what_came_from_it_and_no_more(stack, officer, push_service):
    made = ok(officer.post(keys_of(officer), json={"name": "laptop"}))
    laptop = stack.client(made["key"])
    listed = ok(laptop.get(keys_of(officer)))["items"]
    assert [(key["name"], key["current"]) for key in listed] == [("", False), ("laptop", True)]

    kept, _ = sign_in(stack, officer.user["key"])
    browser, _ = sign_in(stack, made["key"])
    second, _ = sign_in(stack, invite(browser))
    farmers = [
        ok(officer.post("/v1/farmers", json={"name": name, "village": village_name()}))
        for name in ("Signed in", "Invited")
    ]
    phone, _ = sign_in(stack, invite(laptop, farmers[0]["id"]))
    links = invite(second), invite(browser, farmers[1]["id"])
    for client in (officer, laptop, second):
        subscribe(client, push_service)
    assert subscriptions(stack, officer) == 3

    assert officer.delete(f"{keys_of(officer)}/{made['id']}").status_code == 204
    assert statuses(laptop, browser, second) == [401] * 3
    assert [sign_in(stack, link)[1].status_code for link in links] == [401, 401]
    assert statuses(officer, kept, phone) == [200] * 3
    wait_for(lambda: subscriptions(stack, officer) == 1)


def test_only_an_admin_manages_anothers_keys(stack, admin, officer):
    with new_user(stack) as other:
        [key] = ok(officer.get(keys_of(officer)))["items"]
        path = keys_of(officer)
        tried = other.get(path), other.post(path), other.delete(path)
        assert {reply.status_code for reply in tried} == {404}
        assert other.delete(f"{keys_of(other)}/{key['id']}").status_code == 404
    browser, _ = sign_in(stack, invite(admin, officer.user["id"], keep_keys=True))
    assert statuses(officer, browser) == [200, 200]
    assert admin.delete(path).status_code == 204
    assert statuses(officer, browser) == [401, 401]


def test_a_repeated_request_makes_one_key_and_shows_it_once(officer):
    made = [ok(officer.post(keys_of(officer), headers={"Idempotency-Key": "a"})) for _ in "12"]
    assert made[1] == {"id": made[0]["id"], "name": ""}
    assert len(ok(officer.get(keys_of(officer)))["items"]) == 2


def test_a_new_invitation_revokes_the_keys_on_a_lost_phone(stack, admin):
    with new_user(stack, "farmer") as lost:
        phone, _ = sign_in(stack, invite(admin, lost.user["id"]))
        assert statuses(lost, phone) == [401, 200]


def test_a_browser_cannot_outlast_its_sign_in_by_a_link_or_a_key(stack, officer):
    browser, _ = sign_in(stack, officer.user["key"])
    soon = "UPDATE gateway.sessions SET expires_at = now() + '1 hour' WHERE user_id = $1"
    sql(stack.database_url, soon, officer.user["id"])
    renewed, _ = sign_in(stack, invite(sign_in(stack, invite(browser))[0]))
    sessions = ok(officer.get("/v1/sessions", params={"user_id": officer.user["id"]}))["items"]
    assert (len(sessions), len({session["expires_at"] for session in sessions})) == (3, 1)
    assert renewed.post(keys_of(officer)).status_code == 403


def test_no_reminder_goes_to_a_browser_whose_session_has_expired(stack, push_service):
    with new_user(stack, "farmer") as farmer:
        subscribe(sign_in(stack, farmer.user["key"])[0], push_service)
        expire = "UPDATE gateway.sessions SET expires_at = now() WHERE user_id = $1"
        sql(stack.database_url, expire, farmer.user["id"])
        spray(farmer, add_plot(farmer), ago=9)
        wait_for(lambda: ok(farmer.get("/v1/notices"))["items"])
    queued = "SELECT 1 FROM log.events WHERE type = 'push.queued' AND key = $1"
    assert sql(stack.database_url, queued, farmer.user["id"]) == []


def test_an_open_stream_ends_with_its_key(admin, officer, sample, paused):
    with paused("imagery"):
        turn = Conversation(officer).post(FIRST_QUESTION, wait=0).headers["location"]
        with officer.stream("GET", f"{turn}/events") as stream:
            assert stream.status_code == 200
            admin.delete(keys_of(officer)).raise_for_status()
            assert "event: done" not in stream.read().decode()


def test_the_last_key_of_an_admin_cannot_be_revoked(stack, admin):
    for user in ok(admin.get("/v1/users", params={"limit": 500}))["items"][1:]:
        if user["role"] == "admin":
            admin.delete(f"/v1/users/{user['id']}/keys").raise_for_status()
    path = f"/v1/users/{ok(admin.get(ME))['id']}/keys"
    [key] = ok(admin.get(path))["items"]
    for refused in (admin.delete(path), admin.delete(f"{path}/{key['id']}")):
        assert (refused.status_code, "no admin with a key" in refused.text) == (409, True)


def test_keys_are_managed_from_the_command_line(stack):
    name = village_name()
    first = stack.run("users", "add", name, "--role", "staff").stdout.strip()
    second = stack.run("keys", "add", "laptop", "--user", name).stdout.strip()
    assert "Revoked laptop" in stack.run("keys", "revoke", "laptop", "--user", name).stdout
    [left] = json.loads(stack.run("keys", "list", "--json", env={"FIELDNOTE_KEY": first}).stdout)
    assert left["current"]
    assert statuses(stack.client(first), stack.client(second)) == [200, 401]
