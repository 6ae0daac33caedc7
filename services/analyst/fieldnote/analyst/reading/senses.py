"""A word's sense by its neighbours, where the lexicon's first sense is not the one meant."""

import re
from collections.abc import Callable
from dataclasses import replace

from fieldnote.analyst.reading.lexicon import Kind, Trait
from fieldnote.analyst.reading.tokens import NOUNS, SUPPLY_SIDE, Token

_YEAR = re.compile(r"(19|20)\d\d([/-]\d+)?")
_CONTRACT = re.compile(r"[a-z]{1,3}[cfghjkmnquvxz]\d\d?")
"""A ticker such as GCZ7. Other names with figures are goods: DDR5."""
_TRADED_UNITS = ("dollar", "euro", "rupee", "gram")
_MODALS = ("will", "may", "could", "might", "would", "should", "not", "n't")


def in_context(before: Token, token: Token, after: Token) -> Token:
    for rule in _RULES.get(token.kind, ()):
        if changed := rule(before, token, after):
            return changed
    return token


def _as(token: Token, kind: Kind, *traits: Trait, sign: int = 0) -> Token:
    return replace(token, kind=kind, traits=frozenset(traits), sign=sign, measure=None)


def _date(before: Token, token: Token, after: Token) -> Token | None:
    """The numbers of "in 2018", "3 weeks" and "June 5"."""
    if before.word in ("from", "to") and after.word in ("days", "weeks"):
        return None  # Stocks and lead times are measured so.
    counts_time = after.kind == "time" and not after.traits and after.word not in ("last", "today")
    dated = _YEAR.fullmatch(token.word) or counts_time or "month" in before.traits
    return _as(token, "time") if dated and " " not in token.word else None


def _lone_unit(before: Token, token: Token, after: Token) -> Token | None:
    """Away from a figure, "dollar" is something that trades, and "a barrel" is not."""
    per = before.word in ("a", "an", "per", "/") or token.word not in _TRADED_UNITS
    per |= token.word == "gram" and before.kind in ("qualifier", "amount")  # "Per ten gram."
    return replace(token, kind="qualifier" if per else "word")


def _not_goods(before: Token, token: Token, after: Token) -> Token | None:
    if "stands_in" in token.traits and before.word == "the" and after.kind != "word":
        return _as(token, "filler", "market")
    is_ticker = before.kind == "word" and _CONTRACT.fullmatch(token.word)
    return _as(token, "qualifier") if is_ticker else None


def _unknown_verb(before: Token, token: Token, after: Token) -> Token | None:
    """An unknown word is a verb where no noun could stand."""
    after_measure = before.kind in ("measure", "state") and "s" in (before.form, token.form)
    after_subject = token.form == "s" and before.kind in (*NOUNS, "place")
    takes_object = (after_subject or before.kind == "to") and after.kind in (
        "word",
        "determiner",
        "person",
        "place",
    )
    return _as(token, "verb") if after_measure or takes_object or before.word in _MODALS else None


def _measure_as_verb(before: Token, token: Token, after: Token) -> Token | None:
    """As in "costs Rs 40", "farmers demand" and "to import onions"."""
    if token.word in ("cost", "costs") and after.kind == "amount":
        return replace(token, kind="link", traits=frozenset({"handles"}))
    if token.word == "demand" and before.kind == "person" and before.form == "s":
        return _as(token, "unreal")
    takes_object = after.kind in ("word", "determiner", "amount", "person")
    acts = before.word in (*_MODALS, "we", "they") or (before.kind == "to" and takes_object)
    if acts and token.form == "base":
        return replace(token, kind="verb", traits=frozenset({"handles"}))
    return None


def _not_a_move(before: Token, token: Token, after: Token) -> Token | None:
    """As in "under the scheme", "rose prices" and "a moderate drop"."""
    if "compares" in token.traits and "amount" not in (before.kind, after.kind):
        return _as(token, "qualifier" if token.word == "past" else "preposition")
    if token.word == "rose" and after.kind == "measure" and before.kind not in NOUNS:
        return _as(token, "word")
    describes = before.kind == "determiner" and after.kind == "move" and token.form == "base"
    return _as(token, "qualifier") if describes and "level" not in token.traits else None


def _move(before: Token, token: Token, after: Token) -> Token | None:
    """Words that are moves only in some company."""
    if "takes_figure" in token.traits and (after.kind == "amount" or after.word == "over"):
        return _as(token, "move", sign=token.sign)
    if "harms" in token.traits and (
        after.kind in ("word", "measure") or after.word in ("by", "its", "their")
    ):
        return _as(token, "move", "causes", "needs_object", "quantity", sign=-1)
    match token.word:
        case "lower" if before.kind == "to" or before.word in _MODALS:
            return _as(token, "move", "causes", sign=-1)
        case "record" if after.kind != "move":
            return _as(token, "move", "describes", "level", sign=1)
        case "up to" if before.kind in ("link", "measure", "word"):
            return _as(token, "move", "particle", "level", sign=1)
        case "more than" | "less than" if before.kind == "amount":
            return _as(token, "move", "compares", sign=1 if token.word == "more than" else -1)
    return None


def _advice(before: Token, token: Token, after: Token) -> Token | None:
    is_order = token.word in ("buy", "sell") and before.kind == "stop"
    return _as(token, "unreal") if is_order else None


