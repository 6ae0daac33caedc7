"""A picture of a piece of evidence: each date, then what was found."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.evidence import Evidence
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import CLEAR, FLAGGED
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.legend import CODES, OUTSIDE, UNSEEN_COLOUR, Legend, palette
from fieldnote.imagery.views import View, bands_of, day

_PANEL_PX = 520
_GAP, _HEADER, _FOOTER = 20, 92, 64
_PAPER, _INK, _FAINT = (252, 251, 248), (32, 36, 40), (105, 110, 116)
_TRUE_COLOUR = ("red", "green", "blue")
# The last entry stands for pixels beyond the raster.
_SAME_CLASS = np.array([*range(CODES), OUTSIDE], np.uint8)


def paint_classes(key: str, legend: Legend, onto: PixelGrid, layers: Layers) -> Image.Image:
    return Image.fromarray(palette(legend)[layers.codes(key, 1, onto, _SAME_CLASS)])


def draw_picture(
    evidence: Evidence,
    classes: str,
    scenes: Sequence[Scene],
    region: Region | None,
    store: ObjectStore,
) -> Image.Image:
    measurement, full = evidence.inputs.measurement, PixelGrid.of(evidence.inputs.grid)
    analysis = analysis_of(measurement.analysis, measurement.target)
    # The page's pixels are square on the ground, which those of a grid in degrees are not.
    pixel_m = max(full.size_m) / _PANEL_PX
    grid = full.resize(*(max(1, round(side / pixel_m)) for side in full.size_m))
    in_colour = all(bands_of(scene).keys() >= set(_TRUE_COLOUR) for scene in scenes)
    with Layers(store, overviews=True) as layers:
        views = [View(scene, grid, layers) for scene in scenes]
        codes = layers.codes(classes, 1, grid, _SAME_CLASS)
        colours = _true_colour(views) if in_colour else [_ramp(v, analysis.bands) for v in views]

    photos = [_photo(colour, codes == OUTSIDE) for colour in colours]
    found = ImageEnhance.Color(photos[-1]).enhance(0.1)
    found = Image.blend(found, Image.new("RGB", found.size, _PAPER), 0.55)
    overlay = Image.fromarray(palette(evidence.legend)[codes])
    found.paste(overlay, mask=overlay)

    days = [day(scene) for scene in scenes]
    captions = (
        [f"Before: {days[0]}", f"After: {days[1]}", "Change"]
        if len(days) == 2
        else [days[0], measurement.target.capitalize()]
    )
    title = f"{measurement.target.capitalize()} {measurement.analysis}"
    shown = "True colour" if in_colour else f"{analysis.index}, from brown (low) to green (high)"
    page = _lay_out(
        f"{title}: {region.name}" if region else title, captions, [*photos, found], shown
    )
    _draw_legend(page, evidence)
    _draw_scale(page, pixel_m)
    return page


def _true_colour(views: Sequence[View]) -> list[Floats]:
    """Calibrated dates share one stretch, so that a difference on the page is one on the ground."""
    stacks = [np.dstack([view.reflectance(name) for name in _TRUE_COLOUR]) for view in views]
    whites = []
    for view, stack in zip(views, stacks, strict=True):
        known = np.isfinite(stack).all(axis=2)
        clear = known & (view.sky == CLEAR)
        whites.append(np.percentile(stack[clear] if clear.any() else 1, 99))
    if all(view.scene.level != "uncalibrated" for view in views):
        whites = [np.clip(max(whites), 0.12, 0.6)] * len(views)
        return [(s / white).clip(0, 1) ** 0.65 for s, white in zip(stacks, whites, strict=True)]
    return [(s / white).clip(0, 1) for s, white in zip(stacks, whites, strict=True)]


def _ramp(view: View, bands: Sequence[str]) -> Floats:
    low, high = map(view.reflectance, bands)
    with np.errstate(divide="ignore", invalid="ignore"):
        index = (high - low) / (high + low)
    stops = (-0.1, 0.3, 0.6, 0.95)
    ramp = ((0.5, 0.92, 0.5, 0.03), (0.35, 0.86, 0.7, 0.3), (0.2, 0.62, 0.3, 0.14))
    colours = np.dstack([np.interp(index, stops, levels) for levels in ramp])
    colours[view.sky == FLAGGED] = 0.9  # Or cloud would look like bare ground.
    return colours


def _photo(colour: Floats, outside: Mask) -> Image.Image:
    """What lies outside the region fades, and what has no data is left blank."""
    paper = np.array(_PAPER)
    pixels = np.where(np.isnan(colour).any(axis=2, keepdims=True), paper, colour * 255)
    pixels[outside] = 0.45 * pixels[outside] + 0.55 * paper
    return Image.fromarray(pixels.astype(np.uint8))


def _lay_out(
    title: str, captions: Sequence[str], panels: Sequence[Image.Image], note: str
) -> Image.Image:
    pitch = max(panels[0].width, 0.75 * _PANEL_PX) + _GAP
    size = int(_GAP + len(panels) * pitch), _HEADER + panels[0].height + _FOOTER
    page = Image.new("RGB", size, _PAPER)
    draw = ImageDraw.Draw(page)
    draw.text((_GAP, _GAP), " ".join(title.split())[:70], _INK, _font(24))
    for number, (caption, panel) in enumerate(zip(captions, panels, strict=True)):
        left = int(_GAP + number * pitch)
        draw.text((left, _HEADER - 8), caption, _INK, _font(17), anchor="ls")
        page.paste(panel, (left, _HEADER))
    draw.text((_GAP, page.height - 14), note, _FAINT, _font(13), anchor="ls")
    return page


def _draw_legend(page: Image.Image, evidence: Evidence) -> None:
    entries = []
    for kind in evidence.legend:
        figure = f"{kind.area_ha:,.0f}" if kind.area_ha >= 100 else f"{kind.area_ha:.3g}"
        entries.append((kind.colour, f"{kind.name.capitalize()}: {figure} ha"))
    entries.append((UNSEEN_COLOUR, f"Not seen: {evidence.measures['unseen_percent']:.0f}%"))

    draw, font = ImageDraw.Draw(page), _font(16)
    right, middle = float(page.width - _GAP), page.height - _FOOTER + 24
    for colour, label in reversed(entries):
        draw.text((right, middle), label, _INK, font, anchor="rm")
        right -= draw.textlength(label, font) + 8
        draw.rounded_rectangle((right - 16, middle - 8, right, middle + 8), 3, colour[:3])
        right -= 40


def _draw_scale(page: Image.Image, pixel_m: float) -> None:
    most = 150 * pixel_m
    power = 10 ** math.floor(math.log10(most))
    metres = max(step * power for step in (1, 2, 5) if step * power <= most)
    label = f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:g} m"
    draw, middle, end = ImageDraw.Draw(page), page.height - _FOOTER + 24, _GAP + metres / pixel_m
    draw.rectangle((_GAP, middle - 2, end, middle + 1), _INK)
    draw.text((end + 8, middle), label, _INK, _font(14), anchor="lm")


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
