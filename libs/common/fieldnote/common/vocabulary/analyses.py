"""The table of analyses."""

import tomllib
from importlib.resources import files

from fieldnote.common.contracts.messages import Value


class Analysis(Value):
    analysis: str
    target: str
    description: str
    index: str
    bands: tuple[str, ...]
    dates: int
    threshold: float
    """The default least movement of the index in a change, and its least value in a state."""
    min_index: float
    method_version: int


_TABLE = tomllib.loads(files(__package__).joinpath("analyses.toml").read_text(encoding="utf-8"))
ANALYSES = {(row["analysis"], row["target"]): Analysis(**row) for row in _TABLE["analyses"]}
