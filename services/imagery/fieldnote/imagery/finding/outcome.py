"""Running a search, and saying what it could not supply."""

from dataclasses import dataclass
from datetime import date

from fieldnote.common.contracts.catalogue import Region, Scene
from fieldnote.common.contracts.finding import (
    CLEAR_ENOUGH,
    FIRST_IMAGERY,
    OFFLINE,
    FindScenes,
    Shortfall,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Period
from fieldnote.common.runtime.objects import BucketUnavailable, ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.imagery.finding.area import Area
from fieldnote.imagery.finding.drafts import keep
from fieldnote.imagery.finding.finder import Finder
from fieldnote.imagery.finding.remote import Link
from fieldnote.imagery.finding.search import Catalogue
from fieldnote.imagery.finding.web import Web
from fieldnote.imagery.wording import named_bands

MOST_KM2 = 3000


@dataclass(frozen=True)
class Outcome:
    scenes: tuple[Scene, ...] = ()
    cloudy: tuple[date, ...] = ()
    shortfall: Shortfall | None = None


def find(command: FindScenes, region: Region, settings: Settings, store: ObjectStore) -> Outcome:
    if not settings.may_call(settings.stac_url):
        return Outcome(shortfall=OFFLINE)
    area = Area.of(region, store)
    if area.box_km2 > MOST_KM2:
        detail = (
            f"The box round {region.name} covers {area.box_km2:,.0f} km², and imagery is fetched "
            f"for at most {MOST_KM2:,} km². Ask about a part of it."
        )
        return Outcome(shortfall=Shortfall(kind="too_large", detail=detail))
    asked = command.period
    period = Period(first=max(asked.first, FIRST_IMAGERY), last=min(asked.last, settings.today()))
    with Web(settings) as web, store.scratch() as scratch:
        finder = Finder(command, area, Catalogue(settings, web), Link(web, store, scratch))
        try:
            drafts = _run(finder, period)
        except BucketUnavailable:
            raise
        except Refusal as refusal:
            detail = f"The imagery catalogue could not be searched: {refusal.detail}."
            return Outcome(shortfall=Shortfall(kind="failed", detail=detail))
        scenes = tuple(keep(draft, store) for draft in sorted(drafts, key=lambda s: s.acquired))
    return Outcome(scenes, finder.cloudy(scenes), _shortfall(finder))


def _run(finder: Finder, period: Period) -> list[Scene]:
    if period.first > period.last:
        return []
    if finder.command.most > 1:
        return finder.series(period)
    return finder.one(
        period, min(max(finder.command.near or period.last, period.first), period.last)
    )


def _shortfall(finder: Finder) -> Shortfall | None:
    command = finder.command
    subject = f"{finder.area.region.name} {_when(command.period)}"
    if finder.failures:
        cause = finder.failures[0].detail.removesuffix(".")
        detail = f"Some of the catalogue's imagery of {subject} could not be read: {cause}."
        return Shortfall(kind="failed", detail=detail)
    if not finder.listed:
        return Shortfall(kind="none", detail=f"The catalogue has no imagery of {subject}.")
    if not any(map(finder.suits, finder.listed)):
        fine = f" at {command.coarsest_m:g} m or finer" if command.coarsest_m else ""
        detail = (
            f"The catalogue's imagery of {subject} does not offer the "
            f"{named_bands(command.bands)}{fine} as GeoTIFFs on the web."
        )
        return Shortfall(kind="unsuitable", detail=detail)
    if finder.shown >= CLEAR_ENOUGH:
        return None
    detail = (
        f"Cloud or gaps hide {subject} in the catalogue: the best of the dates that I looked at "
        f"shows {finder.shown:.0%} of it."
    )
    return Shortfall(kind="cloud", detail=detail)


def _when(period: Period) -> str:
    if period.first == period.last:
        return f"on {period.first}"
    if period.first <= FIRST_IMAGERY:
        return f"up to {period.last}"
    return f"from {period.first} to {period.last}"
