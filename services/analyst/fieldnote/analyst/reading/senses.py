"""A word's sense by its neighbours, where the lexicon's first sense is not the one meant."""

import re
from collections.abc import Callable
from dataclasses import replace

from fieldnote.analyst.reading.lexicon import Kind, Trait
from fieldnote.analyst.reading.tokens import NOUNS, SUPPLY_SIDE, Token

_YEAR = re.compile(r"(19|20)\d\d([/-]\d+)?")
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
    counts_time = after.kind == "time" and not after.traits and after.word not in ("last", "today")
    dated = _YEAR.fullmatch(token.word) or counts_time or "month" in before.traits
    return _as(token, "time") if dated and " " not in token.word else None


def _lone_unit(before: Token, token: Token, after: Token) -> Token | None:
    """Away from a figure, "dollar" is something that trades, and "a barrel" is not."""
    per = before.word in ("a", "an", "per", "/") or token.word not in ("dollar", "euro", "rupee")
    return replace(token, kind="qualifier" if per else "word")


def _not_goods(before: Token, token: Token, after: Token) -> Token | None:
    if "stands_in" in token.traits and before.word == "the" and after.kind != "word":
        return _as(token, "filler", "market")
    is_ticker = before.kind == "word" and token.word[-1].isdigit()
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
        return _as(token, "link")
    if token.word == "demand" and before.kind == "person" and before.form == "s":
        return _as(token, "unreal")
    takes_object = after.kind in ("word", "determiner", "amount", "person")
    acts = before.word in (*_MODALS, "we", "they") or (before.kind == "to" and takes_object)
    return _as(token, "verb") if acts and token.form == "base" else None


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
    """As in "export ban", "soybean trade grows", "in early trade" and "total output"."""
    of_trade = before.measure in ("exports", "imports") and before.form == "base"
    if (of_trade and token.kind != "link") or (
        token.word == "trade" and before.kind == "word" and after.form == "s"
    ):
        return _as(token, "other")
    if token.kind == "unreal":
        is_subject = token.form == "s" and after.kind in ("verb", "link", "move")
        return _as(token, "other") if is_subject else None
    if "finite" in token.traits:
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
    """As in "$5/kg" and "small and big onions"."""
    if token.word == "/":
        return None if before.kind == after.kind == "word" else _as(token, "qualifier")
    adjective = before.kind == "word" and "describes" in before.traits
    adjective_follows = after.kind == "qualifier" or "describes" in after.traits
    return _as(token, "qualifier") if adjective and adjective_follows else None


def _risk_to(before: Token, token: Token, after: Token) -> Token | None:
    threatens = before.kind == "state" or before.measure == "risk"
    return _as(token, "preposition") if threatens and after.kind not in ("move", "link") else None


_RULES: dict[Kind, tuple[Callable[[Token, Token, Token], Token | None], ...]] = {
    "amount": (_date,),
    "unit": (_lone_unit,),
    "currency": (_lone_unit,),
    "word": (_not_goods, _unknown_verb),
    "measure": (_measure_as_verb,),
    "move": (_not_a_move, _move),
    "link": (_advice, _move, _verb_as_noun),
    "verb": (_advice, _move, _verb_as_noun),
    "reverse": (_move, _verb_as_noun),
    "unreal": (_verb_as_noun,),
    "qualifier": (_move,),
    "preposition": (_move,),
    "future": (_future_in_a_phrase,),
    "and": (_joins_no_nouns,),
    "to": (_risk_to,),
}
