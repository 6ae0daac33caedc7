"""Each word's kind: by the lexicon, else by its ending, and then by its neighbours."""

import re
from dataclasses import replace
from functools import lru_cache

from fieldnote.analyst.naming.places import find_places
from fieldnote.analyst.reading.lexicon import Term, Trait, form_of, look_up
from fieldnote.analyst.reading.sentences import Sentence
from fieldnote.analyst.reading.tokens import NOUNS, SUPPLY_SIDE, Token, at

_YEAR = re.compile(r"(19|20)\d\d([/-]\d+)?")


def tokenise(sentence: Sentence) -> list[Token]:
    tokens = _join_amounts(_without_glosses(_look_up_words(sentence)), sentence.text)
    for index, token in enumerate(tokens):
        if rule := _IN_CONTEXT.get(token.kind):
            tokens[index] = rule(at(tokens, index - 1), token, at(tokens, index + 1)) or token
    return tokens


def _look_up_words(sentence: Sentence) -> list[Token]:
    places = {place.start: place for place in find_places(sentence.text)}
    tokens: list[Token] = []
    for index, (start, _) in enumerate(sentence.spans):
        if tokens and start < tokens[-1].end:
            continue
        if place := places.get(start):
            tokens.append(Token("place", place.name, start, place.end))
            continue
        term, length = look_up(sentence.words, index) or (_guess(sentence.words[index]), 1)
        word = " ".join(sentence.words[index : index + length])
        end = sentence.spans[index + length - 1][1]
        tokens.append(
            Token(term.kind, word, start, end, term.traits, term.measure, term.sign, term.form)
        )
    return tokens


@lru_cache(maxsize=20_000)
def _guess(word: str) -> Term:
    if word[0].isdigit():
        return Term("qualifier" if word[-1].isalpha() else "amount")
    if not word[0].isalpha() or len(word) == 1 or re.search(r"..ly$|...(ous|ful)$|\.", word):
        return Term("qualifier")
    if (form := form_of(word)) in ("ed", "ing"):
        return Term("verb", form=form)
    if re.search("...(tion|sion|[^icep]ment|ness|ity|ism|[ae]nce|ship)s?$", word):
        return Term("other")
    if re.search("...(ural|ental|ional|[tc]ial|ical|ive|[ai]ble|ient|ary)$", word):
        return Term("word", frozenset({"describes"}))
    return Term("word", form=form)


def _without_glosses(tokens: list[Token]) -> list[Token]:
    """Brackets that hold no move only interrupt: "minimum export price (MEP) was cut"."""
    kept: list[Token] = []
    opened: int | None = None
    for token in tokens:
        kept.append(token)
        if token.word in ("(", "-lrb-"):
            opened = len(kept) - 1
        elif token.kind == "move":
            opened = None
        elif token.word in (")", "-rrb-") and opened is not None:
            del kept[opened:]
            opened = None
    return kept


def _join_amounts(tokens: list[Token], text: str) -> list[Token]:
    """Each of "Rs 25", "2-4%" and "2 million tons" is one token."""
    joined: list[Token] = []
    for token in tokens:
        last = at(joined, len(joined) - 1)
        priced = last.kind == "currency" and token.kind == "amount"
        spans = (
            last.kind == token.kind == "amount"
            and token.start == last.end + 1
            and text[last.end] == "-"
        )
        if priced or spans or (last.kind == "amount" and token.kind == "unit"):
            traits = last.traits | token.traits | ({"span"} if spans else set())
            joined[-1] = Token("amount", f"{last.word} {token.word}", last.start, token.end, traits)
        else:
            joined.append(token)
    return joined


def _amount(before: Token, token: Token, after: Token) -> Token | None:
    counts_time = after.kind == "time" and not after.traits and after.word not in ("last", "today")
    dated = _YEAR.fullmatch(token.word) or counts_time or "month" in before.traits
    return replace(token, kind="time") if dated and " " not in token.word else None


def _unit(before: Token, token: Token, after: Token) -> Token | None:
    """Away from a figure, "dollar" is something that trades, and "a barrel" is not."""
    per = before.word in ("a", "an", "per", "/") or token.word not in ("dollar", "euro", "rupee")
    return replace(token, kind="qualifier" if per else "word")


def _word(before: Token, token: Token, after: Token) -> Token | None:
    """An unknown word is a verb where no noun could stand."""
    if "stands_in" in token.traits and before.word == "the" and after.kind != "word":
        return replace(token, kind="filler", traits=frozenset({"market"}))
    object_follows = after.kind in ("word", "determiner", "person", "place")
    if (
        (before.kind in ("measure", "state") and "s" in (before.form, token.form))
        or (before.word in ("will", "may", "could", "might", "would", "should", "not", "n't"))
        or (before.kind == "to" and object_follows)
        or (before.kind in (*NOUNS, "place") and token.form == "s" and object_follows)
    ):
        return replace(token, kind="verb")
    return None


