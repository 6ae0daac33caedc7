"""How methods, warnings and refusals name things."""

from collections.abc import Sequence

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.imagery.intake.dates import Acquired


def day(scene: Scene) -> str:
    """The date, as far as it is known."""
    return str(Acquired(scene.acquired, scene.date_precision))


def named_bands(bands: Sequence[str]) -> str:
    *others, last = bands
    return f"{', '.join(others)} and {last} bands" if others else f"{last} band"


def patch_rule(least_ha: float) -> str:
    size = f"at least {least_ha:g} ha" if least_ha else "any size"
    return f"Patches are 4-connected, of {size}."
