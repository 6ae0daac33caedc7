"""Deciding which layer is which band."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from fieldnote.common.contracts.catalogue import REFLECTIVE
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.imagery.intake.footprints import resolution_m
from fieldnote.imagery.intake.guesses import guess_sensor, guess_stack, holds_scene_classes
from fieldnote.imagery.intake.products import Product, first, product_named
from fieldnote.imagery.intake.rasters import MAX_LABEL_LENGTH, Layer
from fieldnote.imagery.intake.sensors import (
    CLOUD_SCHEMES,
    NUMBERED_BANDS,
    SENTINEL_2,
    SKIP,
    band_at_wavelength,
    band_named,
    band_number,
    common_name,
)

_LABEL_TAGS = ("COMMON_NAME", "BANDNAME", "BAND_NAME", "NAME", "LONG_NAME", "DESCRIPTION")
_SCREEN_COLOURS = ("red", "green", "blue")
_HOW_TO_NAME = "such as `red,green,blue,nir`, with `-` for a band to skip"


@dataclass(frozen=True)
class Naming:
    layers: Mapping[str, Layer]
    """By common name or cloud scheme."""
    sensor: str | None
    assumptions: tuple[str, ...] = ()


def name_as_given(
    field: str, layers: Sequence[Layer], alphas: Sequence[Layer], sensor: str | None
) -> Naming:
    """By the user's list, which need not count cloud masks and alpha bands."""
    labels = [label.strip(" \"'[]") for label in re.split(r"[,;]", field.strip().rstrip(",;"))]
    if len(labels) == 1 and not common_name(labels[0]):
        labels = field.split()
    masks = {
        layer: name
        for layer in layers
        if (name := _own_name(layer, sensor, ())) and name in CLOUD_SCHEMES
    }
    assumptions = []
    images = [layer for layer in layers if layer not in masks and layer not in alphas]
    if len(images) == len(labels) + 1 and not masks:
        match list(filter(holds_scene_classes, images)):
            case [classes]:
                masks[classes] = "scl"
                images.remove(classes)
                assumptions.append(f"The classes in {_describe(classes)} were taken to be SCL.")
    without_mask_files = [each for each in layers if each not in masks or each.raster.count > 1]
    choices = (without_mask_files, images, layers)
    listed = first(choice for choice in choices if len(choice) == len(labels))
    if listed is None:
        raise Refusal(
            f"`bands` lists {len(labels)}, but the files hold {len(images)} besides any masks. "
            f"Name each in order, {_HOW_TO_NAME}."
        )
    own_labels = [(label, layer) for layer in layers for label in _labels(layer, ())]
    sensor = sensor or guess_sensor([*own_labels, *zip(labels, listed, strict=True)])
    names = [_given_name(label, sensor) for label in labels]
    if names.count("rededge1") > 1:  # STAC 1.0 has one name for all three.
        edges = iter(("rededge1", "rededge2", "rededge3"))
        names = [next(edges, SKIP) if name == "rededge1" else name for name in names]
    if twice := first(name for name in names if name != SKIP and names.count(name) > 1):
        raise Refusal(f"`bands` names {twice} twice. A scene has one date, and each band once.")
    named = {**masks, **dict(zip(listed, names, strict=True))}
    return Naming(_choose(named), sensor, tuple(assumptions))


def name_from_files(
    layers: Sequence[Layer], metadata: Sequence[Product], sensor: str | None
) -> Naming:
    assumptions = []
    if sensor is None:
        labelled = [(label, layer) for layer in layers for label in _labels(layer, metadata)]
        if sensor := guess_sensor(labelled):
            assumptions.append(f"The bands were taken to be {sensor}'s, from their numbers.")
    own = {layer: _own_name(layer, sensor, metadata) for layer in layers}
    names = {layer: name for layer, name in own.items() if name}
    left_out = []
    for raster, group in groupby(layers, lambda layer: layer.raster):
        stack = list(group)
        unnamed = [layer for layer in stack if layer not in names]
        if any(names.get(layer) in REFLECTIVE for layer in stack) or not unnamed:
            if not set(_SCREEN_COLOURS) & set(names.values()):
                names |= {each: each.colour for each in unnamed if each.colour in _SCREEN_COLOURS}
            continue
        numbered = all(band_number(layer.description) for layer in unnamed)
        guess = None if numbered and not _counts_up(unnamed) else guess_stack(unnamed, sensor)
        if guess is None or {"red", "nir"} <= set(own.values()):
            left_out.append(raster.file)
            continue
        names |= zip(unnamed, guess, strict=True)
        sensor = sensor or (SENTINEL_2 if len(guess) >= 10 else None)
        assumptions += _describe_guess(guess, sensor)
    if len(names) == len(layers) and not set(names.values()) & set(REFLECTIVE):
        raise Refusal(
            "The upload holds only masks, or bands that no analysis uses. "
            "Send the red and NIR bands too."
        )
    if not set(names.values()) & set(REFLECTIVE) or (left_out and "red" not in names.values()):
        raise Refusal(
            f"It is not clear which bands {first(left_out) or layers[0].file} holds. "
            f"Give `bands`, in the order of the files and their bands, {_HOW_TO_NAME}."
        )
    if left_out:
        assumptions.append(f"{left_out[0]} was not used, since it is no known band or cloud mask.")
    return Naming(_choose(names), sensor, tuple(assumptions))


