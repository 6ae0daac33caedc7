"""The names of models' classes: one spelling for each, however it was written."""

import re
import unicodedata
from collections.abc import Sequence

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.vocabulary.analyses import BACKGROUND

SHIPPED_CLASSES = ("buildings", "trees", "vehicles")
"""What can be counted with no model added."""

_NOTHING = {
    BACKGROUND, "bg", "clutter", "ignore", "no data", "nodata", "none", "other", "unknown",
    "unlabeled", "unlabelled", "void",
}  # fmt: skip
_UNCOUNTED = {
    "agriculture", "aircraft", "asphalt", "bamboo", "bare", "barley", "barren", "built", "cattle",
    "citrus", "clear", "coffee", "concrete", "construction", "coral", "corn", "cotton", "cover",
    "craft", "cropland", "damage", "deer", "deforestation", "equipment", "erosion", "eucalyptus",
    "farmland", "fish", "flooding", "garbage", "grass", "grassland", "gravel", "ground", "haze",
    "ice", "land", "litter", "livestock", "machinery", "maize", "mining", "mud", "oil", "paddy",
    "parking", "pavement", "plastic", "rangeland", "rice", "rubble", "sand", "scrub", "seagrass",
    "seaweed", "sheep", "smoke", "snow", "soil", "solar", "sugarcane", "tea", "trash", "up",
    "urban", "vegetation", "waste", "water", "watercraft", "wheat", "woodland",
}  # fmt: skip
_IRREGULAR = {
    "goose": "geese", "mango": "mangoes", "ox": "oxen", "person": "people", "potato": "potatoes",
    "tomato": "tomatoes", "volcano": "volcanoes", "wharf": "wharves", "wolf": "wolves",
}  # fmt: skip
_HISSING = r"(ss|x|zz|ch|sh|bus|cactus|campus|walrus)"
_NO_NOUN = re.compile(r"(?<![a-z]{2})$|(?<!e)(?<!b)(?<!sh)ed$")
"""Ends like `f 16` or `flooded`, and unlike `seed` or `shed`."""


def countable(added: Sequence[ModelCard]) -> list[str]:
    names = dict.fromkeys([*SHIPPED_CLASSES, *(name for card in added for name in card.classes)])
    return [name for name in names if name != BACKGROUND]


def class_name(text: str) -> str:
    """Plural words in lower case: `Storage_Tank` and `storage-tanks` are `storage tanks`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", text))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in spaced.lower())
    words = " ".join("".join(kept).split())
    if words in _NOTHING:
        return BACKGROUND
    before, noun, after = _about_noun(words)
    return before + _plural(noun) + after


def singular(name: str) -> str:
    """What one object of a class is called."""
    before, noun, after = _about_noun(name)
    if noun not in _UNCOUNTED:
        regular = re.sub(rf"{_HISSING}es$|s$", r"\1", re.sub(r"(?<=\w\w)ies$", "y", noun))
        noun = next((one for one, many in _IRREGULAR.items() if many == noun), regular)
    return before + noun + after


def _about_noun(words: str) -> tuple[str, str, str]:
    head, of, tail = words.partition(" of ")
    before, space, noun = head.rpartition(" ")
    return before + space, noun, of + tail


def _plural(noun: str) -> str:
    if noun.removesuffix("s") in _UNCOUNTED:
        return noun.removesuffix("s")
    if noun in _UNCOUNTED or noun in _IRREGULAR.values() or _NO_NOUN.search(noun):
        return noun
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if re.search(f"{_HISSING}$", noun):
        return f"{noun}es"
    return noun if noun.endswith("s") else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
