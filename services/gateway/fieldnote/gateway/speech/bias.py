"""The names that a farmer is likely to say, with which the speech model is prompted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.plots import Treatment
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.gateway.speech.spelling import word

_MOST_NAMES = 40
_MOST_SPRAYED_CROP = "cotton"


def likely_names(
    crop: str | None, sprays: Sequence[Treatment], language: Language, catalogue: Catalogue
) -> tuple[str, ...]:
    """The likeliest first: those of the plot's sprays, newest first, then those of its crop."""
    crop = crop if catalogue.crops.scopes(crop) else _MOST_SPRAYED_CROP
    usual = (pest for pest in catalogue.pests.all if catalogue.pests.usual_on(pest, crop))
    options = {pest: catalogue.labels.options(crop, pest) for pest in usual}
    by_choice = sorted((pest for pest in options if options[pest]), key=lambda p: -len(options[p]))
    pests = [
        *(pest for spray in sprays for pest in spray.target.pests),
        *(pest for pest in by_choice if not catalogue.pests.pest(pest).broad),
    ]
    # What has many uses on a crop is what its dealers stock.
    uses = Counter(a for each in options.values() for one in each for a in one.contents.actives)
    used = (spray.product.contents for spray in sprays)
    products = [
        *(name for each in used for name in (each.brand, *each.actives) if name),
        *(active for active, _ in uses.most_common()),
    ]
    pest_names = _distinct(catalogue.pests.name(pest, language, crop) for pest in pests)
    product_names = _distinct(catalogue.products.name(one, language) for one in products)
    # A model writes as its prompt does, so the first word is in the language's own script.
    names = chain([word("₹", language)], *zip_longest(pest_names, product_names, product_names))
    return tuple(filter(None, names))[:_MOST_NAMES]


def _distinct(names: Iterable[str]) -> Iterator[str]:
    return iter(dict.fromkeys(names))
