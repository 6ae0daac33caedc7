"""Where and when a claim holds, by the words in and around its clause."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from fieldnote.analyst.naming.periods import find_period
from fieldnote.analyst.reading.claims import Claim
from fieldnote.analyst.reading.parsing import Parsed
from fieldnote.analyst.reading.tokens import Token, at

_OVER_YEARS = re.compile(
    r"(?<!in )(?<!at )(?<!est )\b(over|for|during) (the )?(last |past )?(\w+ )?(years|decades?)\b"
)
"""A long trend, which "the highest in over five years" is not."""
_WITHIN_A_PHRASE = ("time", "qualifier", "determiner", "amount", "place", "word")


@dataclass(frozen=True, slots=True)
class Setting:
    place: str | None
    period: str | None
    everywhere: bool
    """It says "global", so takes no place from its story."""
    earlier: bool
    """It is background, whether or not it has a period."""
    ahead: bool


def setting_of(claim: Claim, parsed: Parsed, published_on: date) -> Setting:
    tokens = _tokens_around(claim, parsed)
    kept = [token for index, token in enumerate(tokens) if not _is_elsewhere(tokens, index, claim)]
    places = [token for token in kept if token.kind == "place"]
    nearest = min(places, key=lambda place: _remoteness(place, tokens, claim), default=None)
    everywhere = any(
        "everywhere" in token.traits and token.start < claim.noun.end for token in kept
    )
    times = [token for token in kept if token.kind == "time"]
    words = " ".join(parsed.sentence.text[token.start : token.end] for token in kept)
    traits = {trait for time in times for trait in time.traits}
    ahead = claim.stance.forecast or "ahead" in traits | claim.mention.traits
    tense = "will" if ahead else ""  # Which tells next February from the last.
    return Setting(
        place=nearest.word if nearest else None,
        period=find_period(f"{tense} {words}".strip(), published_on) if times else None,
        everywhere=everywhere,
        earlier=claim.stance.earlier or "earlier" in traits or bool(_OVER_YEARS.search(words)),
        ahead=ahead,
    )


def _remoteness(place: Token, tokens: list[Token], claim: Claim) -> tuple[bool, bool, int]:
    """The claim's own clause first, and there "in Hamburg" before "Brazilian"."""
    locates = at(tokens, tokens.index(place) - 1).word in ("in", "at", "across")
    return place.start < claim.clause.opener.end, not locates, abs(place.start - claim.noun.start)


def _may_open_with_a_date(token: Token) -> bool:
    return token.kind in ("time", "qualifier", "determiner", "preposition")


def _tokens_around(claim: Claim, parsed: Parsed) -> list[Token]:
    """Those of its clause, of its subject's clause, and of a lead-in such as "In May, ..."."""
    clauses = parsed.clauses
    starts = [0, *(clause.opener.end for clause in clauses[1:]), len(parsed.sentence.text)]
    spans = [
        range(starts[number], starts[number + 1])
        for number, clause in enumerate(clauses)
        if clause is claim.clause
        or claim.noun in clause.tokens
        or (number == 0 and not clause.has_verb and not clause.has_own_subject)
    ]
    tokens = [token for token in parsed.tokens if any(token.start in span for span in spans)]
    if claim.clause.is_past and not any(token.kind == "time" for token in tokens):
        # "Last year, when the rains failed, prices soared."
        tokens = [*takewhile(_may_open_with_a_date, parsed.tokens), *tokens]
    # What is said of a cause ("on rain in Brazil") is not said of its effect.
    causes = (
        index
        for index, token in enumerate(tokens)
        if "cause" in token.traits and token.word != "on"
        if token.start > max(claim.noun.start, claim.clause.opener.end)
    )
    return tokens[: next(causes, None)]


def _governor(tokens: list[Token], index: int) -> int:
    """The word that introduces a place or a time: "from" in "from Kenya and Peru"."""
    while index >= 0:
        describes = tokens[index].form == "ed" and at(tokens, index - 1).kind == "word"
        if tokens[index].kind not in _WITHIN_A_PHRASE and not describes:
            break
        index -= 1
    return index


def _is_elsewhere(tokens: list[Token], index: int, claim: Claim) -> bool:
    """A baseline ("from last year"), a destination ("to China") or a contract ("June gold")."""
    token = tokens[index]
    if token.kind not in ("place", "time"):
        return False
    start = _governor(tokens, index)
    governor = at(tokens, start)
    if governor.traits & {"baseline", "compares"}:
        return True
    if token.kind == "place":
        in_a_cause = governor.word == "on" and token.start > claim.noun.end
        return governor.kind == "to" or in_a_cause
    delivery = "delivery" in (at(tokens, start - 1).word, at(tokens, index + 1).word)
    names_contract = delivery or claim.noun.start <= token.start < claim.noun.end
    return "month" in token.traits and claim.mention.measure in (None, "price") and names_contract
