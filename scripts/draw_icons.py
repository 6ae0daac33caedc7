"""Draws the app's PNG icons from icon.svg, with Chromium. Run it when that file changes."""

import io
import re
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

PUBLIC = Path(__file__).resolve().parents[1] / "services/gateway/web/public"


def main() -> None:
    icon = (PUBLIC / "icon.svg").read_text()
    # A launcher may cut away all but a circle of four fifths.
    maskable = icon.replace("0 0 64 64", "-8 -7 80 80").replace(
        'width="64" height="64" rx="14"', 'x="-8" y="-7" width="80" height="80"'
    )
    # Android's status bar shows only an outline.
    badge = re.sub("#[0-9a-f]{6}", "#fff", re.sub("<rect.*?/>", "", icon))
    drawings = {"badge": (badge, 96)}
    for size in (192, 512):
        drawings |= {f"icon-{size}": (icon, size), f"maskable-{size}": (maskable, size)}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (svg, size) in drawings.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="margin: 0; line-height: 0">{svg}')
            drawn = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
            drawn.quantize(128).save(PUBLIC / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
