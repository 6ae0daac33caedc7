"""What a user wants, as typed values."""

from datetime import date
from typing import Literal
from uuid import UUID

from fieldnote.common.contracts.errands import Errand
from fieldnote.common.contracts.evidence import Direction
from fieldnote.common.contracts.messages import Personal, Value

Unit = Literal["hectares", "acres", "square_kilometres", "square_metres"]
Aspect = Literal["summary", "amount", "percent", "where", "count", "certainty"]
Narrowing = Literal["kind", "ground"]
Origin = Literal["text", "selection", "conversation", "memory", "correction", "default"]


class Period(Value):
    """The days from which a scene may come, both included."""

    first: date
    last: date


class RegionName(Value):
    id: UUID
    name: Personal


class PlotName(Value):
    id: UUID
    name: Personal


class Suggestion(Value):
    """A figure that the user put forward. It is checked against the evidence, and never said."""

    value: float
    unit: Literal[Unit, "percent", "count", "index"]
    bound: Literal["over", "under"] | None = None
    """As in "was it more than 10 ha?"."""


class Ranking(Value):
    order: Literal["most", "least"] = "most"
    top: int | None = None


class Origins(Value):
    """Where the parts of a request came from. None: it has no such part, or no one origin."""

    place: Origin | None = None
    dates: Origin | None = None
    target: Origin | None = None


class Correction(Value):
    """An earlier turn's request, with these parts in place of its own."""

    turn_id: UUID
    region_id: UUID | None = None
    dates: tuple[date, ...] = ()
    """One, or the first and the last."""
    target: str | None = None


class ImageryRequest(Value):
    """A question for imagery, with every reference resolved. The router fills in the scenes."""

    analysis: str
    target: str | None = None
    direction: Direction | None = None
    region: RegionName | None = None
    region_source: Literal["text", "selection", "conversation", "memory"] | None = None
    start: Period | None = None
    """When a change starts. None: an earlier scene of the same season as the end."""
    end: Period | None = None
    """When a change ends, or the time of a state. None: the latest clear scene."""
    scene_ids: tuple[UUID, ...] = ()
    """Use exactly these, whatever the periods: a caller's choice, or an earlier turn's."""
    oldest: bool = False
    """Prefer the oldest clear scene for a state, or as the start of a change."""
    threshold: float | None = None
    min_index: float | None = None
    min_patch_ha: float | None = None
    major_only: bool = False
    """With no `min_patch_ha`, the router derives one from the largest patch."""
    aspect: Aspect = "summary"
    unit: Unit = "hectares"
    cover: str | None = None
    """The one class of land cover that was asked about: `trees` too in a change of vegetation."""
    into: str | None = None
    """The class that it was asked to have turned into."""
    narrowed_by: Narrowing | None = None
    """How the user picked out a part of the result, which Fieldnote cannot: the answer says so."""
    sides: tuple["ImageryRequest", ...] = ()
    """What a `compare` compares: two or more whole requests."""
    by_zone: bool = False
    """Give the figures for each of the region's zones."""
    ranking: Ranking | None = None
    """Of the sides, or of the zones."""
    suggested: Suggestion | None = None
    errand: Errand | None = None
    origins: Origins = Origins()


class Clarification(Value):
    """A question back to the user."""

    about: Literal[
        "no_region",
        "unknown_region",
        "ambiguous_region",
        "memory_down",
        "no_context",
        "target",
        "dates",
        "intent",
        "sides",
    ]
    mention: Personal = ""
    """The user's words that could not be placed."""
    options: tuple[Personal, ...] = ()
    """Each can be sent back as it stands."""
    detail: Personal = ""
    """Said in place of the usual question."""


class Interpretation(Value):
    """How a turn was read, and what it was answered from."""

    assistant: str
    analysis: str | None = None
    target: str | None = None
    direction: Direction | None = None
    region: RegionName | None = None
    dates: tuple[date, ...] = ()
    scene_ids: tuple[UUID, ...] = ()
    plot: PlotName | None = None
    task: str | None = None
    """Of the plots or the markets assistant."""
    language: str | None = None
    topic: Personal | None = None
    """Of the markets assistant."""
    origins: Origins = Origins()
    unit: Unit | None = None
    """In which the answer gives areas. Evidence has them in hectares."""
