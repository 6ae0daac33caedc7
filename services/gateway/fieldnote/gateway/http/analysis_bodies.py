"""What `POST /v1/analyses` takes."""

from typing import Annotated
from uuid import UUID

from pydantic import Field

from fieldnote.common.contracts.comparisons import MOST_RANKED, MOST_SIDES, Order
from fieldnote.common.contracts.evidence import Direction
from fieldnote.gateway.http.bodies import Body, Day, Name

Ids = Annotated[tuple[UUID, ...], Field(min_length=2, max_length=MOST_SIDES)]


class Span(Body):
    """The days from which a scene may come, both included."""

    first: Day = None
    last: Day = None


class Side(Body):
    """What it leaves out, it takes from the comparison."""

    analysis: Name | None = None
    target: Name | None = Field(None, description="Default: vegetation. `detect` needs one.")
    scene_ids: Annotated[tuple[UUID, ...], Field(min_length=1, max_length=1000)] | None = None
    region_id: UUID | None = Field(None, description="Default: where the scenes overlap.")
    threshold: Annotated[float, Field(ge=-1, le=2)] | None = None
    min_index: Annotated[float, Field(ge=-1, le=1)] | None = None
    min_patch_ha: Annotated[float, Field(ge=0)] | None = None
    start: Span | None = Field(None, description="With no `scene_ids`: when a change starts.")
    end: Span | None = Field(None, description="With no `scene_ids`. Default: the latest scene.")
    direction: Direction | None = Field(None, description="The way that is compared or ranked.")
    cover: Name | None = Field(None, description="The class of land cover, likewise.")


class GivenSide(Side):
    evidence_id: UUID | None = Field(None, description="An earlier result, as it was measured.")


class NewRanking(Body):
    order: Order = "most"
    top: Annotated[int, Field(ge=1, le=MOST_RANKED)] | None = None


class NewAnalysis(Side):
    analysis: Name
    by_zone: bool = Field(False, description="Add a table with a row for each compartment.")
    ranking: NewRanking | None = None
    region_ids: Ids | None = Field(None, description="For `compare`: a side for each.")
    evidence_ids: Ids | None = Field(None, description="For `compare`: a side for each.")
    sides: Annotated[tuple[GivenSide, ...], Field(min_length=2, max_length=MOST_SIDES)] | None = (
        None
    )
