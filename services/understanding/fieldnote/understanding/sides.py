"""Makes the sides of a comparison from a wish and the results that came before."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from fieldnote.common.contracts.focus import Visit, Wish
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.understanding.places import Doubt, Place, Surroundings
from fieldnote.understanding.questions import overlay
from fieldnote.understanding.rankings import ranking_of
from fieldnote.understanding.reading import Reading
from fieldnote.understanding.requests import Completion, History, complete
from fieldnote.understanding.tasks import identity, is_of
from fieldnote.understanding.wishes import SNAPSHOTS

_OF_EACH_SIDE = (
    "analysis", "target", "direction", "cover", "into", "timings", "size", "min_patch_ha",
    "threshold", "confidence",
)  # fmt: skip
_ELSEWHERE = ("other", "nth", "feature", "back", "selected", "new")


def last_compared(around: Surroundings) -> tuple[ImageryRequest, ...]:
    """The sides of the last request, if it was a comparison."""
    return around.focus.visits[-1].request.sides if around.focus.visits else ()


def places_at_hand(around: Surroundings) -> list[RegionName]:
    regions = [side.region for side in last_compared(around)] or [around.current]
    return list(dict.fromkeys(filter(None, regions)))


def winner_of(
    said: Wish, standings: Sequence[tuple[str, float]], around: Surroundings
) -> Place | Doubt:
    """After a ranking of losses, "the greener one" is in doubt, and so is any tie."""
    doubt = (
        Doubt("ambiguous_region", around.visited) if len(around.visited) > 1 else Doubt("no_region")
    )
    if not standings:
        return doubt
    last = around.focus.visits[-1].request
    measured = last.sides[0] if last.sides else last
    of_level = said.target and not said.direction
    ranking = ranking_of(said, measured)
    if not (ranking and (said.target or said.direction or said.merit) and is_of(measured, said)):
        return doubt
    if of_level and measured.analysis not in SNAPSHOTS:
        return doubt
    end = (max if ranking.order == "most" else min)(figure for _, figure in standings)
    names = [name for name, figure in standings if figure == end]
    regions = [region for region in places_at_hand(around) if region.name in names]
    if last.by_zone and last.region:
        regions = [r for name in names for r in around.gazetteer.compartments(last.region, name)]
    if len(regions) == len(names) == 1:
        return Place(regions[0], "conversation")
    return Doubt("ambiguous_region", regions) if regions else doubt


def as_meant(wish: Wish, reading: Reading, around: Surroundings) -> Wish:
    """Settle what is compared, where only the conversation can tell."""
    pointer = reading.reference.kind if reading.reference else None
    moves = bool(wish.region or reading.places or around.newly_selected or pointer in _ELSEWHERE)
    kind, several = wish.compares, len(places_at_hand(around)) > 1
    if kind == "choice":
        return _chosen_among(wish, around)
    kept = [region for region in places_at_hand(around) if region not in reading.ruled_out]
    fresh = reading.names and reading.names[0][0] not in kept
    if kind is None and several and fresh and 0 < len(kept) < len(places_at_hand(around)):
        # One side is swapped for another.
        return wish.model_copy(update={"compares": "places", "beside": tuple(kept)})
    if kind == "more_places":
        kind = "places" if several else None
    elif kind == "results" and not wish.sides:
        kind = "places" if moves else "again" if last_compared(around) else kind
    elif kind is None and not (moves or wish.zones == "asked") and _goes_on(wish, pointer, around):
        kind = "again"
    elif (
        kind is None and reading.names and wish == Wish() and last_compared(around) and not several
    ):
        kind = "again"  # Two periods or tasks of one place move to another together.
    return wish.model_copy(update={"compares": kind})


def _chosen_among(wish: Wish, around: Surroundings) -> Wish:
    """The zones, the sides or the results at hand. Of one result, it asks where."""
    visits = around.focus.visits
    zoned = around.current and around.gazetteer.has_zones(around.current)
    if visits and (visits[-1].request.by_zone or wish.zones == "asked" or (wish.zones and zoned)):
        return wish.model_copy(update={"compares": None, "zones": "asked"})
    if wish.zones == "asked" or (visits and not _has_rivals(wish, around)):
        return wish.model_copy(update={"compares": None, "zones": wish.zones or "if_any"})
    kind = "again" if last_compared(around) else "results" if visits else "every_place"
    return wish.model_copy(update={"compares": kind, "zones": None})


def _has_rivals(wish: Wish, around: Surroundings) -> bool:
    """Whether the conversation has several places, or several results of a kind, to choose from."""
    last = [visit.request for visit in around.focus.visits[-2:]]
    if last_compared(around) or len({request.region for request in last}) > 1:
        return True
    alike = len(last) > 1 and last[0].analysis == last[1].analysis
    return (alike and not wish.zones) or (len(around.visited) > 1 and bool(wish.target))


def _goes_on(wish: Wish, pointer: str | None, around: Surroundings) -> bool:
    """A follow-up stays with a comparison, unless it sets what told the sides apart."""
    sides = last_compared(around)
    if not sides or pointer == "previous":
        return False
    if len(places_at_hand(around)) > 1:
        return not (pointer and wish.target)  # "There" could be any of them.
    if len({(side.target, side.direction) for side in sides}) > 1:
        return not (wish.target or wish.direction or wish.analysis)
    return not (wish.dated or wish.stands_alone)


@dataclass(frozen=True)
class Side:
    visit: Visit
    """An earlier one, or else a new one under the comparison's inquiry."""
    request: ImageryRequest


