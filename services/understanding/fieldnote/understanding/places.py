"""Which place a turn means: a name, then a new selection, then the focus, then memory.

Whatever leaves two places possible, or names one that is not there, becomes a question.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.focus import Focus, Wish
from fieldnote.common.contracts.memory import Recollection, Task
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.common.vocabulary.classes import singular
from fieldnote.understanding import vocabulary
from fieldnote.understanding.gazetteer import Gazetteer
from fieldnote.understanding.mentions import Reference
from fieldnote.understanding.reading import Reading

Source = Literal["text", "selection", "conversation", "memory"]

_GREEN = {"forest", "vegetation"}
"""People recall either as the other."""


@dataclass(frozen=True)
class Place:
    region: RegionName | None
    """None: no region is installed, so it is wherever the scenes overlap."""
    source: Source | None = None
    task: Task | ImageryRequest | None = None
    """The earlier work by which it was found."""


@dataclass(frozen=True)
class Doubt:
    about: Literal["no_region", "unknown_region", "ambiguous_region", "memory_down"]
    candidates: Sequence[RegionName] = ()
    mention: str = ""


@dataclass(frozen=True)
class Surroundings:
    """The places that a turn could mean without naming them."""

    gazetteer: Gazetteer
    focus: Focus
    selection: UUID | None = None
    recollection: Recollection | None = None
    days_of: Mapping[Task, tuple[date, ...]] = field(default_factory=dict)
    """The dates from which each recollected task was last answered."""
    usual: RegionName | None = None
    """The place that the user wants assumed."""

    @property
    def selected(self) -> RegionName | None:
        return self.gazetteer.regions.get(self.selection) if self.selection else None

    @property
    def newly_selected(self) -> bool:
        return self.selection not in (None, self.focus.selection)

    @property
    def current(self) -> RegionName | None:
        return self.focus.visits[-1].request.region if self.focus.visits else None

    @property
    def visited(self) -> list[RegionName]:
        """Latest first."""
        regions = (visit.request.region for visit in reversed(self.focus.visits))
        return list(dict.fromkeys(region for region in regions if region))


def resolve_place(reading: Reading, around: Surroundings) -> Place | Doubt:
    place = _whole_place(reading, around)
    if reading.part and isinstance(place, Place):
        # Only a whole region can be measured, and that is not what was asked for.
        return Doubt("unknown_region", [place.region] if place.region else [], reading.part)
    if reading.part and place == Doubt("no_region"):
        return Doubt("unknown_region", mention=reading.part)
    return place


def _whole_place(reading: Reading, around: Surroundings) -> Place | Doubt:
    if siblings := _numbered_like(reading.unknown, around):
        return _only(siblings, "text")
    if reading.unknown:
        return Doubt("unknown_region", around.gazetteer.similar(reading.unknown), reading.unknown)
    if reading.names:
        return _named(reading, around)
    pointed = _pointed_at(reading, around)
    if around.newly_selected:
        place = _selected(pointed, around)
    else:
        place = pointed or _in_focus(reading, around)
    if isinstance(place, Place) and place.region:
        if place.region.id not in around.gazetteer.regions:
            return Doubt("unknown_region", mention=place.region.name)
        if place.region in reading.ruled_out:
            return Doubt("no_region")
    return place


def _numbered_like(number: str, around: Surroundings) -> list[RegionName]:
    """After Stand 2, "and in 3?" is Stand 3 of the same file."""
    current, gazetteer = around.current, around.gazetteer
    whole = gazetteer.parent(current) if current and number.isdecimal() else None
    if not (current and whole):
        return []
    kind, _, label = current.name.rpartition(" ")
    return gazetteer.compartments(whole, f"{kind} {number}") if label.isdecimal() else []


def to_recall(reading: Reading, focus: Focus) -> Wish | None:
    """The earlier work to ask memory about, if the turn refers to any outside this conversation."""
    if reading.names or reading.unknown:
        # "Last time's analysis, for West Hill" has its place, and lacks its task or dates.
        return reading.description if reading.long_ago else None
    if reading.description is None:
        looks_back = reading.reference and reading.reference.kind in ("previous", "back", "before")
        return Wish() if looks_back and not focus.visits else None
    fits_here = not reading.long_ago and _fitting_visits(reading.description, focus)
    return None if fits_here else reading.description


def _named(reading: Reading, around: Surroundings) -> Place | Doubt:
    regions = [region for namesakes in reading.names for region in namesakes]
    if len(reading.names) == 1 and len(regions) > 1:
        # Of namesakes, the one at hand is meant.
        at_hand = around.selected if around.newly_selected else around.current
        regions = [region for region in regions if region == at_hand] or regions
    place = _only(regions, "text")
    if isinstance(place, Place) and (description := to_recall(reading, around.focus)):
        tasks = _remembered_tasks(description, around.recollection)
        if len({(task.analysis, task.target, task.direction) for task in tasks}) == 1:
            return replace(place, task=tasks[0])
    return place


def _only(regions: Sequence[RegionName], source: Source) -> Place | Doubt:
    if len(regions) == 1:
        return Place(regions[0], source)
    return Doubt("ambiguous_region" if regions else "no_region", regions)


def _selected(pointed: Place | Doubt | None, around: Surroundings) -> Place | Doubt:
    """A new selection wins, unless the words point firmly somewhere else."""
    if around.selected is None:
        return Doubt("no_region")
    if isinstance(pointed, Place) and pointed.region not in (None, around.selected):
        return Doubt("ambiguous_region", [r for r in (around.selected, pointed.region) if r])
    return Place(around.selected, "selection")


def _pointed_at(reading: Reading, around: Surroundings) -> Place | Doubt | None:
    """Where the words point, if that may be away from the focus."""
    if description := to_recall(reading, around.focus):
        return _remembered(description, around.recollection)
    if reading.description:
        return _place_of(_fitting_visits(reading.description, around.focus), "conversation")
    if reading.reference and (place := _follow(reading.reference, reading.wish, around)):
        return place
    if reading.seen and reading.wish.target and not around.newly_selected:
        shown = _fitting_visits(Wish(target=reading.wish.target), around.focus)
        if shown and around.current not in [request.region for request in shown]:
            return _place_of(shown, "conversation")
    if around.current in reading.ruled_out and not around.newly_selected:
        return _only([r for r in around.visited if r not in reading.ruled_out], "conversation")
    return None


def _follow(reference: Reference, wish: Wish, around: Surroundings) -> Place | Doubt | None:
    others = [region for region in around.visited if region != around.current]
    match reference:
        case Reference(kind="selected") if around.selected:
            return Place(around.selected, "selection")
        case Reference(kind="nth", position=position):
            return _only(around.focus.places[position - 1 : position], "conversation")
        case Reference(kind="new"):
            return Doubt("no_region")
        case Reference(kind="other", feature=""):
            return _only(others, "conversation")
        case Reference(kind="other", feature=feature):
            alike = [r for r in around.gazetteer.containing([feature]) if r != around.current]
            return _only([r for r in others if r in alike] or alike, "conversation")
        case Reference(kind="back" | "previous" as kind):
            # "Back to the vegetation loss" returns to a task that was left, wherever it was.
            left = _fitting_visits(wish, around.focus)[:1] if kind == "back" and wish.target else []
            if left and left[0] != around.focus.visits[-1].request:
                return _place_of(left, "conversation")
            return _only(others[:1] or around.visited, "conversation")
        case Reference(kind="feature", feature=feature) if not around.newly_selected:
            return _by_feature(feature, wish, around)
    return None


def _by_feature(feature: str, wish: Wish, around: Surroundings) -> Place | Doubt | None:
    """A phrase such as "the lake" means a region with Lake in its name."""
    alike = around.gazetteer.containing([feature])
    if around.current in alike:
        return None
    # A field or a pond may well lie within the current region.
    within = vocabulary.tags_of(singular(feature)).keys() & {"area", "target"}
    if not alike:
        return None if within else Doubt("unknown_region", mention=f"the {feature}")
    if visited := [region for region in around.visited if region in alike]:
        place = _only(visited, "conversation")
        # "The drop at the farm" is that of the work done there.
        done = [r for r in _fitting_visits(wish, around.focus) if [r.region] == visited]
        return _place_of(done, "conversation") if done and wish.direction else place
    # "And the ridge?" moves on, but "any loss on the ridge?" may be about this region's own.
    own = wish.target and wish.target == vocabulary.tags_of(feature).get("target")
    asks = wish.target or wish.direction or wish.aspect or (within and wish.analysis)
    if around.current and asks and not own:
        return Doubt("ambiguous_region", [*alike, around.current])
    return _only(alike, "text")


def _remembered(description: Wish, recollection: Recollection | None) -> Place | Doubt:
    if not (recollection and recollection.available):
        return Doubt("memory_down")
    return _place_of(_remembered_tasks(description, recollection), "memory")


def _remembered_tasks(description: Wish, recollection: Recollection | None) -> list[Task]:
    """Latest first."""
    notes = recollection.notes if recollection else ()
    latest = sorted(notes, key=lambda note: note.noted_at, reverse=True)
    return [note.task for note in latest if note.task and _fits(description, note.task)]


def _place_of(tasks: Sequence[Task | ImageryRequest], source: Source) -> Place | Doubt:
    place = _only(list(dict.fromkeys(task.region for task in tasks if task.region)), source)
    return replace(place, task=tasks[0]) if isinstance(place, Place) else place


def _fitting_visits(description: Wish, focus: Focus) -> list[ImageryRequest]:
    requests = (visit.request for visit in reversed(focus.visits))
    return [request for request in requests if request.region and _fits(description, request)]


def _fits(description: Wish, task: Task | ImageryRequest) -> bool:
    """A change that was asked for in no direction showed both."""
    return (
        description.analysis in (None, task.analysis)
        and (
            description.target in (None, task.target) or {description.target, task.target} == _GREEN
        )
        and (task.direction is None or description.direction in (None, "both", task.direction))
    )


def _in_focus(reading: Reading, around: Surroundings) -> Place | Doubt:
    pointer = reading.reference.kind if reading.reference else None
    if (mentioned := around.focus.mentioned) and mentioned != around.current:
        if not around.current:
            return Place(mentioned, "conversation")
        if pointer or reading.wish.target:
            return Doubt("ambiguous_region", [mentioned, around.current])
    if around.current:
        if pointer == "here" and around.selected not in (None, around.current):
            return Doubt("ambiguous_region", [r for r in (around.selected, around.current) if r])
        return Place(around.current, "conversation")
    if around.selected:
        return Place(around.selected, "selection")
    if around.usual and pointer not in ("here", "selected"):
        return Place(around.usual, "memory")
    regions = around.gazetteer.wholes
    if len(regions) > 1 or (regions and pointer in ("here", "selected")):
        return Doubt("no_region")
    return Place(next(iter(regions), None))