def _counts_up(layers: Sequence[Layer]) -> bool:
    """`b1, b2, b3` may be mere positions, whereas `B2, B3, B4` are some sensor's numbers."""
    return all(band_number(layer.description) == f"b{layer.index}" for layer in layers)


def _describe_guess(guess: Sequence[str], sensor: str | None) -> list[str]:
    if "nir" not in guess:
        return []
    if len(guess) <= 5:
        return [f"The unnamed bands were taken to be {', '.join(guess).replace('nir', 'NIR')}."]
    red, nir = guess.index("red") + 1, guess.index("nir") + 1
    return [f"The unnamed bands were taken to be {sensor}'s: red is band {red} and NIR band {nir}."]


def _labels(layer: Layer, metadata: Sequence[Product]) -> list[str]:
    """Every text that may name the layer, the most trusted first."""
    labels = [layer.description, *(layer.tags.get(tag, "") for tag in _LABEL_TAGS)]
    labels = [label[:MAX_LABEL_LENGTH] for label in labels if label]
    if layer.raster.count == 1:
        labels.append(layer.file.name.stem)
    listings = [product.labels.get(str(layer.file).lower(), ()) for product in metadata]
    # xarray writes the names of all bands into one tag.
    listings.append(tuple(re.findall(r"'([^']+)'", layer.raster.tags.get("LONG_NAME", ""))))
    return labels + [each[layer.index - 1] for each in listings if len(each) == layer.raster.count]


def _own_name(layer: Layer, sensor: str | None, metadata: Sequence[Product]) -> str | None:
    labelled = first(band_named(label, sensor) for label in _labels(layer, metadata))
    # Many programs tag any first three bands red, green and blue, so that is only a hint.
    coloured = None if layer.colour in _SCREEN_COLOURS else common_name(layer.colour)
    return labelled or band_at_wavelength(layer.tags.get("WAVELENGTH", "")) or coloured


def _given_name(label: str, sensor: str | None) -> str:
    if label.lower() in (SKIP, "alpha"):
        return SKIP
    number = band_number(label)
    if name := common_name(label) or NUMBERED_BANDS.get(sensor, {}).get(number or ""):
        return name
    if number and not sensor:
        raise Refusal(
            f"{label[:40]} is a different band on each sensor, and the files do not say theirs. "
            f"Give `bands` as common names, {_HOW_TO_NAME}."
        )
    raise Refusal(
        f"`bands` holds {label[:40]!r}, which is no band's name. "
        f"Use {', '.join(REFLECTIVE + CLOUD_SCHEMES)}, or `-` to skip one."
    )


def _choose(names: Mapping[Layer, str]) -> dict[str, Layer]:
    """One layer a name. Products repeat a band at coarser sizes, and before correction."""

    def rank(layer: Layer) -> tuple[bool, float]:
        return product_named(str(layer.file)).level != "surface", resolution_m(layer.raster)

    chosen = {}
    for name in (*REFLECTIVE, *CLOUD_SCHEMES):
        rivals = sorted((layer for layer in names if names[layer] == name), key=rank)
        if len(rivals) > 1 and rank(rivals[0]) == rank(rivals[1]):
            raise Refusal(
                f"Both {_describe(rivals[0])} and {_describe(rivals[1])} seem to be {name}. "
                "Add one scene at a time, or give `bands` to say which is which."
            )
        if rivals:
            chosen[name] = rivals[0]
    if "nir08" in chosen:
        chosen.setdefault("nir", chosen["nir08"])
        if chosen["nir"] is chosen["nir08"]:
            del chosen["nir08"]
    if not chosen.keys() & set(REFLECTIVE):
        raise Refusal(f"No band is left to measure. Give `bands`, {_HOW_TO_NAME}.")
    return chosen


def _describe(layer: Layer) -> str:
    return f"band {layer.index} of {layer.file}" if layer.raster.count > 1 else str(layer.file)
