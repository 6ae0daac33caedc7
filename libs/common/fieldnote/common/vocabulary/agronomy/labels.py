"""What suits a crop and pest: label uses, established practice and remedies, and their cost."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from fieldnote.common.contracts.agronomy import Contents, Language, Money
from fieldnote.common.vocabulary.agronomy.actives import Lowered
from fieldnote.common.vocabulary.agronomy.crops import Crops, Named, index_of
from fieldnote.common.vocabulary.agronomy.pests import Pests
from fieldnote.common.vocabulary.agronomy.products import Products
from fieldnote.common.vocabulary.agronomy.tables import Row, Several, Tables

Method = Literal["spray", "granules", "dust", "soil", "pre-emergence"]
"""`soil` is a drench, and `pre-emergence` does nothing to weeds that are already up."""


class Range(NamedTuple):
    low: float
    high: float


def _range(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?: *[-\u2013] *(\d{1,6}(?:\.\d+)?))?", cell)
    if not match or not 0 < float(match[1]) <= float(match[2] or match[1]):
        raise ValueError(f"'{cell}' should be an amount or a rising range, such as 40 or 40-50")
    return match[1], match[2] or match[1]


def _formulation(cell: str) -> str:
    match = re.fullmatch(r"([\d.]+(?:\+[\d.]+)*)([A-Z]{2})", re.sub("[% ]", "", cell.upper()))
    if not match:
        raise ValueError(f"'{cell}' should be a strength and a type, such as 17.8 SL or 40+40 WG")
    return f"{'+'.join(f'{float(part):g}' for part in match[1].split('+'))} {match[2]}"


def _in_order(actives: tuple[str, ...]) -> tuple[str, ...]:
    if list(actives) != sorted(actives):
        raise ValueError("list a mixture's actives, and their strengths, in alphabetical order")
    return actives


Actives = Annotated[Several[Lowered], AfterValidator(_in_order)]
RangeCell = Annotated[Range, BeforeValidator(_range)]
Formulation = Annotated[str, AfterValidator(_formulation)]
"""As in `Contents.formulation`: a mixture's strengths are in the order of its sorted actives."""


class LabelUse(Row):
    """One line of a label. What is None is unknown, never zero."""

    key: ClassVar = ("actives", "formulation", "crop", "pests", "method")

    actives: Actives
    formulation: Formulation
    crop: Lowered
    pests: Several[Lowered] = ()
    method: Method = "spray"
    dose: RangeCell | None = None
    """Of the product as sold, per acre."""
    unit: Literal["g", "ml"] | None = None
    water: RangeCell | None = None
    """Litres per acre."""
    waiting_days: Annotated[int, Field(ge=0, le=365)] | None = None
    source: str = ""

    @model_validator(mode="after")
    def _dose_has_unit(self) -> Self:
        if self.dose and not self.unit:
            raise ValueError("a dose needs a unit, g or ml")
        return self

    @property
    def contents(self) -> Contents:
        return Contents(actives=self.actives, formulation=self.formulation)


class Option(NamedTuple):
    """A product that suits. It is not advice until the guard has passed it."""

    contents: Contents
    method: Method
    use: LabelUse | None = None
    """None where it rests on established practice, which gives no dose."""
    cost: Decimal | None = None
    """Roughly, in rupees an acre, for the product alone."""


class Remedy(Named):
    """A trap, a practice, or a botanical or living preparation."""

    pests: Several[Lowered]
    crops: Several[Lowered] = ()
    """None means any."""
    actives: Actives = ()
    """What the guard must judge; none for a trap or a practice."""
    cost: Money | None = None
    """Roughly, in rupees an acre."""


class _Practice(Row):
    key: ClassVar = ("crops", "pests", "method")

    crops: Several[Lowered]
    pests: Several[Lowered]
    method: Method = "spray"
    products: Several[Lowered]
    """Actives, with `+` inside a mixture."""

    @property
    def contents(self) -> list[Contents]:
        mixtures = (sorted(map(str.strip, product.split("+"))) for product in self.products)
        return [Contents(actives=tuple(actives)) for actives in mixtures]


class _Price(Row):
    key: ClassVar = ("actives", "formulation")

    actives: Actives
    formulation: Formulation
    rupees: Money
    """For a litre or a kilogram."""
    as_of: date | None = None


