"""A farmer's phone, with its service worker, behind a mast."""

from playwright.sync_api import expect

from tests.integration.product.farming import days_ago
from tests.integration.product.using import ok
from tests.integration.stack import wait_for
from tests.integration.web.browsing import PHONE

_KEYS = """async (name) => {
    if (!(await indexedDB.databases()).some((one) => one.name === name)) return [];
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    const database = await done(indexedDB.open(name));
    const [store] = database.objectStoreNames;
    const keys = await done(database.transaction(store).objectStore(store).getAllKeys());
    database.close();
    return keys.map(String);
}"""

_NOTICES_NETWORK = """() =>
    dispatchEvent(new Event("online")) && !document.body.innerText.includes("No network")"""


def open_phone(visit, mast, **options):
    page = visit(None, device=PHONE, base_url=mast.url, service_workers="allow", **options)
    wait_for(lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    return page


def sign_in(page, user):
    page.get_by_label("Key or invitation link").fill(user.user["key"])
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("link", name="I sprayed")).to_be_visible()
    for part in ("do-not-spray/", "overview/", "choices/", ",choices;"):
        wait_for(lambda part=part: part in ";".join([*stored(page, "kept"), ""]))


def stored(page, database):
    return page.evaluate(_KEYS, database)


def go(page, path):
    page.evaluate("(path) => (location.hash = path)", f"#/farm/{path}")


def reconnect(mast, *pages):
    mast.turn("up")
    for page in pages:
        wait_for(lambda page=page: page.evaluate(_NOTICES_NETWORK))


def log_spray(page, product, ago=1):
    go(page, f"log/whitefly/{product}/{days_ago(ago)}/850")
    page.get_by_role("button", name="Yes, save").click()
    expect(page.get_by_role("heading", name="Kept on this phone")).to_be_visible()


def sprays(client, plot):
    return ok(client.get("/v1/treatments", params={"plot_id": plot["id"]}))["items"]


def strip(page):
    return page.locator(".offline-status")
