"""Noun phrases that say which way by themselves: "weak demand", "fears of a shortage"."""

from dataclasses import replace

from fieldnote.analyst.reading.mentions import as_risk, with_move
from fieldnote.analyst.reading.tokens import Mention, Token, at, back


def join_moves(phrases: list[Token]) -> list[Token]:
    """As in "weak demand", "a rise in prices" and "the price rise"."""
    joined: list[Token] = []
    for index, token in enumerate(phrases):
        before, last = back(joined, 2), back(joined)
        if token.kind == "noun" and _modifies(before, last, token):
            joined[-1] = _moved(last, token, last, condition=False)
        elif token.mentions and _names_move(back(joined, 3), before, last, token):
            joined[-2:] = [_moved(before, token, before, condition=True)]
        elif token.kind == "move" and _heads(last, token, at(phrases, index + 1)):
            joined[-1] = _moved(last, last, token, condition=True)
        else:
            joined.append(token)
    return [token for token in joined if token.kind != "determiner"]


def _modifies(before: Token, move: Token, noun: Token) -> bool:
    if move.kind != "move" or "compares" in move.traits:
        return False
    follows_subject = before.kind in ("noun", "pronoun") or "finite" in before.traits
    if "describes" in move.traits:
        return noun.is_measured or before.kind not in ("noun", "link", "amount")
    if move.form == "ing" and "causes" not in move.traits:
        return not follows_subject or (before.kind == "link" and noun.is_measured)
    introduced = before.kind in ("determiner", "preposition", "stop", "opener")
    adjectival = move.form in ("ed", "ing") or (move.form == "base" and "causes" in move.traits)
    return adjectival and introduced


def _names_move(before: Token, move: Token, link: Token, noun: Token) -> bool:
    if move.kind == "move" and "ahead" in move.traits:  # "Bullish on copper."
        return link.word in ("on", "for", "about") and not before.mentions
    if "bars" in move.traits and link.word == "on":
        return noun.is_measured and noun.mentions[0].measure != "price"
    if (
        move.kind != "move"
        or link.word not in ("in", "seen in", "of")
        or move.form in ("ed", "ing")
    ):
        return False
    if move.traits & {"describes", "particle"}:
        return False
    if noun.is_measured:
        return not before.mentions
    opens = before.kind in ("stop", "determiner", "preposition", "verb", "opener", "future")
    return not noun.word and (opens or before.word in ("see", "sees"))


def _heads(noun: Token, move: Token, after: Token) -> bool:
    if not noun.mentions or move.form in ("ed", "ing") or move.traits & {"describes", "particle"}:
        return False
    disagrees = noun.is_measured and noun.form == "base" == move.form and len(noun.mentions) == 1
    verb_follows = "finite" in after.traits or "fades" in after.traits
    return noun.mentions[0].sign is None and (disagrees or verb_follows)


def _moved(first: Token, noun: Token, move: Token, condition: bool) -> Token:
    mentions = tuple(with_move(mention, move, condition) for mention in noun.mentions)
    start, end = min(first.start, noun.start), max(noun.end, move.end)
    return replace(noun, start=start, end=end, mentions=mentions)


def _is_bare_risk(mention: Mention) -> bool:
    return mention.measure == "risk" and mention.sign is None


def join_outlooks(phrases: list[Token]) -> list[Token]:
    """As in "fears of a shortage", "threatens output" and "its forecast for demand"."""
    joined: list[Token] = []
    for token in phrases:
        if not token.mentions:
            joined.append(token)
            continue
        start = len(joined) - 1 - (back(joined).word in ("of", "for", "over", "about", "to"))
        view, risks = at(joined, start), tuple(filter(None, map(as_risk, token.mentions)))
        if risks and "worry" in view.traits:
            joined[start:] = [replace(token, start=view.start, mentions=risks)]
        elif "alarms" in view.traits and any(map(_is_bare_risk, token.mentions)):
            raised = tuple(replace(each, sign=1, condition=True) for each in token.mentions)
            joined.append(replace(token, mentions=raised))
        elif "forecasts" in view.traits and start < len(joined) - 1:
            foreseen = tuple(
                replace(each, traits=each.traits | {"ahead"}) for each in token.mentions
            )
            joined[start:] = [replace(token, start=view.start, mentions=foreseen)]
        else:
            joined.append(token)
    return joined
