"""How a market's measures bear on one another."""

from fieldnote.common.contracts.sources import Measure, Movement

_SCARCER_WHEN_UP: frozenset[Measure] = frozenset({"price", "demand", "exports", "risk"})


def pressure(measure: Measure, direction: Movement) -> int:
    """1 if it tightens the market, -1 if it eases it, 0 if it does neither."""
    if direction == "flat":
        return 0
    return 1 if (direction == "up") == (measure in _SCARCER_WHEN_UP) else -1
