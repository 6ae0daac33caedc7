"""The table of analyses."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, Literal, get_args

from fieldnote.common.contracts.messages import Value
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.vocabulary.cloud_models import is_cloud_model

BACKGROUND = "background"
"""The class of a model's maps that makes no objects."""

Rule = Literal["threshold", "min_index", "min_patch_ha"]


class Analysis(Value):
    analysis: str
    target: str
    """Empty if the row serves every target."""
    description: str
    method: str
    """The name of a module in imagery's `methods`, and of one in the explainer's `findings`."""
    dates: int
    """The least number of scenes."""
    method_version: int
    index: str = ""
    bands: tuple[str, ...] = ()
    """Those that it needs, besides its models'."""
    threshold: float = 0
    min_index: float = -1
    models: tuple[tuple[str, ...], ...] = ()
    """Sets of models by name. The first set that suits the scenes is used."""
    by_class: bool = False
    """It uses whichever model has the target among its classes."""
    outputs: tuple[Literal["objects", "maps"], ...] = ()
    """What it takes from its models."""
    rules: tuple[Rule, ...] = get_args(Rule)
    """Those of a request that it heeds. The others make no new evidence."""
    further_dates: int = 0
    """How many more scenes it can use."""
    level: float = 0
    """The value of its index that parts the target from other ground."""
    side: Literal["at least", "above", "at most"] = "at least"
    """Where the target lies: "NBR is at most -0.1"."""
    instead: str = ""
    """What to ask of scenes that lack one of its bands."""

    def takes(self, scenes: int) -> bool:
        return self.dates <= scenes <= self.dates + self.further_dates


def _rows(table: Mapping[str, Any]) -> Iterator[Analysis]:
    for target, index in table["indices"].items():
        for analysis, shared in table["of_each_index"].items():
            fields = {"threshold": index["level"]} | index | shared
            yield Analysis(analysis=analysis, target=target, **fields)
    yield from (Analysis(**row) for row in table["analyses"])


_TABLE = tomllib.loads(files(__package__).joinpath("analyses.toml").read_text(encoding="utf-8"))
ANALYSES = {(row.analysis, row.target): row for row in _rows(_TABLE)}
DESCRIPTIONS = tuple(dict.fromkeys(row.description for row in ANALYSES.values()))


def find_analysis(analysis: str, target: str | None) -> Analysis | None:
    return ANALYSES.get((analysis, target or "")) or ANALYSES.get((analysis, ""))


def analysis_of(analysis: str, target: str | None) -> Analysis:
    """For a request that is known to be in the table."""
    return ANALYSES.get((analysis, target or "")) or ANALYSES[analysis, ""]


def is_flood(request: ImageryRequest) -> bool:
    """A flood passes within days, so its scenes are chosen unlike those of a lasting change."""
    return (request.analysis, request.target, request.direction) == ("change", "water", "increase")


def main_models(cards: Sequence[ModelCard]) -> list[ModelCard]:
    """Those that a measurement cannot do without."""
    return [card for card in cards if not is_cloud_model(card)]


def needed_bands(analysis: Analysis, cards: Sequence[ModelCard]) -> tuple[str, ...]:
    of_models = (band for card in main_models(cards) for band in card.needed_bands)
    return tuple(dict.fromkeys([*analysis.bands, *of_models]))
