"""What the headings of price files, and the commodities of Indian mandis, are called."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from fieldnote.analyst.naming.subjects import canonical_subject
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.grids import MAX_COLUMNS, clean_cell

BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")

_MAX_CHARACTERS = 100
_TABLE = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
_FILLER = frozenset(_TABLE["filler"].split())
_NOT_PRICES = frozenset(_TABLE["not_prices"].split())
_BETWEEN_WORDS = re.compile(r"_x0020_|(?<=[a-z]{2})(?=[A-Z])|[\s_./:*-]+")


def _words(heading: str) -> list[str]:
    bare = BRACKETED.sub(" ", clean_cell(heading[:_MAX_CHARACTERS]))
    return [word for word in map(str.casefold, _BETWEEN_WORDS.split(bare)) if word]


def _key(heading: str) -> str:
    return "".join(word for word in _words(heading) if word not in _FILLER)


_KNOWN = {
    _key(heading): (rank, column)
    for column, headings in _TABLE["columns"].items()
    for rank, heading in enumerate(headings.split(","))
}
_COMMODITIES = {_key(name): subject for name, subject in _TABLE["commodities"].items()}


def known_heading(text: str) -> tuple[int, str] | None:
    """Its rank among the headings of its column, and that column."""
    return _KNOWN.get(_key(text.strip(' "')))


def known_columns(headings: Sequence[str]) -> dict[str, int]:
    """The position of each."""
    named = [
        (h, at) for at, text in enumerate(headings[:MAX_COLUMNS]) if (h := known_heading(text))
    ]
    return {column: at for (_, column), at in sorted(named, reverse=True)}


def price_column(headings: Sequence[str], called: str | None) -> int:
    """Its position. Unless it is named, it must be the only one that can hold the price."""
    known = known_columns(headings)
    titles = {at: title for at, h in enumerate(headings[:MAX_COLUMNS]) if (title := clean_cell(h))}
    if called:
        found = [at for at, title in titles.items() if title.casefold() == called.casefold()]
    elif "price" in known:
        best = known_heading(headings[known["price"]])
        found = [at for at, title in titles.items() if known_heading(title) == best]
    else:
        others = {
            at: set(_words(title)) for at, title in titles.items() if at not in known.values()
        }
        priced = [at for at, words in others.items() if words & {"price", "prices", "modal"}]
        modal = [at for at in priced if "modal" in others[at]]
        found = modal or priced or list(others)
        if any(others[at] & _NOT_PRICES for at in found):
            found = []
    if len(found) != 1:
        listed = ", ".join(title[:40] for title in list(titles.values())[:20])
        raise Refusal(
            f"It is unclear which column holds the price. Give `column`, one of: {listed}."
        )
    return found[0]


def mandi_commodity(subject: str) -> str:
    """What data.gov.in calls it."""
    listed = (name for name in _TABLE["commodities"] if subject_of(name) == subject)
    return next(listed, subject.title())


@lru_cache(maxsize=1024)
def subject_of(commodity: str) -> str:
    """Of a cell such as "Onion" or "Bengal Gram(Gram)(Whole)"."""
    return canonical_subject(_COMMODITIES.get(_key(commodity)) or BRACKETED.sub(" ", commodity))
