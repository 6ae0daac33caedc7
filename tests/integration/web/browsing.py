"""Real Chromium on the app, which may neither throw, break its policy nor call another host."""

import os
import shutil
from pathlib import Path

import pytest

DESK = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
AXE = Path(__file__).parents[3] / "services/gateway/web/node_modules/axe-core/axe.min.js"
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def launch(playwright, *arguments):
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if program is None:
        pytest.fail("These tests need Chromium on the PATH, or its path in CHROMIUM.")
    # With no GPU, the map is drawn in software.
    software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
    return playwright.chromium.launch(executable_path=program, args=[*software, *arguments])


class Visits:
    """Call it to open the app in a new browser profile. Leaving it fails on any fault seen."""

    def __init__(self, browser, stack):
        self.browser, self.stack = browser, stack
        self.contexts, self.faults = [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert self.faults == []

    def __call__(self, client=None, path="", device=DESK, **options):
        """As the user of `client`. `options` are those of Playwright's `new_context`."""
        # A service worker hides requests from the test, so only its own tests allow it.
        defaults = {"base_url": self.stack.url, "locale": "en-IN", "service_workers": "block"}
        context = self.browser.new_context(**defaults | device | options)
        self.contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda thrown: self.faults.append(thrown.error.stack))
        context.on("dialog", self._interrupted)
        context.on("console", self._logged)
        context.on("request", self._requested)
        if client:
            key = {"Authorization": client.headers["Authorization"]}
            assert context.request.post("/v1/sessions", headers=key, data={}).ok
        page = context.new_page()
        page.goto(f"/#/{path}")
        return page

    def _interrupted(self, dialog):
        self.faults.append(f"A script opened a dialog: {dialog.message}")
        dialog.dismiss()

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(("http://127.", "https://127.", "blob:", "data:")):
            self.faults.append(f"It called {request.url}")


def assert_accessible(page):
    """No serious or critical finding of axe, and nothing to scroll sideways."""
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [
        (rule["id"], node["html"], node["failureSummary"])
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
