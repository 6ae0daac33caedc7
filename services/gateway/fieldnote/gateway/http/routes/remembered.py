"""What is remembered about a user. Nobody else may see it or delete it, not even an admin."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.banks import BanksLevel, CheckBanks, RebuildBanks
from fieldnote.common.contracts.memory import ForgetContext, ListRemembered, Remembered
from fieldnote.common.vocabulary.remembering import item_text
from fieldnote.gateway.http.caller import Admin, Caller
from fieldnote.gateway.http.paging import Limit, Page

router = APIRouter(prefix="/memory", tags=["memory"])


class PublicRemembered(Remembered):
    text: str


@router.get("")
async def list_remembered(
    caller: Caller,
    cursor: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Limit = 100,
    language: Language = "en",
) -> Page[PublicRemembered]:
    """Preferences, then places, then tasks, the latest first."""
    query = ListRemembered(user_id=caller.user.id, skip=cursor, limit=limit)
    found = await caller.platform.bus.ask(query)
    items = [PublicRemembered(**dict(item), text=item_text(item, language)) for item in found.items]
    return Page(items=items, next=str(cursor + limit) if cursor + limit < found.total else None)


@router.delete("", status_code=204)
async def forget_everything(caller: Caller) -> None:
    """Past turns, watches, the record of plots and the event log stay."""
    await caller.send(ForgetContext(user_id=caller.user.id, everything=True))


@router.delete("/{item_id}", status_code=204)
async def forget_item(item_id: UUID, caller: Caller) -> None:
    """A place goes with every task there."""
    await caller.send(ForgetContext(user_id=caller.user.id, item_ids=(item_id,)))


@router.post("/rebuild", status_code=202)
async def rebuild_banks(caller: Admin) -> BanksLevel:
    """Empty Hindsight's banks, and fill them again from Postgres. What was forgotten stays so."""
    await caller.send(RebuildBanks())
    return await caller.platform.bus.ask(CheckBanks())


@router.get("/rebuild")
async def check_banks(caller: Admin) -> BanksLevel:
    """It has finished when it is not `emptying`, and all `notes` are `retained`."""
    return await caller.platform.bus.ask(CheckBanks())
