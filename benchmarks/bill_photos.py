"""Synthetic photos of synthetic bills. They need the Noto fonts (Debian: fonts-noto-core)."""

import re
from collections.abc import Callable
from io import BytesIO
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

from benchmarks.made_bills import Bill

_SCALE = 1.5
_TABLE = (96, 74, 52)
Damage = Callable[[Image.Image, Random], Image.Image]


def printed(bill: Bill) -> Image.Image:
    paper = bill.random.choice(["white", "#f7f0d0", "#f6dde2"])
    page = Image.new("RGB", (int(1000 * _SCALE), int((bill.y + 60) * _SCALE)), paper)
    pen, family = ImageDraw.Draw(page), bill.random.choice(["NotoSans", "NotoSerif"])
    for text, x, y, size, anchor in bill.texts:
        script = "Devanagari" * bool(re.search("[ऀ-ॿ]", text)) + "Telugu" * bool(
            re.search("[ఀ-౿]", text)
        )
        font = ImageFont.truetype(f"{family}{script}-Regular.ttf", size * _SCALE)
        pen.text((x * _SCALE, y * _SCALE), text, "#202030", font, anchor=f"{anchor}m")
    for rule in bill.rules:
        pen.line([end * _SCALE for end in rule], "#404050", 2)
    return page


def skewed(page: Image.Image, random: Random) -> Image.Image:
    """Turned by up to 15°, and seen a little from one side."""
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(page.size)
    inward = np.float32([[random.uniform(0, 0.05) for _ in "xy"] for _ in corners])
    moved = corners + inward * (np.float32(page.size) - 2 * corners)
    view = cv2.getPerspectiveTransform(corners, moved)
    seen = Image.fromarray(
        cv2.warpPerspective(np.asarray(page), view, page.size, borderValue=_TABLE)
    )
    angle = random.uniform(3, 15) * random.choice([-1, 1])
    return seen.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=_TABLE)


def rotated(page: Image.Image, random: Random) -> Image.Image:
    return page.rotate(random.choice([90, 180, 270]), expand=True)


def dim(page: Image.Image, random: Random) -> Image.Image:
    """A fifth to a third of the light, with a sensor's noise."""
    dark = np.asarray(ImageEnhance.Brightness(page).enhance(random.uniform(0.2, 0.35)))
    noise = np.random.default_rng(random.getrandbits(32)).normal(0, 3, dark.shape)
    return Image.fromarray(np.clip(dark + noise, 0, 255).astype(np.uint8))


def shadowed(page: Image.Image, random: Random) -> Image.Image:
    width, height = page.size
    shade = Image.new("L", page.size)
    edge = [(random.uniform(0.2, 0.8) * width, y) for y in (0, height)]
    ImageDraw.Draw(shade).polygon([*edge, (width, height), (width, 0)], 160)
    return Image.composite(Image.new("RGB", page.size), page, shade.filter(ImageFilter.BoxBlur(12)))


def soft(page: Image.Image, random: Random) -> Image.Image:
    return page.filter(ImageFilter.GaussianBlur(random.uniform(1, 1.6)))


DAMAGES: dict[str, list[Damage]] = {
    "clean": [],
    "skewed": [skewed],
    "rotated": [rotated],
    "dim": [dim],
    "shadowed": [shadowed],
    "soft": [soft],
    "all but soft": [shadowed, skewed, rotated, dim],
}


def photograph(bill: Bill, *damages: Damage, **options: object) -> bytes:
    """A JPEG. `options` are those of Pillow's `save`."""
    page = printed(bill)
    for damage in damages:
        page = damage(page, bill.random)
    page.save(jpeg := BytesIO(), "JPEG", quality=80, **options)
    return jpeg.getvalue()
