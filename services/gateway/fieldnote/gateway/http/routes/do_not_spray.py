"""What a phone keeps, so that it can still say "do not spray" with no network."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import get_args
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.blocks import BlockList, ListBlocks, PestBlock
from fieldnote.common.contracts.guard import Rule
from fieldnote.common.contracts.plots import Cause
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.phrases.speaker import Speaker
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import catalogue, find_plot
from fieldnote.gateway.http.phone.wording import Compressed

router = APIRouter(tags=["guard"], route_class=Compressed)


class ListedProduct(BaseModel):
    label: str = Field(description="In the language asked for.")
    spellings: list[str]


class Blocked(BaseModel):
    rule: Rule
    actives: tuple[str, ...]
    brands: list[str] = Field(description="Each holds one of the actives.")


class BlockedForPest(Blocked):
    group: str = Field(description="Empty where an active counts alone.")
    pest: str = Field(description="In the language asked for.")
    targets: list[str] = Field(description="Every spelling of the pests for which it is blocked.")
    if_failed: UUID | None = Field(description="It holds only once this spray is said to fail.")


class DoNotSprayList(BaseModel):
    """A check would block all of it today. It would block more, so nothing else is allowed."""

    plot_id: UUID
    day: date
    by_pest: list[BlockedForPest]
    any_pest: list[Blocked] = Field(description="Banned, restricted on this crop, or harming it.")
    products: dict[str, ListedProduct] = Field(description="The actives and brands named above.")
    causes: tuple[Cause, ...] = Field(description="A failure put down to one does not count.")


def publish_blocks(plot_id: UUID, found: BlockList, speaker: Speaker) -> DoNotSprayList:
    known, rule_of = speaker.catalogue, attrgetter("rule")
    by_pest = [_for_pest(block, speaker) for block in found.by_pest]
    any_pest = []
    for rule, reasons in groupby(sorted(found.barred, key=rule_of), rule_of):
        actives = tuple(sorted(reason.active for reason in reasons))
        any_pest.append(Blocked(rule=rule, actives=actives, brands=_brands(known, actives)))
    names = {name for block in (*by_pest, *any_pest) for name in (*block.actives, *block.brands)}
    return DoNotSprayList(
        plot_id=plot_id,
        day=found.day,
        by_pest=by_pest,
        any_pest=any_pest,
        products={name: _listed(name, speaker) for name in sorted(names)},
        causes=get_args(Cause),
    )


def _for_pest(block: PestBlock, speaker: Speaker) -> BlockedForPest:
    reason, pests = block.reason, speaker.catalogue.pests.all
    names = (pests[target].names if target in pests else (target,) for target in block.targets)
    # What was sprayed comes first, as the farmer knows the group by it.
    actives = sorted(block.actives, key=lambda name: name not in reason.earlier_actives)
    return BlockedForPest(
        rule=reason.rule,
        actives=tuple(actives),
        brands=_brands(speaker.catalogue, actives),
        group=reason.group,
        pest=speaker.pest(reason.pest) or block.targets[0],
        targets=_spellings(name for each in names for name in each),
        if_failed=block.if_failed,
    )


def _brands(known: Catalogue, actives: Iterable[str]) -> list[str]:
    brands = known.products.brands.values()
    holding = (brand.name for active in actives for brand in brands if active in brand.actives)
    return list(dict.fromkeys(holding))


def _listed(name: str, speaker: Speaker) -> ListedProduct:
    products = speaker.catalogue.products
    row = products.actives.get(name) or products.brands[name]
    spellings = _spellings((name, row.hi, row.te, *row.aliases))
    return ListedProduct(label=speaker.active(name), spellings=spellings)


def _spellings(names: Iterable[str]) -> list[str]:
    """The catalogue marks with "~" a name that is also an everyday word."""
    return list(dict.fromkeys(name.removeprefix("~") for name in names if name))


@router.get("/plots/{plot_id}/do-not-spray")
async def list_do_not_spray(
    plot_id: UUID, caller: Caller, language: Language = "en"
) -> DoNotSprayList:
    """It records no verdict and no saving."""
    await find_plot(plot_id, caller)
    found = await caller.platform.bus.ask(ListBlocks(plot_id=plot_id))
    return publish_blocks(plot_id, found, Speaker(language, catalogue(caller)))