def _measure(before: Token, token: Token, after: Token) -> Token | None:
    if token.word in ("cost", "costs") and after.kind == "amount":
        return replace(token, kind="link", measure=None)
    if token.word == "demand" and before.kind == "person" and before.form == "s":
        return replace(token, kind="unreal", measure=None)
    acts = before.kind in ("to", "pronoun") or before.word in ("will", "may", "not", "we")
    if acts and token.form == "base" and after.kind in ("word", "determiner", "amount", "person"):
        return replace(token, kind="verb", measure=None)
    return None


def _move(before: Token, token: Token, after: Token) -> Token | None:
    if "compares" in token.traits and "amount" not in (before.kind, after.kind):
        return replace(token, kind="qualifier" if token.word == "past" else "preposition")
    if token.word == "rose" and after.kind == "measure" and before.kind not in NOUNS:
        return replace(token, kind="word")
    if before.kind == "determiner" and after.kind == "move" and token.form == "base":
        return replace(token, kind="qualifier") if "level" not in token.traits else None
    if token.word == "lower" and before.word in ("to", "will", "may", "could"):
        return replace(token, traits=frozenset({"causes"}))
    return None


def _verb(before: Token, token: Token, after: Token) -> Token | None:
    """Many verbs are nouns or adjectives too: "in early trade", "total output", "hit supply"."""
    if "finite" in token.traits:
        return None
    if token.word in ("buy", "sell") and before.kind == "stop":
        return replace(token, kind="unreal")
    if token.word == "trade" and before.kind == "word" and after.form == "s":
        return replace(token, kind="other")
    if "takes_figure" in token.traits and (after.kind == "amount" or after.word == "over"):
        return replace(token, kind="move")
    harmed = after.kind in ("word", "measure") or after.word in ("by", "its", "their")
    if "harms" in token.traits and harmed:
        traits = frozenset[Trait]({"causes", "needs_object", "quantity"})
        return replace(token, kind="move", sign=-1, traits=traits)
    if token.word == "record" and after.kind != "move":
        return replace(token, kind="move", sign=1, traits=frozenset({"describes", "level"}))
    no_subject = before.kind in ("determiner", "preposition", "stop") or before.word == "'s"
    adjective = token.word in ("retail", "average", "total", "record", "near", "open")
    if (no_subject and token.form != "ing") or (adjective and after.kind in (*NOUNS, "time")):
        modifies = adjective or token.form == "ed" or token.kind == "link"
        return replace(token, kind="qualifier" if modifies else "other")
    return None


def _future(before: Token, token: Token, after: Token) -> Token | None:
    if "worry" in token.traits and token.measure and before.kind in ("measure", "state"):
        return replace(token, kind="state" if before.measure in SUPPLY_SIDE else "other")
    if "forecasts" in token.traits and before.kind in ("measure", "word") and after.kind != "to":
        return replace(token, kind="filler", traits=frozenset({"ahead"}))
    month = before.kind in ("preposition", "stop", "time") or after.kind in ("measure", "amount")
    if token.word == "may" and month and after.kind not in ("move", "link"):
        return replace(token, kind="time", traits=frozenset({"month"}))
    return None


def _joiner(before: Token, token: Token, after: Token) -> Token | None:
    if token.word == "/" and not before.kind == after.kind == "word":
        return replace(token, kind="qualifier")
    if token.kind == "to" and (before.kind == "state" or before.measure == "risk"):
        return replace(token, kind="preposition") if after.kind not in ("move", "link") else None
    if token.word == "up to" and before.kind in ("link", "measure", "word"):
        return replace(token, kind="move", sign=1, traits=frozenset({"particle", "level"}))
    return None


def _qualifier(before: Token, token: Token, after: Token) -> Token | None:
    if token.word in ("more than", "less than") and before.kind == "amount":
        sign = 1 if token.word == "more than" else -1
        return replace(token, kind="move", sign=sign, traits=frozenset({"compares"}))
    return None


_IN_CONTEXT = {
    "qualifier": _qualifier,
    "and": _joiner,
    "preposition": _joiner,
    "amount": _amount,
    "unit": _unit,
    "currency": _unit,
    "word": _word,
    "measure": _measure,
    "move": _move,
    "link": _verb,
    "reverse": _verb,
    "to": _joiner,
    "verb": _verb,
    "future": _future,
}
