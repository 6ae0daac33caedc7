"""Everything that a turn names, taken in an order that tells a price from a dose or a date."""

from collections.abc import Container
from dataclasses import dataclass, fields, replace
from datetime import date

from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.quantities import Quantity, find_quantities
from fieldnote.understanding.farm import naming, new_plots, plot_names
from fieldnote.understanding.farm.days import Day, take_days
from fieldnote.understanding.farm.plot_names import PlotMention
from fieldnote.understanding.farm.roster import Roster
from fieldnote.understanding.farm.sentence import Found, Sentence, span_of

_LEAST_PRICE = 50
"""A smaller number is a price only if the words say so."""


@dataclass(frozen=True)
class Details:
    products: list[Found[str]]
    pests: list[Found[str]]
    crops: list[Found[str]]
    days: list[Found[Day]]
    prices: list[Found[Quantity]]
    areas: list[Found[Quantity]]
    doses: list[Found[str]]

    def among(self, places: Container[int]) -> "Details":
        kept = {
            kind.name: [one for one in getattr(self, kind.name) if one.span.start in places]
            for kind in fields(self)
        }
        return replace(self, **kept)


def take_details(
    sentence: Sentence, catalogue: Catalogue, roster: Roster, today: date
) -> tuple[Details, PlotMention | None]:
    names = plot_names.take_names(sentence, roster)
    details = take_known(sentence, catalogue, today)
    descriptions = plot_names.take_descriptions(sentence, roster)
    echo = None if names or descriptions else plot_names.take_echo(sentence, roster)
    brands = naming.take_everyday_brands(sentence, catalogue) if details.pests else []
    details = replace(
        details,
        products=naming.take_unknown_products(sentence, details.products + brands),
        pests=details.pests or _take_unknown_pest(sentence, catalogue),
        prices=details.prices + _take_bare_prices(sentence, sure=not details.prices),
    )
    mention = echo or plot_names.mention_of(sentence, roster, names, descriptions)
    return _affirmed(details, sentence), mention


def take_new_plot(
    sentence: Sentence, catalogue: Catalogue, today: date
) -> tuple[Details, str, str]:
    """The details, the name and the village."""
    name = new_plots.take_plot_name(sentence)
    details = take_known(sentence, catalogue, today)
    village = new_plots.take_village(sentence)
    name = name or new_plots.take_unintroduced_name(sentence)
    return _affirmed(details, sentence), name, village


def take_known(sentence: Sentence, catalogue: Catalogue, today: date) -> Details:
    products = naming.take_known_products(sentence, catalogue)
    products += naming.take_brews(sentence, catalogue)
    doses = [
        sentence.take(span_of(hit), sentence.said(span_of(hit))) for hit in sentence.hits("dose")
    ]
    for hit in (*sentence.hits("count"), *sentence.hits("refreshment")):
        sentence.take(span_of(hit), None)
    measured = [sentence.take(one.span, one.value) for one in _numbers(sentence) if one.value.unit]
    days = take_days(sentence, today)
    pests = naming.take_mentions(sentence, catalogue.pests.find)
    return Details(
        products=products,
        pests=pests,
        crops=naming.take_mentions(sentence, catalogue.crops.find),
        days=days,
        prices=[one for one in measured if not one.value.is_area],
        areas=[one for one in measured if one.value.is_area],
        doses=doses,
    )


def _numbers(sentence: Sentence) -> list[Found[Quantity]]:
    return [
        Found(sentence.span(one.start, one.end), one) for one in find_quantities(sentence.rest())
    ]


def _take_bare_prices(sentence: Sentence, *, sure: bool) -> list[Found[Quantity]]:
    """`sure`: no price was given in rupees, so that any large number is one."""

    def is_price(one: Found[Quantity]) -> bool:
        called = any(sentence.hit_at(one.span.start - back, "price") for back in (1, 2))
        year = sentence.hit_at(one.span.start - 1, "before_year")
        return called or (sure and one.value.number >= _LEAST_PRICE and not year)

    return [sentence.take(one.span, one.value) for one in _numbers(sentence) if is_price(one)]


def _take_unknown_pest(sentence: Sentence, catalogue: Catalogue) -> list[Found[str]]:
    described = catalogue.pests.likely(sentence.rest()).pests
    return [] if described else naming.take_unknown_pest(sentence)


def _affirmed(details: Details, sentence: Sentence) -> Details:
    spans = [one.span for kind in fields(details) for one in getattr(details, kind.name)]
    return details.among({span.start for span in spans if not sentence.rules_out(span)})
