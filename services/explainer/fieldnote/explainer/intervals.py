"""How often something recurs."""

from fieldnote.explainer import figures

_UNITS = ((7 * 24, "weeks"), (24, "days"), (1, "hours"))


def interval(hours: int) -> str:
    """As it follows "every": "day", "2 weeks"."""
    size, units = next(unit for unit in _UNITS if hours % unit[0] == 0)
    return figures.count(hours // size, units).removeprefix("1 ")
