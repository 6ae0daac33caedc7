"""When a figure would mislead, and what its reader must be told when it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.evidence import Obstacle
from fieldnote.common.vocabulary.seasons import same_season
from fieldnote.imagery.figures import Measures
from fieldnote.imagery.grid import PixelGrid
from fieldnote.imagery.kernel import DROPPED, FLAGGED, HAZE, NO_DATA, SHADOW, Tally
from fieldnote.imagery.screening import has_learned_clouds, shows_haze
from fieldnote.imagery.wording import day

_LEAST_SEEN = 0.05
_LEAST_SEEN_IN_DOUBT = 0.25
_FOOLED = 0.1
_SMALL_GAPS_PX = 2500
_WORTH_SAYING = 0.005
NEARLY_ALL = 0.75
_CLOUDY = 0.2
_VEILED_VEGETATION = 0.3
"""Cloud that lowers NDVI further than this is thick enough for a cloud band to flag."""
_FEW_PIXELS = 25
UNLIKE_RESOLUTIONS = 1.4
_LEVELS = {
    "surface": "surface reflectance",
    "top_of_atmosphere": "top-of-atmosphere reflectance",
    "uncalibrated": "uncalibrated values",
}


@dataclass(frozen=True)
class Reading:
    """What a scan saw of some scenes."""

    scenes: Sequence[Scene]
    tally: Tally
    grid: PixelGrid

    def share(self, date: int, *fates: int) -> float:
        """Of the pixels that have data on every date."""
        covered = self.tally.covered_ha / self.grid.row_ha.mean()
        return min(1.0, float(self.tally.fates[date, list(fates)].sum() / covered))


def nothing_to_see(reading: Reading) -> Obstacle | None:
    scenes, tally = reading.scenes, reading.tally
    if not tally.region_ha:
        return Obstacle(
            kind="no_data",
            detail="The region is too small or narrow for this imagery: it holds the centre of "
            f"no {reading.grid.resolution_m:.3g} m pixel.",
        )
    if not tally.covered_ha:
        gaps = tally.fates[: len(scenes), NO_DATA]
        empty = [scene for scene, gap in zip(scenes, gaps, strict=True) if gap == gaps.max()]
        detail = (
            f"The scene of {day(empty[0])} has no data for this area."
            if len(empty) == 1
            else "No pixel of this area has data on both dates."
        )
        return Obstacle(kind="no_data", detail=detail, scene_ids=_ids(empty))

    return _too_little_seen(reading)


def _too_little_seen(reading: Reading) -> Obstacle | None:
    scenes, tally, dates = reading.scenes, reading.tally, range(len(reading.scenes))
    seen = tally.valid_ha / tally.covered_ha
    # Small gaps are mostly cloud edge, and so are those between clouds that fooled the cloud band.
    fooled = any(reading.share(date, HAZE) >= _FOOLED for date in dates)
    doubtful = fooled or tally.valid_pixels < _SMALL_GAPS_PX
    if seen >= (_LEAST_SEEN_IN_DOUBT if doubtful else _LEAST_SEEN):
        return None
    hidden = [reading.share(date, FLAGGED, HAZE, SHADOW) for date in dates]
    dropped = [reading.share(date, DROPPED) for date in dates]
    if max(dropped) > max(hidden):
        dark = scenes[dropped.index(max(dropped))]
        detail = (
            f"Reflectance is 0 or less over {max(dropped):.0%} of this area on {day(dark)}. "
            "Check that scene's scale and offset."
        )
        return Obstacle(kind="no_data", detail=detail, scene_ids=(dark.id,))
    worst = [date for date in dates if hidden[date] >= max(hidden) / 2]
    shares = " and ".join(f"{hidden[date]:.0%} on {day(scenes[date])}" for date in worst)
    detail = f"Cloud, haze, shadow or snow hides too much of this area: {shares}."
    if any(
        reading.share(date, HAZE) > NEARLY_ALL and not reading.share(date, FLAGGED)
        for date in dates
    ):
        detail += " If the sky was clear, the scene's scale or offset may be wrong."
    return Obstacle(kind="cloud", detail=detail, scene_ids=_ids([scenes[date] for date in worst]))


def cloud_as_change(reading: Reading, measures: Measures) -> Obstacle | None:
    """Haze lowers NDVI. Where it cannot be tested for, a cloudy scene must not lower it all."""
    if len(reading.scenes) == 1:
        return None
    for date, (direction, when) in enumerate((("increase", "before"), ("decrease", "after"))):
        scene, moved = reading.scenes[date], measures.get(f"{direction}_percent", 0)
        cloudy = reading.share(date, FLAGGED) >= _CLOUDY
        veiled = cloudy and measures[f"mean_{when}"] > _VEILED_VEGETATION
        if veiled and moved >= 100 * NEARLY_ALL and not shows_haze(scene):
            detail = (
                f"The scene of {day(scene)} is partly clouded and nearly all the rest of it seems "
                f"to have changed, which points to cloud that the {_mask(scene)} missed."
            )
            return Obstacle(kind="cloud", detail=detail, scene_ids=(scene.id,))
    return None


def warnings_of(reading: Reading, region_ha: float, of_method: Sequence[str]) -> tuple[str, ...]:
    """The gravest first."""
    scenes = reading.scenes
    found = [
        *(_about_pair(scenes[0], scenes[1]) if len(scenes) == 2 else ()),
        *_about_sight(reading, region_ha),
        *of_method,
        *_about_scenes(reading),
        *(assumption for scene in scenes for assumption in scene.assumptions),
    ]
    return tuple(dict.fromkeys(found))


def _about_pair(before: Scene, after: Scene) -> Iterator[str]:
    if "year" in (before.date_precision, after.date_precision):
        yield "A date is known only to the year, so the seasons may differ."
    elif not same_season(before.acquired, after.acquired):
        yield (
            f"The scenes are from different seasons ({before.acquired:%B} and "
            f"{after.acquired:%B}), so some of the change may be seasonal."
        )
    if before.sensor and after.sensor and before.sensor != after.sensor:
        yield (
            f"The sensors differ ({before.sensor} and {after.sensor}), which can look like change."
        )
    if before.level != after.level and "unknown" not in (before.level, after.level):
        yield (
            f"The processing levels differ ({_LEVELS[before.level]} and {_LEVELS[after.level]}), "
            "which can look like change."
        )
    fine, coarse = sorted((before.resolution_m, after.resolution_m))
    if coarse > UNLIKE_RESOLUTIONS * fine:
        yield (
            f"The pixel sizes differ ({fine:.3g} m and {coarse:.3g} m), so edges and small "
            "patches can look like change."
        )


def _about_sight(reading: Reading, region_ha: float) -> Iterator[str]:
    covered = reading.tally.covered_ha / region_ha
    if covered <= 1 - _WORTH_SAYING:
        yield f"The imagery covers only {_percent(covered)} of the region."
    for date, scene in enumerate(reading.scenes):
        if (flagged := reading.share(date, FLAGGED)) >= _WORTH_SAYING:
            yield f"The {_mask(scene)} rules out {_percent(flagged)} of the area on {day(scene)}."
        for fate, name in ((HAZE, "cloud or haze"), (SHADOW, "shadow")):
            if share := reading.share(date, fate):
                yield (
                    f"Unflagged {name} covers {_percent(share)} of the area on {day(scene)}, "
                    "and was left out."
                )
        if (dropped := reading.share(date, DROPPED)) >= _WORTH_SAYING:
            yield (
                f"Reflectance is 0 or less over {_percent(dropped)} of the area on {day(scene)}, "
                "which was left out."
            )
    if reading.tally.valid_pixels < _FEW_PIXELS:
        yield "The figures rest on very few pixels, so they are rough."


def _about_scenes(reading: Reading) -> Iterator[str]:
    bare = [scene for scene in reading.scenes if not scene.cloud_band or has_learned_clouds(scene)]
    for check, alike in groupby(bare, lambda scene: _cloud_check(scene, reading)):
        days = " or ".join(dict.fromkeys(map(day, alike)))
        yield f"There is no cloud band for {days}, so clouds were {check}."


def _cloud_check(scene: Scene, reading: Reading) -> str:
    if has_learned_clouds(scene):
        return "checked by a model"
    found_some = reading.share(reading.scenes.index(scene), HAZE)
    return "checked by their colour alone" if shows_haze(scene) or found_some else "not checked"


def _mask(scene: Scene) -> str:
    return "cloud model" if has_learned_clouds(scene) else "cloud band"


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def _ids(scenes: Sequence[Scene]) -> tuple[UUID, ...]:
    return tuple(scene.id for scene in scenes)
