"""Telling a dealer's pesticides from the rest of what is sold."""

import re

from fieldnote.common.vocabulary.agronomy.products import Products

_SEED_OR_FERTILISER = re.compile(
    r"seeds?\b(?! ?(?:treat|dress))|\bbg[ -]?(?:ii|2|11)|\d\d?[:-]\d\d?[:-]\d|बीज|విత్తన", re.I
)


def may_be_pesticide(said: str, products: Products) -> bool:
    """A name that is unknown may be one, unless it speaks of seed or of a fertiliser's grade."""
    contents = products.identify(said)
    if any(products.active(name).role == "pesticide" for name in contents.actives):
        return True
    return bool(contents.unknown) and not _SEED_OR_FERTILISER.search(said)