@dataclass(frozen=True)
class Sides:
    wish: Wish
    history: History
    around: Surroundings
    inquiry_id: UUID

    def settle(self) -> list[Side]:
        """Fewer than two if there is nothing to compare with."""
        wish = self.wish
        if wish.sides:
            sides = self._stated()
        elif wish.compares == "places":
            sides = self._in_each(self._places())
        elif wish.compares == "every_place":
            sides = self._in_each(self.around.gazetteer.wholes)
        elif wish.compares == "again":
            sides = self._varied([self._visit(side) for side in last_compared(self.around)])
        else:
            sides = self._latest()
        return _distinct(sides)

    @property
    def _shared(self) -> Wish:
        return Wish(**{name: getattr(self.wish, name) for name in _OF_EACH_SIDE})

    def _places(self) -> list[RegionName]:
        named = [*self.wish.beside, *filter(None, [self.wish.region])]
        around = self.around
        selected = [around.selected] if around.newly_selected and around.selected else []
        for others in ([], selected, places_at_hand(around), around.visited[:2]):
            if len(places := list(dict.fromkeys([*others, *named]))) > 1:
                return places
        return named

    def _in_each(self, regions: Sequence[RegionName]) -> list[Side]:
        """One task in every place, or else their figures would not compare."""
        current = self.around.current
        first = current if current in regions else next(iter(regions), None)
        task = self._complete(self._shared, first, self.history.visits)
        if task is None:
            return []
        return [self._side(task.stated.model_copy(update={"region": r})) for r in regions]

    def _latest(self) -> list[Side]:
        """The last two results, or else the last two places, if the task leaves those alike."""
        visits, shared = self.history.visits, self._shared
        fitting = [visit for visit in visits if is_of(visit.request, shared)]
        chosen = fitting if len(fitting) > 1 else visits
        ranks = self.wish.ranking and len({visit.request.region for visit in chosen[-2:]}) > 1
        if ranks and len(self.around.visited) > 2:
            return self._in_each(self.around.visited[::-1])
        sides = _distinct(self._varied(chosen[-2:]))
        return sides if len(sides) > 1 else self._in_each(self.around.visited[1::-1])

    def _varied(self, visits: Sequence[Visit]) -> list[Side]:
        varied = (
            self._complete(self._shared, self.wish.region or v.request.region, [v]) for v in visits
        )
        return [self._side(each.stated, each.request) for each in varied if each]

    def _stated(self) -> list[Side]:
        """Each side follows the one before, and so shares what it leaves unsaid."""
        visits = list(self.history.visits)
        sides: dict[int, Side] = {}
        said = sorted(enumerate(self.wish.sides), key=lambda pair: pair[1] == Wish())
        for i, own in said:
            wish = overlay(self._shared, own)
            if own == Wish():
                taken = [identity(side.request) for side in sides.values()]
                recent = [v for v in self.history.visits if identity(v.request) not in taken]
                sides |= dict(zip([i], self._varied(recent[-1:]), strict=False))
            elif made := self._complete(wish, self._place_of(own), visits):
                sides[i] = self._side(made.stated, made.request)
                visits.append(sides[i].visit)
        return [side for _, side in sorted(sides.items())]

    def _place_of(self, side: Wish) -> RegionName | None:
        """ "The vegetation loss" may be an earlier result of another place. Overlap needs one."""
        region = self.wish.region
        if self.wish.compares == "overlap" or self.wish.region_source != "conversation":
            return region
        places = [v.request.region for v in self.history.visits if is_of(v.request, side)]
        return places[-1] if side.target and places and region not in places else region

    def _complete(
        self, wish: Wish, region: RegionName | None, visits: Sequence[Visit]
    ) -> Completion | None:
        placed = wish.model_copy(update={"region": region})
        history = replace(self.history, visits=visits)
        return complete(placed, history) or complete(greenery(placed), history)

    def _visit(self, request: ImageryRequest) -> Visit:
        alike = (v for v in self.history.visits if identity(v.request) == identity(request))
        return Visit(
            inquiry_id=next((v.inquiry_id for v in alike), self.inquiry_id), request=request
        )

    def _side(self, stated: ImageryRequest, request: ImageryRequest | None = None) -> Side:
        """An earlier result keeps its scenes, and so its evidence."""
        visit = self._visit(stated)
        shown = self.history.answered.get(visit.inquiry_id)
        pins = {"scene_ids": shown.scene_ids} if shown else {}
        return Side(visit, (request or stated).model_copy(update=pins))


def greenery(wish: Wish) -> Wish:
    """Places and zones are compared by their vegetation, if nothing says otherwise."""
    return wish.model_copy(update={"target": "vegetation"})


def _distinct(sides: Sequence[Side]) -> list[Side]:
    return list({identity(side.visit.request): side for side in sides}.values())


def comparison_of(sides: Sequence[ImageryRequest]) -> ImageryRequest:
    """It has the target, direction and region that all of its sides have."""
    found = {name: {getattr(s, name) for s in sides} for name in ("target", "direction", "region")}
    shared = {name: each.pop() for name, each in found.items() if len(each) == 1}
    return ImageryRequest(analysis="compare", sides=tuple(sides), **shared)
