"""One search: list overpasses, glance at their cloud masks, and read the bands of the best."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.contracts.finding import CLEAR_ENOUGH, FindScenes
from fieldnote.common.contracts.models import PIXEL_TOLERANCE
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Period
from fieldnote.common.runtime.objects import BucketUnavailable
from fieldnote.imagery.finding import picking
from fieldnote.imagery.finding.area import Area
from fieldnote.imagery.finding.fetching import fetch
from fieldnote.imagery.finding.glances import Glance, Overpass, glance_at, overpasses
from fieldnote.imagery.finding.items import Item
from fieldnote.imagery.finding.joining import join
from fieldnote.imagery.finding.remote import Link
from fieldnote.imagery.finding.search import Catalogue
from fieldnote.imagery.finding.together import together
from fieldnote.imagery.survey import survey

T = TypeVar("T")
R = TypeVar("R")

_AT_ONCE = 4
_GLANCES_A_RING, _MOST_GLANCES, _GLANCES_A_RUN = 20, 60, 3
_MOST_READ = 8
_LEAST_OF_ONE, _LEAST_IN_SERIES = 0.25, 0.5
_SERIES_KM2 = 15_000
"""A series has fewer dates if they would cover more than this in all."""
_MOST_DAYS_AT_ONCE, _KM2_AT_ONCE = 8, 1000
_PATIENCE = 3
"""After this many outages a search reads nothing more."""


@dataclass
class Finder:
    """Its scenes are drafts. A file that cannot be read costs only its own day."""

    command: FindScenes
    area: Area
    catalogue: Catalogue
    link: Link
    listed: list[Item] = field(default_factory=list)
    glances: dict[Overpass, Glance | None] = field(default_factory=dict)
    failures: list[Refusal] = field(default_factory=list)
    shown: float = 0
    """The share of the region that the best day shows, with any fillers."""
    _read: dict[Glance, tuple[Scene, float] | None] = field(default_factory=dict)

    def one(self, period: Period, near: date) -> list[Scene]:
        """The nearest clear day. Failing that, the clearest, and those that fill its gaps."""
        known: list[Overpass] = []
        for ring in picking.rings(period, near):
            known += (fresh := self._overpasses(ring))
            hopeful = picking.by_promise(fresh, near)[:_GLANCES_A_RING]
            for start in range(0, len(hopeful), _AT_ONCE):
                for glance in picking.by_merit(self._glance(hopeful[start:][:_AT_ONCE]), near):
                    if glance.share >= CLEAR_ENOUGH and self._clear(glance) >= CLEAR_ENOUGH:
                        self.shown = self._clear(glance)
                        return self._scenes([glance])
            if self._patchwork(known, near)[1] >= CLEAR_ENOUGH or self._is_hopeless():
                break
        return self._next_best(known, near)

    def series(self, period: Period) -> list[Scene]:
        most = max(1, min(self.command.most, int(_SERIES_KM2 / self.area.box_km2)))
        runs = picking.runs(self._overpasses(picking.years(period)), most)
        held = set(self.command.held)
        lacking = [run for run in runs if not held & {overpass.day for overpass in run}]
        at_once = min(_MOST_DAYS_AT_ONCE, math.ceil(_KM2_AT_ONCE / self.area.box_km2))
        scenes = [scene for scene in together(self._best_of, lacking, at_once) if scene]
        self.shown = 1 if scenes or len(lacking) < len(runs) else self.shown
        return scenes

    def cloudy(self, kept: Sequence[Scene]) -> tuple[date, ...]:
        """The days that were looked at, and found wanting."""
        seen = {glance: glance.share for glance in self.glances.values() if glance}
        seen |= {glance: read[1] for glance, read in self._read.items() if read}
        poor = {glance.day for glance, share in seen.items() if share < CLEAR_ENOUGH}
        return tuple(sorted(poor - {scene.acquired for scene in kept}))

    def suits(self, item: Item) -> bool:
        limit, bands = self.command.coarsest_m, self.command.bands
        if not item.assets.keys() >= set(bands):
            return False
        return (
            not limit or min(item.assets[band].pixel_m for band in bands) <= limit * PIXEL_TOLERANCE
        )

    def _is_hopeless(self) -> bool:
        """Bands and pixel sizes go with a collection, so other years would offer the same."""
        sampled = {item.collection for item in self.listed} >= set(self.catalogue.collections)
        unsuitable = sampled and not any(map(self.suits, self.listed))
        return unsuitable or self._has_given_up() or len(self.glances) >= _MOST_GLANCES

    def _has_given_up(self) -> bool:
        return sum(each.kind in ("unavailable", "too_large") for each in self.failures) >= _PATIENCE

    def _overpasses(self, periods: Sequence[Period]) -> list[Overpass]:
        bounds = self.area.region.bounds
        found = together(lambda period: self.catalogue.items(bounds, period), periods, _AT_ONCE)
        items = [i for each in found for i in each if self.area.within(i.footprint).any()]
        self.listed += items
        return overpasses(filter(self.suits, items), self.area)

    def _best_of(self, run: Sequence[Overpass]) -> Scene | None:
        seen: list[Glance] = []
        for overpass in sorted(run, key=lambda each: -each.promise)[:_GLANCES_A_RUN]:
            seen += self._glance([overpass])
            if seen and seen[-1].share >= CLEAR_ENOUGH:
                break
        best = max(seen, key=lambda glance: glance.share, default=None)
        if best is None or best.share < _LEAST_IN_SERIES:
            self.shown = max(self.shown, best.share if best else 0)
            return None
        return self._attempt(self._draft, best)

    def _next_best(self, known: Sequence[Overpass], near: date) -> list[Scene]:
        """A day whose bands belie its mask gives way to another."""
        chosen, self.shown = self._patchwork(known, near)
        if self.shown < _LEAST_OF_ONE:
            return []
        scenes = self._scenes(chosen)
        return scenes if chosen[0] in self._believed() else self._next_best(known, near)

    def _patchwork(self, known: Sequence[Overpass], near: date) -> tuple[list[Glance], float]:
        ranked = picking.by_merit(self._believed(), near)
        if not ranked:
            return [], 0
        lead = ranked[0]
        if self.command.with_fillers and lead.share:
            self._glance([each for each in known if picking.are_near(each.day, lead.day)])
        return picking.fill(lead, self._believed() if self.command.with_fillers else [])

    def _believed(self) -> list[Glance]:
        """Less those whose bands could not be read, or belied their mask."""
        seen = filter(None, self.glances.values())
        return [g for g in seen if g not in self._read or self._clear(g) >= g.share / 2]

    def _glance(self, wanted: Sequence[Overpass]) -> list[Glance]:
        def look(overpass: Overpass) -> Glance | None:
            return self._attempt(lambda each: glance_at(each, self.area, self.link), overpass)

        new = [overpass for overpass in wanted if overpass not in self.glances]
        self.glances.update(zip(new, together(look, new, _AT_ONCE), strict=True))
        return [glance for overpass in wanted if (glance := self.glances[overpass])]

    def _clear(self, glance: Glance) -> float:
        """By the tests of a measurement, which catch haze that a mask lets through."""
        if glance not in self._read and len(self._read) < _MOST_READ:
            self._read[glance] = self._attempt(self._surveyed, glance)
        read = self._read.get(glance)
        return read[1] if read else 0

    def _surveyed(self, glance: Glance) -> tuple[Scene, float]:
        scene = self._draft(glance)
        sight = survey(scene, self.area.region, self.command.bands, False, self.link.store)
        return scene, sight.clear

    def _scenes(self, glances: Sequence[Glance]) -> list[Scene]:
        return [read[0] for each in glances if self._clear(each) and (read := self._read[each])]

    def _draft(self, glance: Glance) -> Scene:
        tiles = [fetch(item, self.command.bands, self.area, self.link) for item in glance.items]
        if len(tiles) == 1:
            return tiles[0]
        return join(tiles, self.area, self.link.store, self.link.scratch)

    def _attempt(self, work: Callable[[T], R], subject: T) -> R | None:
        try:
            return None if self._has_given_up() else work(subject)
        except BucketUnavailable:
            raise
        except Refusal as refusal:
            self.failures.append(refusal)
            return None
