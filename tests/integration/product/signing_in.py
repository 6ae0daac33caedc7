"""Invitations and sessions, as a browser uses them."""

import httpx

from tests.integration.product.using import ok


def invite(client, user_id=None, **options):
    return ok(client.post("/v1/invitations", json={"user_id": user_id}, **options))["url"]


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
