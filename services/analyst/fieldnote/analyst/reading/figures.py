"""What the figures in a clause say: the size of a move, or a direction that no word gives."""

import re

from fieldnote.analyst.reading.tokens import Token, at

_NUMBER = re.compile(r"\d[\d,]*(\.\d+)?")
_NEAR = 5
"""In tokens, how far "to Rs 25" may follow "from Rs 20"."""


def size_of(tokens: list[Token], index: int) -> Token | None:
    """The change, as in "up 5%", "fell by Rs 2" and "3% lower"; never the level that it reached."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    ahead = index + 1 + (after.kind == "noun" or "particle" in after.traits)
    if at(tokens, ahead).word in ("by", "of", "over", "up to", "as much as", "about"):
        ahead += 1
    if at(tokens, ahead).kind == "amount" and not tokens[index].traits & {"compares", "level"}:
        return tokens[ahead]
    is_level = at(tokens, index - 2).word in ("at", "to") or tokens[index].form == "ed"
    return before if before.kind == "amount" and not is_level else None


def sign_by_figures(tokens: list[Token], index: int) -> int | None:
    """Of "from Rs 20 to Rs 25", "$2, against $3", "crossed Rs 100" and "trades in $8-9"."""
    before, figure = at(tokens, index - 1), tokens[index]
    if "reaches" in before.traits and "market" in figure.traits:
        return 1
    trades = any(token.word.startswith("trad") for token in tokens[:index])
    if trades and before.word in ("in", "of", "between") and "span" in figure.traits:
        return 0
    if "baseline" not in before.traits:
        return None
    following = tokens[index + 1 : index + 1 + _NEAR] if before.word == "from" else []
    for other in (*following, *reversed(tokens[:index])):
        shares_unit = other in following and not _unit(figure)  # "From 20 to 40 rupees."
        if other.kind == "amount" and (shares_unit or _unit(other) == _unit(figure)):
            now, then = _value(other), _value(figure)
            return (now > then) - (now < then)
    return None


def _unit(amount: Token) -> set[str]:
    return set(_NUMBER.sub("", amount.word).split())


def _value(amount: Token) -> float:
    """Of a range, its first figure."""
    return next(float(number[0].replace(",", "")) for number in _NUMBER.finditer(amount.word))
