"""Noun phrases: each becomes one token, which lists the markets that it names.

    phrase = [move "in"] [modifier] (goods ",")* [goods] [measure] [move] ["of" goods ("," goods)*]

Qualifiers, places and times go no further, so that a subject stands next to its verb.
"""

from fieldnote.analyst.reading.lexicon import Kind
from fieldnote.analyst.reading.lists import join_complements, join_lists
from fieldnote.analyst.reading.mentions import mention_in
from fieldnote.analyst.reading.nominals import join_moves, join_outlooks
from fieldnote.analyst.reading.tokens import EDGE, NOUNS, Token, back

_ASIDES: tuple[Kind, ...] = ("qualifier", "determiner", "place", "time")


def find_phrases(tokens: list[Token]) -> list[Token]:
    phrases = _simple_phrases(tokens)
    for join in (join_complements, join_lists, join_moves, join_outlooks):
        phrases = join(phrases)
    return phrases


def _simple_phrases(tokens: list[Token]) -> list[Token]:
    phrases: list[Token] = []
    run: list[Token] = []
    for index, token in enumerate([*tokens, EDGE]):
        nominal = token.kind in NOUNS or token.kind in _ASIDES
        if run and (not nominal or _starts_afresh(run, token)):
            _close(run, token, phrases)
            run = []
        if nominal:
            run.append(token)
        elif index < len(tokens):
            phrases.append(token)
    return phrases


def _starts_afresh(run: list[Token], token: Token) -> bool:
    after_aside = run[-1].kind in _ASIDES and token.kind == "word" and run[-1].word != "'s"
    return (token.kind == "determiner" or after_aside) and any(
        each.kind in ("measure", "state") or token.kind == "determiner" for each in run
    )


def _close(run: list[Token], following: Token, phrases: list[Token]) -> None:
    nouns = [token for token in run if token.kind in NOUNS]
    if any(noun.kind != "filler" or "market" in noun.traits for noun in nouns):
        mention, head = mention_in(run), nouns[-1]
        article = run[0].word if run[0].kind == "determiner" else ""
        noun = Token("noun", article, run[0].start, head.end, form=head.form)
        noun.traits = frozenset(trait for each in nouns for trait in each.traits & {"elsewhere"})
        noun.mentions = (mention,) if mention else ()
        phrases.append(noun)
    elif run[-1].kind in ("place", "time") and "level" not in following.traits:
        # "In Delhi" and "on Monday" go whole.
        if back(phrases).kind in ("preposition", "to") and following.kind != "amount":
            phrases.pop()
    elif run[0].kind == "determiner" and following.kind in ("move", "future", "amount"):
        phrases.append(run[0])
