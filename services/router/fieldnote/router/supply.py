"""The scenes in hand for a request, and asking the catalogue for those that it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.finding import CLEAR_ENOUGH, OFFLINE, FindScenes, Shortfall
from fieldnote.common.contracts.requests import ImageryRequest, Period
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.router import catalogue
from fieldnote.router.blending import WHOLE
from fieldnote.router.candidates import Candidate, falls_in
from fieldnote.router.needs import Needs
from fieldnote.router.timing import Aim

_CLEAR_ENOUGH_UPLOAD = 0.75
_FINAL = ("offline", "failed", "too_large", "unsuitable")


def is_enough(candidate: Candidate) -> bool:
    """A user's own scene is given more credit than a window that was fetched for another place."""
    sight = candidate.sight
    if candidate.scene.origin == "upload":
        return sight.clear >= _CLEAR_ENOUGH_UPLOAD
    return sight.clear >= CLEAR_ENOUGH and sight.covered >= WHOLE


@dataclass
class Supply:
    request: ImageryRequest
    needs: Needs
    region: Region
    platform: Platform
    candidates: list[Candidate]
    notes: list[str] = field(default_factory=list)
    _closed: bool = False
    """No further search would fare better."""

    def clear_in(self, period: Period) -> list[Candidate]:
        return [c for c in self.candidates if falls_in(c.scene, period) and is_enough(c)]

    async def day_among(self, aims: Sequence[Aim], *, needed: bool = True) -> date | None:
        """Of the first aim that has a clear scene, stored or found. Else of the clearest of all."""
        shortfall = None
        for period, near in aims:
            if clear := self.clear_in(period):
                return min((c.day for c in clear), key=lambda day: abs(day - near))
            found, shortfall = await self.find(period, near=near, with_fillers=True)
            if found and not shortfall:
                return _clearest(found)
        if needed:
            self.note(shortfall)
        timely = [c for c in self.candidates if any(falls_in(c.scene, a.period) for a in aims)]
        return _clearest(timely)

    async def find(self, period: Period, **wishes: Any) -> tuple[list[Candidate], Shortfall | None]:
        """`wishes` are further fields of `FindScenes`."""
        settings = self.platform.settings
        if self._closed or not settings.may_call(settings.stac_url):
            self.note(None if self._closed else OFFLINE)
            return [], None
        if isinstance(self.platform, Context):
            self.platform.report("finding imagery")
        bands, coarsest_m = self.needs.of_catalogue()
        found = await self.platform.bus.send(
            FindScenes(
                region_id=self.region.id,
                period=period,
                bands=bands,
                coarsest_m=coarsest_m,
                **wishes,
            )
        )
        if found.shortfall and found.shortfall.kind in _FINAL:
            self._closed = not found.scene_ids
            self.note(found.shortfall)
        scenes = await catalogue.named_scenes(found.scene_ids, self.platform)
        new = await catalogue.survey(scenes, self.request, self.needs, self.platform)
        self.candidates = [*new, *(c for c in self.candidates if c.scene.id not in found.scene_ids)]
        return new, found.shortfall

    def note(self, shortfall: Shortfall | None) -> None:
        if shortfall and shortfall.detail not in self.notes:
            self.notes.append(shortfall.detail)


def _clearest(candidates: Sequence[Candidate]) -> date | None:
    best = max(candidates, key=lambda candidate: candidate.sight.clear, default=None)
    return best.day if best and best.sight.clear else None
