import os
import re
import shutil

from playwright.sync_api import expect

from fieldnote.gateway.http.web import BUILT
from tests.integration.web.browsing import assert_accessible
from tests.integration.web.offline.phoning import open_phone

CACHED = """async () => {
    const caches_ = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(caches_.map((cache) => cache.keys()));
    return requests.flat().map((request) => new URL(request.url).pathname);
}"""
UPDATE = """async () => {
    const worker = (await (await navigator.serviceWorker.ready).update()).installing;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => (worker.onstatechange = changed));
    }
    return worker.state;
}"""


def test_chromium_would_install_it(playwright, stack, tmp_path):
    """It installs nothing in a private window, so this has a profile."""
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    with playwright.chromium.launch_persistent_context(
        tmp_path, executable_path=program
    ) as profile:
        page = profile.new_page()
        page.goto(stack.url)
        chromium = profile.new_cdp_session(page)
        assert chromium.send("Page.getAppManifest")["errors"] == []
        assert chromium.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        page.goto(f"{stack.url}/healthz")
        assert chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]


def test_it_opens_offline_from_the_sign_in_page_on_and_outlives_a_broken_update(visit, mast):
    page = open_phone(visit, mast)
    page.reload()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    cached = page.evaluate(CACHED)
    assert not any(path.startswith("/v1") for path in cached)
    scripts = [(BUILT / path[1:]).read_text("utf-8") for path in cached if path.endswith(".js")]
    assert not any("maplibregl" in script for script in scripts)
    [first] = page.evaluate("caches.keys()")

    def release(name, broken=""):
        def rewrite(path, status, body):
            body = re.sub(first.encode(), name.encode(), body) if path == "/sw.js" else body
            return (404, b"") if path == broken else (status, body)

        mast.rewrite = rewrite
        return page.evaluate(UPDATE), page.evaluate("caches.keys()")

    assert release("half", broken="/badge.png") == ("redundant", [first])
    assert release("second") == ("activated", [first, "second"])
    assert release("third") == ("activated", ["second", "third"])

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for state in ("hanging", "down"):
        mast.turn(state)
        page.reload()
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    page.get_by_role("link", name="Emergency").click()
    expect(page.locator("a[href='tel:108']").first).to_be_visible()
    assert_accessible(page)
