"""Draws docs/web-app.webp with Chromium, from the stack that `fieldnote demo` leaves running."""

import argparse
import base64
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from fieldnote.cli.client import demo
from fieldnote.cli.client.api import Api, connect
from fieldnote.cli.client.conversation import Conversation
from fieldnote.cli.home import Home

PICTURE = Path(__file__).resolve().parents[1] / "docs/web-app.webp"
SCALE = 1.5
STOP_SPEAKING = "ఆపండి"
SOFTWARE_DRAWING = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
SIDE_BY_SIDE = """
<style>
  body {{ display: flex; align-items: center; gap: 36px; margin: 0; padding: 28px 36px 44px }}
  img {{ box-shadow: 0 10px 28px #0004 }}
</style>
<img src="{desk}" width="1440" style="border: 1px solid #0003; border-radius: 14px">
<img src="{phone}" width="360" style="border: 10px solid #1b201d; border-radius: 38px">
"""


def desk(browser: Browser, api: Api) -> bytes:
    conversation = Conversation(api)
    first, _ = (conversation.ask(question, {}) for question in demo.QUESTIONS[:2])
    page = browser.new_page(viewport={"width": 1440, "height": 900}, device_scale_factor=SCALE)
    page.goto(f"{api.sign_in_link()}/ask/{conversation.id}/turn/{first['id']}")
    page.get_by_label("Before and after", exact=True).wait_for()
    # The map has no event for having drawn its tiles.
    page.wait_for_timeout(10_000)
    return page.screenshot()


def phone(browser: Browser, api: Api) -> bytes:
    plot = next(plot for plot in api.items("/v1/plots") if plot["name"] == demo.PLOT["name"])
    page = browser.new_page(
        viewport={"width": 360, "height": 820},
        device_scale_factor=SCALE,
        is_mobile=True,
        locale="te-IN",
    )
    page.goto(f"{api.sign_in_link()}/farm/plot/{plot['id']}/check/whitefly/thiamethoxam/850")
    page.get_by_role("button", name=STOP_SPEAKING).click()
    return page.screenshot(animations="disabled")


def side_by_side(browser: Browser, **screens: bytes) -> bytes:
    page = browser.new_page(viewport={"width": 1930, "height": 974}, device_scale_factor=SCALE)
    urls = {
        name: f"data:image/png;base64,{base64.b64encode(png).decode()}"
        for name, png in screens.items()
    }
    page.set_content(SIDE_BY_SIDE.format(**urls))
    return page.screenshot(omit_background=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="the demo's --home")
    with connect(Home(parser.parse_args().home)) as api, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=SOFTWARE_DRAWING
        )
        drawn = side_by_side(browser, desk=desk(browser, api), phone=phone(browser, api))
    Image.open(io.BytesIO(drawn)).save(PICTURE, quality=85, method=6)


if __name__ == "__main__":
    main()
