"""What the analyst believes, and when it changed its mind."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query
from pydantic import BaseModel

from fieldnote.common.contracts.beliefs import (
    BeliefChange,
    BeliefKey,
    DescribeBeliefs,
    ListBeliefChanges,
    ListBeliefs,
)
from fieldnote.common.contracts.prices import ChooseSeries
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.bodies import Day, Filter, Moment
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.markets.beliefs import PublicBelief, publish_belief
from fieldnote.gateway.http.paging import AskingPager, Page
from fieldnote.gateway.http.routes.prices import SeriesWithPrices, get_series

router = APIRouter(prefix="/beliefs", tags=["markets"])
_MOST_SERIES = 12


class PublicChange(BaseModel):
    before: PublicBelief
    after: PublicBelief
    reason: str
    source_ids: tuple[UUID, ...]


def _publish(change: BeliefChange) -> PublicChange:
    beliefs = {"before": publish_belief(change.before), "after": publish_belief(change.after)}
    return PublicChange.model_validate(dict(change) | beliefs)


@router.get("")
async def list_beliefs(
    _: Staff,
    pager: AskingPager,
    topic: Filter | None = None,
    as_of: Day = None,
    known_at: Moment | None = None,
    history: bool = False,
) -> Page[PublicBelief]:
    """Those that held on `as_of`. `history` adds those that had ended by then."""
    query = ListBeliefs(topic=topic or None, as_of=as_of, known_at=known_at, history=history)
    return await pager.read(query, publish_belief)


@router.get("/changes")
async def list_belief_changes(
    _: Staff,
    pager: AskingPager,
    topic: Filter | None = None,
    first: Annotated[Day, Query(alias="from")] = None,
    last: Annotated[Day, Query(alias="to")] = None,
) -> Page[PublicChange]:
    """Oldest first. Both days are included."""
    if first and last and first > last:
        raise Refusal(f"from: {first} is after `to`, {last}.")
    query = ListBeliefChanges(topic=topic or None, first=first, last=last)
    return await pager.read(query, _publish)


@router.get("/{belief_id}")
async def get_belief(belief_id: UUID, caller: Staff) -> PublicBelief:
    found = await caller.platform.bus.ask(DescribeBeliefs(ids=(belief_id,)))
    if not found.items:
        raise Refusal(f"There is no belief {belief_id}.", "not_found")
    return publish_belief(found.items[0])


@router.get("/{belief_id}/prices")
async def list_belief_prices(
    belief_id: UUID, caller: Staff, first: Annotated[Day, Query(alias="from")] = None
) -> Page[SeriesWithPrices]:
    """Of its subject and place: the twelve series with the most prices, the fullest first."""
    about = BeliefKey.model_validate(await get_belief(belief_id, caller), from_attributes=True)
    query = ChooseSeries(about=about, first=first, limit=_MOST_SERIES)
    chosen = await caller.platform.bus.ask(query)
    return Page(items=[await get_series(id_, caller, first) for id_ in chosen.ids], next=None)
