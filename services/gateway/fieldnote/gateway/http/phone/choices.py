"""What a farmer can tap in place of typing: pests, products and crops."""

from collections import Counter
from functools import lru_cache
from operator import methodcaller
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field
from sqlalchemy import select

from fieldnote.common.contracts.agronomy import Contents, Product
from fieldnote.common.contracts.plot_views import treatments
from fieldnote.common.vocabulary.agronomy import Catalogue, Kind
from fieldnote.gateway.http.caller import Caller
from fieldnote.gateway.http.farming import catalogue, find_plot
from fieldnote.gateway.http.phone.wording import Compressed, Translated, translated

router = APIRouter(tags=["phone"], route_class=Compressed)

_USUAL = 8
_RECENT = 6
_SPRAYS_READ = 50


class Choice(BaseModel):
    name: str = Field(description="What to send as a `product`, `target` or `crop`.")
    label: Translated


class ProductChoice(Choice):
    contains: Translated | None = Field(description="A brand's actives.")


class PestChoice(Choice):
    kind: Kind
    usual: list[ProductChoice] = Field(
        description="Often used on it. The guard has not judged them."
    )


class PlotChoices(BaseModel):
    pests: list[PestChoice] = Field(description="Those on record first, then the commonest.")
    recent: list[ProductChoice]


class CatalogueChoices(BaseModel):
    products: list[ProductChoice]
    crops: list[Choice]


@router.get("/choices")
def list_choices(caller: Caller) -> CatalogueChoices:
    """Brands, remedies, crops, and the actives that are sold in India or were added here."""
    return catalogue_choices(catalogue(caller))


@router.get("/plots/{plot_id}/choices")
async def list_plot_choices(plot_id: UUID, caller: Caller) -> PlotChoices:
    crop, known = (await find_plot(plot_id, caller)).seasons[-1].crop, catalogue(caller)
    latest = (
        select(treatments.c.treatment)
        .filter_by(plot_id=plot_id)
        .order_by(treatments.c.applied_on.desc(), treatments.c.recorded_at.desc())
        .limit(_SPRAYS_READ)
    )
    async with caller.platform.database.connect() as db:
        sprays = (await db.scalars(latest)).all()
    met = (pest for spray in sprays for pest in spray.target.pests if pest in known.pests.all)
    pests = dict.fromkeys([*met, *pests_of(crop, known)])
    products = (_product(spray.product, known) for spray in sprays)
    recent = {product.label.en: product for product in products}
    return PlotChoices(
        pests=[pest_choice(pest, crop, known) for pest in pests],
        recent=list(recent.values())[:_RECENT],
    )


@lru_cache(maxsize=1)
def catalogue_choices(known: Catalogue) -> CatalogueChoices:
    branded = {name for brand in known.products.brands.values() for name in brand.actives}
    # The committees list hundreds more, of which nothing but a group is known.
    actives = (
        name
        for name, active in known.products.actives.items()
        if name in branded or active.hazard or active.hi or active.te or active.bans
    )
    names = dict.fromkeys([*actives, *known.products.brands, *known.labels.remedy_names])
    return CatalogueChoices(
        products=[_named(name, known) for name in names],
        crops=[
            Choice(name=crop, label=translated(known, methodcaller("crop", crop)))
            for crop in known.crops.all
        ],
    )


@lru_cache(maxsize=256)
def pests_of(crop: str, known: Catalogue) -> tuple[str, ...]:
    """The more products are labelled for a pest, the commoner it is taken to be."""
    # Farmers spray for weeds, and seldom for one of them.
    usual = [
        name
        for name, pest in known.pests.all.items()
        if name == "weeds" or (not pest.broad and known.pests.usual_on(name, crop))
    ]

    def rank(name: str) -> tuple[bool, int]:
        one_weed = known.pests.pest(name).kind == "weed" and name != "weeds"
        return one_weed, -len(known.labels.options(crop, name))

    return tuple(sorted(usual, key=rank))


@lru_cache(maxsize=4096)
def pest_choice(pest: str, crop: str, known: Catalogue) -> PestChoice:
    brands = _brand_counts(known)
    suited = dict.fromkeys(option.contents.actives for option in known.labels.options(crop, pest))
    # A tile reads as a suggestion, whatever its heading says.
    fit = (
        actives
        for actives in suited
        if not any(one.bans or one.most_toxic for one in map(known.products.active, actives))
    )
    usual = sorted(fit, key=lambda actives: -brands[actives])[:_USUAL]
    return PestChoice(
        name=pest,
        label=translated(known, methodcaller("pest", pest)),
        kind=known.pests.pest(pest).kind,
        usual=[_named(" + ".join(actives), known) for actives in usual],
    )


@lru_cache(maxsize=1)
def _brand_counts(known: Catalogue) -> Counter[tuple[str, ...]]:
    return Counter(tuple(sorted(brand.actives)) for brand in known.products.brands.values())


def _named(name: str, known: Catalogue) -> ProductChoice:
    is_remedy = name in known.labels.remedy_names
    contents = Contents() if is_remedy else known.products.identify(name)
    return _product(Product(said=name, contents=contents), known)


def _product(product: Product, known: Catalogue) -> ProductChoice:
    label = translated(known, lambda speaker: speaker.product(product))
    contains = translated(known, lambda speaker: speaker.mixture(product.contents.actives))
    is_told = contains.en in ("", label.en)
    return ProductChoice(name=product.said, label=label, contains=None if is_told else contains)
