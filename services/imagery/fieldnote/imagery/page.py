"""Panels side by side, under a title and above a scale and a key."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

PAPER, _INK, _FAINT = (252, 251, 248), (32, 36, 40), (105, 110, 116)

_GAP, _HEADER, _FOOTER = 20, 92, 64
_LEAST_PANEL_PX = 390
_SCALE_PX, _KEY_LEFT, _KEY_ROW = 150, 260, 26
_SWATCH = 16
_LONGEST_TITLE = 70


class Entry(NamedTuple):
    colour: tuple[int, ...]
    label: str


def lay_out(
    title: str,
    panels: Sequence[tuple[str, Image.Image]],
    key: Sequence[Entry],
    note: str,
    pixel_m: float,
) -> Image.Image:
    """Each panel comes with its caption."""
    width, height = panels[0][1].size
    pitch, bottom = max(width, _LEAST_PANEL_PX) + _GAP, _HEADER + height
    page_width = _GAP + len(panels) * pitch
    places = list(_flow(key, page_width - _GAP))
    page = Image.new("RGB", (page_width, bottom + places[-1][1] + _FOOTER), PAPER)
    draw = ImageDraw.Draw(page)
    draw.text((_GAP, _GAP), " ".join(title.split())[:_LONGEST_TITLE], _INK, _font(24))
    for number, (caption, panel) in enumerate(panels):
        left = _GAP + number * pitch
        draw.text((left, _HEADER - 8), caption, _INK, _font(17), anchor="ls")
        page.paste(panel, (left, _HEADER))
    _draw_scale(draw, bottom + 24, pixel_m)
    for entry, (left, down) in zip(key, places, strict=True):
        _draw_entry(draw, entry, left, bottom + 24 + down)
    draw.text((_GAP, page.height - 14), note, _FAINT, _font(13), anchor="ls")
    return page


def _flow(key: Sequence[Entry], right: int) -> Iterator[tuple[int, int]]:
    """Each entry's left edge, and how far below the first row it is."""
    left, down = _KEY_LEFT, 0
    for entry in key:
        width = _SWATCH + 8 + round(_font(16).getlength(entry.label))
        if left > _KEY_LEFT and left + width > right:
            left, down = _KEY_LEFT, down + _KEY_ROW
        yield left, down
        left += width + 24


def _draw_entry(draw: ImageDraw.ImageDraw, entry: Entry, left: int, middle: int) -> None:
    swatch = left, middle - _SWATCH / 2, left + _SWATCH, middle + _SWATCH / 2
    draw.rounded_rectangle(swatch, 3, entry.colour[:3])
    draw.text((left + _SWATCH + 8, middle), entry.label, _INK, _font(16), anchor="lm")


def _draw_scale(draw: ImageDraw.ImageDraw, middle: int, pixel_m: float) -> None:
    most = _SCALE_PX * pixel_m
    power = 10 ** math.floor(math.log10(most))
    metres = max(step * power for step in (1, 2, 5) if step * power <= most)
    label = f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:g} m"
    end = _GAP + metres / pixel_m
    draw.rectangle((_GAP, middle - 2, end, middle + 1), _INK)
    draw.text((end + 8, middle), label, _INK, _font(14), anchor="lm")


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
