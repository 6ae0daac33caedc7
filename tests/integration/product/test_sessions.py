from uuid import uuid4

import pytest

from fieldnote.gateway.sessions import MOST_SESSIONS
from tests.integration.product.farming import add_plot, limit, village_name
from tests.integration.product.signing_in import invite, sign_in
from tests.integration.product.using import new_user, ok, sql

ME = "/v1/users/me"


@pytest.fixture
def admin(stack):
    with stack.client() as client:
        yield client


@pytest.fixture
def farmer(admin):
    return ok(admin.post("/v1/farmers", json={"name": "Owner", "village": village_name()}))


@pytest.fixture
def officer(stack, farmer):
    with new_user(stack) as client:
        limit(stack, client, [farmer["village_id"]])
        yield client


def test_an_invitation_signs_one_browser_in_and_opens_nothing_else(stack, officer, farmer):
    link, attempt = invite(officer, farmer["id"]), str(uuid4())
    with stack.client(link.rpartition("/")[2]) as holder:
        assert holder.get(ME).status_code == 401

    lost, _ = sign_in(stack, link, attempt=attempt)
    assert sign_in(stack, link)[1].status_code == 409
    phone, reply = sign_in(stack, link, attempt=attempt)
    assert ok(phone.get(ME)) == {"id": farmer["id"], "name": "Owner", "role": "farmer"}
    assert lost.get(ME).status_code == 401
    assert {"HttpOnly", "SameSite=strict"} <= set(reply.headers["set-cookie"].split("; "))

    log = str(sql(stack.database_url, "SELECT data FROM log.events WHERE key = $1", farmer["id"]))
    assert "secret_hash" in log
    assert not any(secret in log for secret in (link.rpartition("/")[2], *phone.cookies.values()))

    cookies = dict(phone.cookies)
    assert phone.delete("/v1/sessions/current").status_code == 204
    phone.cookies.update(cookies)
    assert phone.get(ME).status_code == 401
    assert sign_in(stack, link, attempt=attempt)[1].status_code == 401


def test_a_new_invitation_shuts_out_a_lost_phone_and_a_lost_card(stack, officer, farmer):
    phone, _ = sign_in(stack, invite(officer, farmer["id"]), device="Android")
    [listed] = ok(officer.get("/v1/sessions"))["items"]
    assert (listed["user_id"], listed["device"]) == (farmer["id"], "Android")
    card, newest = invite(officer, farmer["id"]), invite(officer, farmer["id"])
    assert phone.get(ME).status_code == 401
    assert [sign_in(stack, link)[1].status_code for link in (card, newest)] == [401, 201]


def test_nobody_gets_a_link_that_opens_more_than_their_own(stack, admin, officer, farmer):
    def status(client, user_id):
        return client.post("/v1/invitations", json={"user_id": user_id}).status_code

    stranger = ok(admin.post("/v1/farmers", json={"name": "Other", "village": village_name()}))
    phone, _ = sign_in(stack, invite(admin, stranger["id"]))
    [session] = ok(phone.get("/v1/sessions"))["items"]
    assert officer.delete(f"/v1/sessions/{session['id']}").status_code == 404
    assert status(officer, stranger["id"]) == status(officer, ok(admin.get(ME))["id"]) == 404
    assert status(phone, farmer["id"]) == status(phone, officer.user["id"]) == 404
    add_plot(admin, village_name(), owner_id=farmer["id"])
    assert (status(officer, farmer["id"]), status(admin, officer.user["id"])) == (403, 201)


def test_a_repeated_invitation_is_not_shown_again_and_ends_no_session(stack, officer, farmer):
    once = {"json": {"user_id": farmer["id"]}, "headers": {"Idempotency-Key": "card"}}
    phone, _ = sign_in(stack, ok(officer.post("/v1/invitations", **once))["url"])
    assert "url" not in ok(officer.post("/v1/invitations", **once))
    assert phone.get(ME).is_success


@pytest.mark.parametrize("table", ["sessions", "invitations"])
def test_what_has_expired_opens_nothing(stack, officer, table):
    browser, _ = sign_in(stack, invite(officer))
    link = invite(officer)
    expire = f"UPDATE gateway.{table} SET expires_at = now() WHERE user_id = $1"
    sql(stack.database_url, expire, officer.user["id"])
    refused = {"sessions": browser.get(ME), "invitations": sign_in(stack, link)[1]}
    assert [name for name, reply in refused.items() if reply.status_code == 401] == [table]


@pytest.mark.parametrize(("headers", "status"), [
    ({"Sec-Fetch-Site": "same-origin"}, 201),
    ({"Sec-Fetch-Site": "same-site"}, 403),
    ({"Sec-Fetch-Site": "cross-site"}, 403),
    ({"Origin": "http://127.0.0.1:1"}, 403),
    ({"Origin": "null"}, 403),
])  # fmt: skip
def test_a_cookie_works_only_for_the_apps_own_pages(stack, officer, headers, status):
    browser, _ = sign_in(stack, invite(officer))
    assert browser.post("/v1/conversations", headers=headers).status_code == status


def test_a_cookie_cannot_renew_itself_and_the_oldest_session_gives_way(stack, officer):
    browsers = [sign_in(stack, officer.user["key"])[0] for _ in range(MOST_SESSIONS + 1)]
    assert [browser.get(ME).status_code for browser in browsers[:2]] == [401, 200]
    assert browsers[1].post("/v1/sessions", json={}).status_code == 401


def test_a_browser_that_is_shut_out_cannot_return_by_a_link_that_it_made(stack, officer, farmer):
    lost, _ = sign_in(stack, invite(officer, farmer["id"]))
    link = invite(lost)
    [session] = ok(officer.get("/v1/sessions"))["items"]
    assert officer.delete(f"/v1/sessions/{session['id']}").status_code == 204
    assert sign_in(stack, link)[1].status_code == 401
