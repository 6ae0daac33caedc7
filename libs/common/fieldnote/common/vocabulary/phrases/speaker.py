"""Messages, names and figures in one language."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Literal

from babel import Locale, dates, lists, numbers

from fieldnote.common.contracts.agronomy import Language, Product, Target
from fieldnote.common.contracts.notices import FollowUp
from fieldnote.common.contracts.plots import Treatment
from fieldnote.common.vocabulary.agronomy import Catalogue


@cache
def messages(language: Language) -> Mapping[str, tuple[str, ...]]:
    """The sentences of each message, by dotted key."""
    text = files(__package__).joinpath(f"{language}.toml").read_text(encoding="utf-8")
    return dict(_flattened(tomllib.loads(text)))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, (value,) if isinstance(value, str) else tuple(value)


@cache
def placeholders(template: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(template) if name)


@cache
def _locale(language: Language) -> Locale:
    return Locale(language, "IN")


@dataclass(frozen=True)
class Speaker:
    """Whatever is None comes out blank, and a sentence with a blank in it is left unsaid."""

    language: Language
    catalogue: Catalogue

    def sentences(self, key: str, /, **values: str) -> list[str]:
        return [text[:1].upper() + text[1:] for text in self._filled(key, values)]

    def say(self, key: str, /, **values: str) -> str:
        return " ".join(self.sentences(key, **values))

    def phrase(self, key: str, /, **values: str) -> str:
        """A part of a sentence: the first of the message's forms that has no blank."""
        return next(self._filled(key, values), "")

    def counted(self, key: str, count: float | None) -> str:
        if count is None:
            return ""
        form = _locale(self.language).plural_form(count)
        return self.phrase(f"{key}.{form}", count=self.number(count))

    def _filled(self, key: str, values: Mapping[str, str]) -> Iterator[str]:
        for template in messages(self.language)[key]:
            if all(values[name] for name in placeholders(template)):
                yield template.format_map(values)

    def number(self, value: float | None) -> str:
        if value is None:
            return ""
        return numbers.format_decimal(value, locale=_locale(self.language))

    def rupees(self, amount: Decimal | None) -> str:
        if amount is None:
            return ""
        pattern = "₹#,##,##0.00" if amount % 1 else "₹#,##,##0"
        return numbers.format_decimal(amount, pattern, locale=_locale(self.language))

    def day(self, day: date | None, form: Literal["day", "weekday"] = "day") -> str:
        if day is None:
            return ""
        return dates.format_date(day, self.phrase(f"format.{form}"), _locale(self.language))

    def age(self, day: date, today: date) -> str:
        days = self.counted("count.days", (today - day).days or None)
        return self.phrase("format.age", days=days)

    def hour(self, hour: time) -> str:
        return dates.format_time(hour, self.phrase("format.hour"), locale=_locale(self.language))

    def listing(self, items: Iterable[str], *, either: bool = False) -> str:
        distinct = list(dict.fromkeys(items))
        return lists.format_list(distinct, "or" if either else "standard", _locale(self.language))

    def active(self, active: str) -> str:
        return self.catalogue.products.name(active, self.language)

    def mixture(self, actives: Iterable[str]) -> str:
        return " + ".join(map(self.active, actives))

    def product(self, product: Product | None) -> str:
        """By the catalogue's name where that covers all of it, else in the user's own words."""
        if product is None:
            return ""
        contents = product.contents
        if contents.unknown:
            return product.said
        if not contents.actives:
            return self.remedy(product.said) or product.said
        brand = self.catalogue.products.brands.get(contents.brand)
        if brand and set(brand.actives) == set(contents.actives):
            return self.active(brand.name)
        return self.mixture(contents.actives)

    def remedy(self, name: str) -> str:
        """Blank unless it is a trap, a practice or a natural preparation."""
        remedy = self.catalogue.labels.remedy(name)
        return remedy.in_language(self.language) if remedy else ""

    def pest(self, pest: str) -> str:
        return pest and self.catalogue.pests.name(pest, self.language)

    def target(self, target: Target | None) -> str:
        if target is None:
            return ""
        return self.listing(map(self.pest, target.pests)) or target.said

    def crop(self, crop: str) -> str:
        return self.catalogue.crops.name(crop, self.language)

    def spray(self, spray: FollowUp | Treatment) -> str:
        """Tells one spray from another, as an option does."""
        return self.phrase(
            "format.spray",
            product=self.product(spray.product),
            pest=self.target(spray.target),
            day=self.day(spray.day if isinstance(spray, FollowUp) else spray.applied_on),
        )
