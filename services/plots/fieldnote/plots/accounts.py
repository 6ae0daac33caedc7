"""Loads what a ledger rests on. It reads single fields, since whole documents are slow."""

from datetime import date
from functools import lru_cache
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Select, Text, func, literal, select, type_coerce
from sqlalchemy.dialects.postgresql import JSONB, JSONPATH
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.plot_views import advice_answers, judgements, treatments
from fieldnote.common.contracts.plots import Ledger, ReadLedger
from fieldnote.common.runtime.context import Context
from fieldnote.common.vocabulary.agronomy import Catalogue, load_catalogue
from fieldnote.plots.ledger import Check, Spray, draw_up
from fieldnote.plots.queries import purchases_of
from fieldnote.plots.stock import Draw, Holding, goods_of, use_up


def _said(document: ColumnElement[object], field: str) -> ColumnElement[str]:
    return func.coalesce(func.jsonb_extract_path_text(document, field, "said"), "", type_=Text)


def _judged(path: str) -> ColumnElement[object]:
    found = func.jsonb_path_query_array(judgements.c.judgement, literal(path).cast(JSONPATH))
    return type_coerce(found, JSONB)


_FAILED = treatments.c.outcome.is_not_distinct_from("failed")
_SPRAYS = select(
    treatments.c.id,
    treatments.c.applied_on,
    treatments.c.recorded_at,
    _said(treatments.c.treatment, "product"),
    _said(treatments.c.treatment, "target"),
    treatments.c.actives,
    treatments.c.pests,
    treatments.c.cost,
    _FAILED,
)
_DRAWS = select(
    *treatments.c["applied_on", "cost", "actives"], _said(treatments.c.treatment, "product")
).order_by(treatments.c.recorded_at)
_PRICED_BLOCK = (judgements.c.verdict == "block") & (judgements.c.price > 0)
_CHECKS: Select[*tuple[Any, ...]] = (
    select(
        judgements.c.id,
        judgements.c.day,
        judgements.c.judged_at,
        _said(judgements.c.judgement, "product"),
        _said(judgements.c.judgement, "target"),
        _judged("$.product.contents.actives[*]"),
        judgements.c.pests,
        judgements.c.price,
        _judged('$ ? (@.verdict == "block").reasons[*] ? (@.verdict == "block").active'),
        advice_answers.c.did,
    )
    .outerjoin_from(judgements, advice_answers, advice_answers.c.judgement_id == judgements.c.id)
    .where(_PRICED_BLOCK | advice_answers.c.did.is_not(None))
)
_SPENDING = select(
    func.coalesce(func.sum(treatments.c.cost), 0).label("spent"),
    func.coalesce(func.sum(treatments.c.cost).filter(_FAILED), 0).label("wasted"),
)


async def read_ledger(query: ReadLedger, context: Context[None]) -> Ledger:
    catalogue = load_catalogue(context.settings.catalogue)
    own, day = treatments.c.plot_id == query.plot_id, treatments.c.applied_on
    async with context.database.connect() as db:
        checks = await _load_checks(db, catalogue, judgements.c.plot_id == query.plot_id)
        holdings = await load_holdings(db, catalogue, query.plot_id)
        if not query.totals_only:
            return draw_up(await _load_sprays(db, catalogue, own), checks, query, holdings)

        # Every check reads the totals. Postgres adds up the spending, which leaves to load only
        # the sprays that could bear on a saving.
        period = day.between(query.first or date.min, query.last or date.max)
        spending = (await db.execute(_SPENDING.where(own, period))).one()
        since = min((check.when[0] for check in checks), default=date.max)
        sprays = await _load_sprays(db, catalogue, own & (day >= since))
    totals = draw_up(sprays, checks, query, holdings).totals
    return Ledger(totals=totals.model_copy(update=spending._asdict()))


async def load_holdings(db: AsyncConnection, catalogue: Catalogue, plot_id: UUID) -> list[Holding]:
    """Names are read with today's catalogue, which may have learned one since it was bought."""
    holdings = []
    for each in await db.scalars(purchases_of(plot_id)):
        actives = catalogue.products.identify(each.product.said).actives
        goods, groups = goods_of(actives, each.product.said), groups_of(catalogue, *actives)
        holdings.append(Holding(each.id, each.bought_on, goods, groups, each.price))
    if holdings:
        since = treatments.c.applied_on >= min(holding.day for holding in holdings)
        rows = await db.execute(_DRAWS.where(treatments.c.plot_id == plot_id, since))
        use_up(holdings, (Draw(day, goods_of(*product), cost) for day, cost, *product in rows))
    return holdings


async def _load_sprays(
    db: AsyncConnection, catalogue: Catalogue, which: ColumnElement[bool]
) -> list[Spray]:
    sprays = []
    for row in await db.execute(_SPRAYS.where(which)):
        key, day, at, product, target, actives, pests, cost, failed = row
        groups = groups_of(catalogue, *actives) or _remedy(catalogue, product)
        species = _species_of(catalogue, *pests)
        sprays.append(Spray(key, (day, at), product, target, groups, species, cost, failed))
    return sprays


async def _load_checks(
    db: AsyncConnection, catalogue: Catalogue, which: ColumnElement[bool]
) -> list[Check]:
    checks = []
    for row in await db.execute(_CHECKS.where(which)):
        key, day, at, product, target, actives, pests, price, blamed, did = row
        groups, blocked = groups_of(catalogue, *actives), groups_of(catalogue, *blamed)
        species = _species_of(catalogue, *pests)
        checks.append(Check(key, (day, at), product, target, groups, species, price, blocked, did))
    return checks


@lru_cache(maxsize=1024)
def groups_of(catalogue: Catalogue, *actives: str) -> frozenset[str]:
    """An active stands for itself if it has no group, or none whose members act alike."""
    found: set[str] = set()
    for name in (part for each in actives if each for part in each.split(" + ")):
        active = catalogue.products.actives.get(name)
        shared = [str(group) for group in active.groups if group.shares_site] if active else []
        found.update(shared or [name])
    return frozenset(found)


@lru_cache(maxsize=1024)
def _species_of(catalogue: Catalogue, *pests: str) -> frozenset[str]:
    known = catalogue.pests
    each = (known.species(pest) if pest in known.all else [pest] for pest in pests)
    return frozenset[str]().union(*each)


def _remedy(catalogue: Catalogue, said: str) -> frozenset[str]:
    """A trap or a practice stands for itself too."""
    remedy = catalogue.labels.remedy(said)
    return frozenset([remedy.name] if remedy else [])