def _verb_as_noun(before: Token, token: Token, after: Token) -> Token | None:
    """As in "export cap", "soybean trade grows", "in early trade" and "total output"."""
    of_trade = before.measure in ("exports", "imports") and before.form == "base"
    if (of_trade and token.kind != "link") or (
        token.word == "trade" and before.kind == "word" and after.form == "s"
    ):
        return _as(token, "other")
    if token.kind == "unreal":
        is_subject = token.form == "s" and after.kind in ("verb", "link", "move")
        return _as(token, "other") if is_subject else None
    if token.traits & {"finite", "orders"}:
        return None
    no_subject = before.kind in ("determiner", "preposition", "stop") or before.word == "'s"
    adjective = token.word in ("retail", "average", "total", "record", "near", "open")
    if (no_subject and token.form != "ing") or (adjective and after.kind in (*NOUNS, "time")):
        modifies = adjective or token.form == "ed" or token.kind == "link"
        return _as(token, "qualifier" if modifies else "other")
    return None


def _future_in_a_phrase(before: Token, token: Token, after: Token) -> Token | None:
    """As in "supply fears", "demand outlook", "projected use" and "in May"."""
    if "worry" in token.traits and token.measure and before.kind in ("measure", "state"):
        return replace(token, kind="state" if before.measure in SUPPLY_SIDE else "other")
    follows = before.kind == "measure" or (before.kind == "word" and after.kind != "to")
    leads = before.kind in ("stop", "determiner", "time") and after.kind in (
        *NOUNS,
        "place",
        "time",
        "qualifier",
    )
    if "forecasts" in token.traits and (follows or leads):
        return _as(token, "filler", "ahead")
    month = before.kind in ("preposition", "stop", "time") or after.kind in ("measure", "amount")
    if token.word == "may" and month and after.kind not in ("move", "link"):
        return _as(token, "time", "month")
    return None


def _joins_no_nouns(before: Token, token: Token, after: Token) -> Token | None:
    """As in "$5/kg", "small and big onions" and "in Kenya and Peru"."""
    if before.kind == after.kind == "place":
        return _as(token, "qualifier")
    if token.word == "/":
        return None if before.kind == after.kind == "word" else _as(token, "qualifier")
    adjective = before.kind == "word" and "describes" in before.traits
    adjective_follows = after.kind == "qualifier" or "describes" in after.traits
    return _as(token, "qualifier") if adjective and adjective_follows else None


def _joining_word(before: Token, token: Token, after: Token) -> Token | None:
    """As in "neither tin nor zinc", "weeks of chip inventory" and "pays more for onions"."""
    if token.word == "nor" and before.kind == after.kind == "word":
        return _as(token, "and")
    counts = token.word == "of" and before.word in ("days", "weeks", "months")
    pays = token.word == "for" and before.measure == "price" and "needs_object" in before.traits
    return _as(token, "qualifier") if counts or pays else None


def _curb(before: Token, token: Token, after: Token) -> Token | None:
    """Output that is curbed falls, while to curb a price is only an aim."""
    is_noun = after.word == "on" or before.measure in SUPPLY_SIDE
    if token.word in ("curb", "curbs") and (is_noun or after.measure in SUPPLY_SIDE):
        return _as(token, "move", "causes", "needs_object", "quantity", "bars", sign=-1)
    return None


def _trouble(before: Token, token: Token, after: Token) -> Token | None:
    """As in "supply problems", but not "price problems"."""
    if "trouble" in token.traits and before.kind == "measure" and before.measure in SUPPLY_SIDE:
        return replace(token, kind="state", traits=frozenset(), measure="supply", sign=-1)
    return None


def _destocking(before: Token, token: Token, after: Token) -> Token | None:
    """Before goods it is a verb."""
    if token.word == "destocking" and after.kind in ("word", "determiner"):
        return replace(token, kind="move", traits=frozenset({"causes", "needs_object"}))
    return None


def _maker_as_goods(before: Token, token: Token, after: Token) -> Token | None:
    """What "chipmakers' inventories" hold is chips."""
    is_measured = token.word.startswith("chipmaker") and after.kind == "measure"
    return _as(token, "word") if is_measured else None


def _letter_of_a_name(before: Token, token: Token, after: Token) -> Token | None:
    """As in "vitamin C". An "s" has only lost its apostrophe."""
    is_letter = len(token.word) == 1 and token.word.isalpha() and token.word != "s"
    ends_name = before.kind == "word" and after.kind != "word"
    return _as(token, "word") if is_letter and ends_name else None


def _risk_to(before: Token, token: Token, after: Token) -> Token | None:
    threatens = before.kind == "state" or before.measure == "risk"
    return _as(token, "preposition") if threatens and after.kind not in ("move", "link") else None


_RULES: dict[Kind, tuple[Callable[[Token, Token, Token], Token | None], ...]] = {
    "amount": (_date,),
    "unit": (_lone_unit,),
    "currency": (_lone_unit,),
    "word": (_not_goods, _unknown_verb),
    "measure": (_measure_as_verb,),
    "state": (_destocking,),
    "person": (_maker_as_goods,),
    "other": (_trouble,),
    "move": (_not_a_move, _move),
    "link": (_advice, _move, _verb_as_noun),
    "verb": (_advice, _move, _verb_as_noun),
    "reverse": (_move, _verb_as_noun),
    "unreal": (_curb, _verb_as_noun),
    "negation": (_joining_word,),
    "qualifier": (_move, _letter_of_a_name),
    "preposition": (_move, _joining_word),
    "future": (_future_in_a_phrase,),
    "and": (_joins_no_nouns,),
    "to": (_risk_to,),
}
