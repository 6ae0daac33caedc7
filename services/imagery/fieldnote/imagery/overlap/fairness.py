"""What each side is called, and what keeps a comparison from being like for like."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from fieldnote.common.vocabulary.comparing import of_one_place
from fieldnote.imagery.derivation import Source
from fieldnote.imagery.doubts import UNLIKE_RESOLUTIONS
from fieldnote.imagery.wording import day

_YEAR_DAYS = 365.25
_SAME_SEASON_DAYS = 45


def names_of(sources: Sequence[Source]) -> list[str]:
    """By whatever tells them apart: what is counted, the place, or failing those the time."""
    things = [source.counted.name for source in sources]
    places = [source.region.name if source.region else "the whole scene" for source in sources]
    told = [facet for facet in (things, places) if len(set(facet)) > 1]
    names = [" in ".join(parts) for parts in zip(*told, strict=True)] or [""] * len(sources)
    if len(set(names)) < len(names):
        names = [f"{name} {_when(s)}".strip() for name, s in zip(names, sources, strict=True)]
    if len(set(names)) < len(names):
        names = [f"{name} (result {number})" for number, name in enumerate(names, 1)]
    return names


def are_alike(sources: Sequence[Source]) -> bool:
    """Whether it makes sense to ask which has more."""
    return len({(source.counted.name, source.yardstick) for source in sources}) == 1


def doubts(sources: Sequence[Source]) -> Iterator[str]:
    times = list(dict.fromkeys(map(_when, sources)))
    one_place, alike = of_one_place([source.evidence for source in sources]), are_alike(sources)
    if not one_place and not any(source.region for source in sources):
        yield "The scenes show different places."
    if len(times) > 1 and not (one_place and alike):
        listed = f" ({'; '.join(times)})" if len(times) <= 3 else ""
        cause = (
            "part of a difference may be one of time, not of place"
            if alike
            else "ground that they share does not show that one came with the other"
        )
        yield f"The results are not of the same dates{listed}, so {cause}."
    sizes = sorted(source.grid.resolution_m for source in sources)
    if sizes[-1] > UNLIKE_RESOLUTIONS * sizes[0]:
        yield (
            f"Their pixels differ, from {sizes[0]:.3g} m to {sizes[-1]:.3g} m, and the coarser "
            "blurs edges and misses small things."
        )
    if alike:
        yield from _unlike_terms(sources)


def inherited(sources: Sequence[Source], names: Sequence[str]) -> Iterator[str]:
    """The sides' own warnings: those true of all, and then the rest with their side's name."""
    own = [source.evidence.warnings for source in sources]
    shared = [warning for warning in own[0] if all(warning in others for others in own)]
    yield from shared
    for name, source, warnings in zip(names, sources, own, strict=True):
        rest = [warning for warning in warnings if warning not in shared]
        dated = [warning for warning in rest if name == _when(source) and name in warning]
        yield from dated
        if unnamed := [warning for warning in rest if warning not in dated]:
            yield f"For {name}: {' '.join(unnamed)}"


def _unlike_terms(sources: Sequence[Source]) -> Iterator[str]:
    ends = [source.scenes[-1].acquired for source in sources]
    years = (abs((one - other).days) / _YEAR_DAYS for one, other in combinations(ends, 2))
    if max(abs(span - round(span)) for span in years) * _YEAR_DAYS > _SAME_SEASON_DAYS:
        yield "They are from different seasons, which alone can make a difference."
    spans = [(end - s.scenes[0].acquired).days for end, s in zip(ends, sources, strict=True)]
    if max(spans) - min(spans) > max(_SAME_SEASON_DAYS, max(spans) / 4):
        yield f"Their periods differ in length, from {min(spans):,} to {max(spans):,} days."
    if len({(s.rules.threshold, s.rules.min_index, s.rules.min_patch_ha) for s in sources}) > 1:
        yield "They were measured with different thresholds or least sizes."
    if len({(s.scenes[-1].sensor, s.scenes[-1].level) for s in sources}) > 1:
        yield "They come from different sensors or calibrations, which read the same land unalike."


def _when(source: Source) -> str:
    first, last = day(source.scenes[0]), day(source.scenes[-1])
    return first if first == last else f"{first} to {last}"