class Labels:
    """Crops and pests go by their canonical names; one that is not known matches nothing."""

    def __init__(self, tables: Tables, products: Products, crops: Crops, pests: Pests) -> None:
        self._products, self._crops, self._pests = products, crops, pests
        self._uses: dict[str, list[LabelUse]] = defaultdict(list)
        for use in tables.rows("label_uses.csv", LabelUse):
            self._check(use, use.actives, [use.crop], use.pests)
            self._uses[use.crop].append(use)
        self._uses_on = lru_cache(maxsize=1024)(self._find_uses)
        self._practices = tables.rows("practices.csv", _Practice)
        for row in self._practices:
            actives = (active for contents in row.contents for active in contents.actives)
            self._check(row, actives, row.crops, row.pests)
        self._remedies = {remedy.name: remedy for remedy in tables.rows("remedies.csv", Remedy)}
        for remedy in self._remedies.values():
            self._check(remedy, remedy.actives, remedy.crops, remedy.pests)
        self.remedy_names = tuple(self._remedies)
        self._remedy_index = index_of(self._remedies.values())
        self._prices = {}
        for price in tables.rows("prices.csv", _Price):
            self._check(price, price.actives)
            self._prices[price.actives, price.formulation] = price.rupees

    def uses(
        self, contents: Contents, crop: str | None, pest: str | None = None
    ) -> tuple[LabelUse, ...]:
        """A product's label uses on a crop, against one pest if it is given; least dose first.

        Every formulation that agrees with as much as is stated is included, so a dose may be
        given only from a use whose `formulation` equals that of the contents.
        """
        stated = set(contents.formulation.split())
        return tuple(
            use
            for use in self._uses_on(crop, pest)
            if use.actives == contents.actives and stated <= set(use.formulation.split())
        )

    def options(self, crop: str | None, pest: str) -> tuple[Option, ...]:
        """The products that suit, each once: sprays first, and of those the priced ones."""
        found: dict[Contents, Option] = {}
        for use in self._uses_on(crop, pest):
            found.setdefault(use.contents, Option(use.contents, use.method, use, self.cost(use)))
        labelled = {contents.actives for contents in found}
        for row in self._practices:
            if self._suits(row, crop, pest):
                for contents in (one for one in row.contents if one.actives not in labelled):
                    found.setdefault(contents, Option(contents, row.method))
        return tuple(sorted(found.values(), key=lambda o: (o.method != "spray", o.cost is None)))

    def remedies(self, crop: str | None, pest: str) -> tuple[Remedy, ...]:
        """What suits besides synthetic pesticides, the most useful first."""
        return tuple(one for one in self._remedies.values() if self._suits(one, crop, pest))

    def remedy(self, name: str) -> Remedy | None:
        """The remedy that the whole text names, in any language."""
        return self._remedies.get(self._remedy_index.identify(name) or "")

    def name(self, remedy: str, language: Language) -> str:
        """For display. A remedy that the catalogue lacks keeps the name given."""
        return self._remedies[remedy].in_language(language) if remedy in self._remedies else remedy

    def cost(self, use: LabelUse) -> Decimal | None:
        """Of the middle of the dose, to the nearest ten rupees."""
        price = self._prices.get((use.actives, use.formulation))
        if price is None or use.dose is None:
            return None
        rupees = float(price) * sum(use.dose) / 2 / 1000
        return Decimal(max(10, round(rupees / 10) * 10))

    def _find_uses(self, crop: str | None, pest: str | None) -> list[LabelUse]:
        uses = (use for scope in self._crops.scopes(crop) for use in self._uses.get(scope, ()))
        against = (use for use in uses if not pest or self._pests.covers(use.pests, pest, crop))
        return sorted(against, key=lambda use: (use.method != "spray", not use.dose, use.dose))

    def _suits(self, row: Remedy | _Practice, crop: str | None, pest: str) -> bool:
        on_crop = not row.crops or not set(row.crops).isdisjoint(self._crops.scopes(crop))
        return on_crop and self._pests.covers(row.pests, pest, crop)

    def _check(
        self, row: Row, actives: Iterable[str], crops: Iterable[str] = (), pests: Iterable[str] = ()
    ) -> None:
        for active in actives:
            if active not in self._products.actives:
                raise row.refusal(f"'{active}' is not the name of an active in the catalogue")
        self._crops.check(row, crops)
        self._pests.check(row, pests)
