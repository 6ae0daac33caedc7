"""Where and when a claim holds, by the words in and around its clause."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from fieldnote.analyst.naming.periods import find_period
from fieldnote.analyst.reading.claims import Claim
from fieldnote.analyst.reading.clauses import VERBS
from fieldnote.analyst.reading.parsing import Parsed
from fieldnote.analyst.reading.tokens import EDGE, Token, at

_OVER_YEARS = re.compile(r"\b(over|for|during) (the )?(last |past )?(\w+ )?(years|decades?)\b")
_WITHIN_A_PHRASE = ("time", "qualifier", "determiner", "amount", "place")


@dataclass(frozen=True, slots=True)
class Setting:
    place: str | None
    period: str | None
    everywhere: bool
    """It says "global", so takes no place from its story."""
    earlier: bool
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
    return Setting(
        place=nearest.word if nearest and not everywhere else None,
        period=find_period(words, published_on) if times else None,
        everywhere=everywhere,
        earlier=any("earlier" in time.traits for time in times) or bool(_OVER_YEARS.search(words)),
        ahead=any("ahead" in time.traits for time in times),
    )


def _remoteness(place: Token, tokens: list[Token], claim: Claim) -> tuple[bool, bool, int]:
    """The claim's own clause first, and there "in Hamburg" before "Brazilian"."""
    locates = at(tokens, tokens.index(place) - 1).word in ("in", "at", "across")
    return place.start < claim.clause.opener.end, not locates, abs(place.start - claim.noun.start)


def _is_past(claim: Claim) -> bool:
    verb = next((token for token in claim.clause.tokens if token.kind in VERBS), EDGE)
    return verb.form == "ed" or verb.word in ("was", "were", "had", "did")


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
    if _is_past(claim) and not any(token.kind == "time" for token in tokens):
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


def crop_year_of(parsed: Parsed, published_on: date) -> str | None:
    """That of a forecast. A crop report names it once, and speaks of it until it names another."""
    if (
        not any(token.kind == "future" for token in parsed.tokens)
        or "/" not in parsed.sentence.text
    ):
        return None
    period = find_period(parsed.sentence.text, published_on)
    return period if period and "/" in period else None


def _is_elsewhere(tokens: list[Token], index: int, claim: Claim) -> bool:
    """A baseline ("from last year"), a destination ("to China") or a contract ("June gold")."""
    token = tokens[index]
    if token.kind not in ("place", "time"):
        return False
    while at(tokens, index).kind in _WITHIN_A_PHRASE:
        index -= 1
    governor = at(tokens, index)
    if "baseline" in governor.traits or "compares" in governor.traits:
        return True
    if token.kind == "place":
        in_a_cause = governor.word == "on" and token.start > claim.noun.end
        return governor.kind == "to" or in_a_cause
    names_contract = claim.noun.start <= token.start < claim.noun.end or "delivery" in (
        at(tokens, index - 1).word,
        at(tokens, tokens.index(token) + 1).word,
    )
    return "month" in token.traits and claim.mention.measure in (None, "price") and names_contract
