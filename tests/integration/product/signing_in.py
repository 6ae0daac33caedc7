"""Invitations and sessions, as a browser uses them."""

import httpx

from tests.integration.product.using import ok


def invite(client, user_id=None, keep_keys=False, **options):
    body = {"user_id": user_id, "keep_keys": keep_keys}
    return ok(client.post("/v1/invitations", json=body, **options))["url"]


def sign_in(stack, link, **body):
    """A client that holds only the cookie, and the reply to its signing in."""
    browser = httpx.Client(base_url=stack.url, trust_env=False, timeout=60)
    secret = {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
    return browser, browser.post("/v1/sessions", json=body, headers=secret)


def use_sessions(stack, client):
    link = invite(client)
    first, _ = sign_in(stack, link, device="Android")
    sign_in(stack, invite(client))
    first.delete("/v1/sessions/current").raise_for_status()
    keys = f"/v1/users/{client.user['id']}/keys"
    spare = ok(client.post(keys, json={"name": "Spare"}))
    client.delete(f"{keys}/{spare['id']}").raise_for_status()
