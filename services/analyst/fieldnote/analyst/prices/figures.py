"""Prices as people write them, in any currency. A column shows its own decimal mark."""

import re
from collections.abc import Iterable
from typing import Literal

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.quantities import western_digits

Mark = Literal[".", ","]

_MOST = 10**15
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|[A-Z]{3}|(?i:rs)\.?|रु\.?)"
_PRICE = re.compile(
    rf"(?:{_CURRENCY} ?)?(?P<figure>[0-9.,][0-9.,'’ ]*?)(?P<power>[eE][-+]?\d\d?)?"
    rf"(?: ?{_CURRENCY})?(?: ?/-| ?(?:/|per )[^\W\d]+)?"
)
_GROUPING: dict[Mark, str] = {".": ",'’ ", ",": ".'’ "}
_WRITTEN = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}}|\d*)(?:[{mark}]\d+)?"
    )
    for mark, group in _GROUPING.items()
}


def decimal_mark(texts: Iterable[str]) -> Mark:
    """The one under which more of the column can be read."""
    figures = {match["figure"] for match in map(_match, set(texts)) if match}
    point, comma = ({f for f in figures if _WRITTEN[mark].fullmatch(f)} for mark in _WRITTEN)
    if len(point) != len(comma):
        return "." if len(point) > len(comma) else ","
    # Both fit. Beside 950, a price of 1.200 is twelve hundred; beside 2, one of 1,875 is under two.
    plain = [int(figure) for figure in figures if figure.isdecimal() and int(figure)]
    if any("." in figure for figure in point):
        return "," if plain and min(plain) >= 100 and max(plain) < 1000 and _all_low(point) else "."
    return "," if plain and max(plain) < 10 else "."


def read_price(text: str, mark: Mark) -> float:
    match = _match(text)
    if not (match and _WRITTEN[mark].fullmatch(match["figure"])):
        raise Refusal(f"“{text}” is not a price like the others, which are written as 1234{mark}50")
    digits = re.sub(rf"[^\d{mark}]", "", match["figure"]).replace(",", ".")
    price = float(digits + (match["power"] or ""))
    if not 1 / _MOST < price < _MOST:
        raise Refusal(f"a price of {text} cannot be compared with others")
    return price


def _match(text: str) -> re.Match[str] | None:
    return _PRICE.fullmatch(western_digits(text))


def _all_low(figures: Iterable[str]) -> bool:
    """As decimals, they would be far below prices in the hundreds."""
    return all(figure.index(".") <= 2 for figure in figures if "." in figure)
