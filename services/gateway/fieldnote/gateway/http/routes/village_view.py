"""What is failing against which pest, where, and since when."""

from uuid import UUID

from fastapi import APIRouter

from fieldnote.common.contracts.failures import GroupFailure, ListFailures
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.gateway.http.bodies import Filter
from fieldnote.gateway.http.caller import Staff
from fieldnote.gateway.http.farming import catalogue, viewer
from fieldnote.gateway.http.paging import AskingPager, Page

router = APIRouter(tags=["villages"])


@router.get("/failures")
async def list_failures(
    caller: Staff,
    pager: AskingPager,
    village_id: UUID | None = None,
    pest: Filter | None = None,
    product: Filter | None = None,
) -> Page[GroupFailure]:
    """In the caller's villages over the last 365 days, the most owners first.

    `pest` and `product` are as people say them. A product stands for its groups.
    """
    known = catalogue(caller)
    pests = known.pests.identify(pest) if pest else ()
    actives = known.products.identify(product).actives if product else ()
    for field, said, meant in (("pest", pest, pests), ("product", product, actives)):
        if said and not meant:
            raise Refusal(f"{field}: the catalogue does not know “{said}”.")
    query = ListFailures(viewer=viewer(caller), village_id=village_id, pests=pests, actives=actives)
    return await pager.read(query, GroupFailure.model_validate)


@router.get("/villages/{village_id}/failures")
async def list_village_failures(
    village_id: UUID, caller: Staff, pager: AskingPager
) -> Page[GroupFailure]:
    return await list_failures(caller, pager, village_id)
