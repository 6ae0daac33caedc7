"""Each word's kind: by the lexicon, else by its ending, and then by its neighbours."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from fieldnote.analyst.naming.places import find_places
from fieldnote.analyst.reading.lexicon import Term, Trait, form_of, look_up
from fieldnote.analyst.reading.names import find_names
from fieldnote.analyst.reading.senses import in_context
from fieldnote.analyst.reading.sentences import Sentence
from fieldnote.analyst.reading.tokens import EDGE, NOUNS, Token, at, back

_MORE_OR_LESS = {"more": 1, "twice as much": 1, "less": -1, "fewer": -1, "half as much": -1}
_ABSTRACT = frozenset[Trait]({"abstract"})
_SELDOM_GOODS = frozenset[Trait]({"abstract", "elsewhere"})
_IN_A_DATELINE = ("place", "comma", "time", "amount")
_CLOSING_BRACKETS = (")", "-rrb-")


def tokenise(sentence: Sentence) -> tuple[str | None, list[Token]]:
    """The place of a local dateline, if there is one, and the words after any dateline."""
    dateline, words = _take_dateline(_look_up_words(sentence))
    tokens = _join_amounts(_without_glosses(words), sentence.text)
    names = find_names(tokens, sentence.text)
    before = EDGE
    for index, (token, after) in enumerate(pairwise([*tokens, EDGE])):
        if index in names or (token.traits & _SELDOM_GOODS and _is_traded(tokens, index)):
            before = Token("word", token.word, token.start, token.end, form=token.form)
        elif token.word in _MORE_OR_LESS and (move := _as_move_of_a_verb(tokens, index)):
            before = move
        else:
            before = in_context(before, token, after)
        tokens[index] = before
    return dateline, tokens


def _take_dateline(tokens: list[Token]) -> tuple[str | None, list[Token]]:
    """A wire's "LONDON, May 3 (Reuters)" is only where it was filed. "Nashik:" is local news."""
    if at(tokens, 0).kind != "place":
        return None, tokens
    end = 1
    while at(tokens, end).kind in _IN_A_DATELINE or at(tokens, end).word in ("/", "may"):
        end += 1
    closer = at(tokens, end)
    names_a_wire = at(tokens, end + 2).word in _CLOSING_BRACKETS
    if closer.kind != "stop" and not names_a_wire:
        return None, tokens
    return tokens[0].word if closer.word == ":" else None, tokens[end:]


def _is_traded(tokens: list[Token], index: int) -> bool:
    """Anything with a price is goods: "insulation prices", "the price of aircraft"."""
    before, token, after = (at(tokens, index + step) for step in (-1, 0, 1))
    if token.kind == "verb" and before.kind not in ("word", "stop"):
        return False
    link = index - 1 - (before.kind == "word")
    if at(tokens, link).word in ("of", "for") and after.kind not in NOUNS:
        measure = at(tokens, link - 1)
    else:
        measure = at(tokens, index + 1 + (after.kind == "word" and token.kind == "other"))
    if measure.kind not in ("measure", "state") or "loose" in measure.traits:
        return False
    return "abstract" in token.traits or measure.measure == "price"


def _as_move_of_a_verb(tokens: list[Token], index: int) -> Token | None:
    """In "exported 5% more tea" the verb names the measure, and "more" is its move."""
    before = (each for each in reversed(tokens[:index]) if each.kind not in ("amount", "qualifier"))
    token, verb = tokens[index], next(before, EDGE)
    if "handles" not in verb.traits:
        return None
    traits = frozenset[Trait]({"causes", "needs_object"} if verb.kind == "verb" else {"particle"})
    sign = _MORE_OR_LESS[token.word]
    return replace(token, kind="move", traits=traits, measure=verb.measure, sign=sign)


def _look_up_words(sentence: Sentence) -> list[Token]:
    places = {place.start: place for place in find_places(sentence.text)}
    words = sentence.words
    tokens: list[Token] = []
    for index, (start, _) in enumerate(sentence.spans):
        if tokens and start < tokens[-1].end:
            continue
        if place := places.get(start):
            tokens.append(Token("place", place.name, start, place.end))
            continue
        term, length = look_up(words, index) or (_guess(words[index]), 1)
        word = " ".join(words[index : index + length]) if length > 1 else words[index]
        end = sentence.spans[index + length - 1][1]
        tokens.append(
            Token(term.kind, word, start, end, term.traits, term.measure, term.sign, term.form)
        )
    return tokens


@lru_cache(maxsize=20_000)
def _guess(word: str) -> Term:
    if word[0].isdecimal():
        return Term("qualifier" if word[-1].isalpha() else "amount")
    if not word[0].isalpha() or len(word) == 1 or re.search(r"..ly$|...(ous|ful)$|\.", word):
        return Term("qualifier")
    if (form := form_of(word)) in ("ed", "ing"):
        return Term("verb", _ABSTRACT if form == "ing" else frozenset(), form=form)
    if re.search("...(tion|sion|[^icep]ment|ness|ity|ism|[ae]nce|ship)s?$", word):
        return Term("other", _ABSTRACT)
    if re.search("...(ural|ental|ional|[tc]ial|ical|ive|[ai]ble|ient|ary|ic|less)$", word):
        return Term("word", frozenset({"describes"}))
    return Term("word", form=form)


def _without_glosses(tokens: list[Token]) -> list[Token]:
    """Brackets only interrupt: "minimum export price (MEP) was cut"."""
    kept: list[Token] = []
    opened: int | None = None
    for token in tokens:
        kept.append(token)
        if token.word in ("(", "-lrb-"):
            opened = len(kept) - 1
        elif token.word in _CLOSING_BRACKETS and opened is not None:
            del kept[opened:]
            opened = None
    return kept


def _join_amounts(tokens: list[Token], text: str) -> list[Token]:
    """Each of "Rs 25", "2-4%" and "2 million tons" is one token."""
    joined: list[Token] = []
    for token in tokens:
        if token.kind not in ("amount", "unit"):
            joined.append(token)
            continue
        last = back(joined)
        priced = last.kind == "currency" and token.kind == "amount"
        spans = (
            last.kind == token.kind == "amount"
            and token.start == last.end + 1
            and text[last.end] == "-"
        )
        if priced or spans or (last.kind == "amount" and token.kind == "unit"):
            traits = last.traits | (frozenset[Trait]({"span"}) if spans else token.traits)
            joined[-1] = Token("amount", f"{last.word} {token.word}", last.start, token.end, traits)
        else:
            joined.append(token)
    return joined
