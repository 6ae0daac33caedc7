"""Each word's kind: by the lexicon, else by its ending, and then by its neighbours."""

import re
from functools import lru_cache

from fieldnote.analyst.naming.places import find_places
from fieldnote.analyst.reading.lexicon import Term, Trait, form_of, look_up
from fieldnote.analyst.reading.senses import in_context
from fieldnote.analyst.reading.sentences import Sentence
from fieldnote.analyst.reading.tokens import Token, at, back


def tokenise(sentence: Sentence) -> list[Token]:
    tokens = _join_amounts(_without_glosses(_look_up_words(sentence)), sentence.text)
    for index, token in enumerate(tokens):
        tokens[index] = in_context(at(tokens, index - 1), token, at(tokens, index + 1))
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
    if word[0].isdecimal():
        return Term("qualifier" if word[-1].isalpha() else "amount")
    if not word[0].isalpha() or len(word) == 1 or re.search(r"..ly$|...(ous|ful)$|\.", word):
        return Term("qualifier")
    if (form := form_of(word)) in ("ed", "ing"):
        return Term("verb", form=form)
    if re.search("...(tion|sion|[^icep]ment|ness|ity|ism|[ae]nce|ship)s?$", word):
        return Term("other")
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
        elif token.word in (")", "-rrb-") and opened is not None:
            del kept[opened:]
            opened = None
    return kept


def _join_amounts(tokens: list[Token], text: str) -> list[Token]:
    """Each of "Rs 25", "2-4%" and "2 million tons" is one token."""
    joined: list[Token] = []
    for token in tokens:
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
