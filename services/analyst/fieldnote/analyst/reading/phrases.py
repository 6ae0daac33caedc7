"""Noun phrases: each becomes one token, which lists the markets that it names.

    phrase = [move "in"] [modifier] (goods ",")* [goods] [measure] [move] ["of" goods ("," goods)*]

Qualifiers, places and times go no further, so that a subject stands next to its verb.
"""

from dataclasses import replace

from fieldnote.analyst.reading.lexicon import Kind
from fieldnote.analyst.reading.mentions import as_risk, mention_in, with_move
from fieldnote.analyst.reading.tokens import NOUNS, Mention, Token, at

_ASIDES: tuple[Kind, ...] = ("qualifier", "determiner", "place", "time")


def find_phrases(tokens: list[Token]) -> list[Token]:
    phrases = _simple_phrases(tokens)
    for join in (_join_complements, _join_lists, _join_moves, _join_outlooks):
        phrases = join(phrases)
    return phrases


def is_measured(token: Token) -> bool:
    return any(mention.measure for mention in token.mentions)


def is_bare(token: Token) -> bool:
    return any(mention.goods for mention in token.mentions) and not is_measured(token)


def _simple_phrases(tokens: list[Token]) -> list[Token]:
    phrases: list[Token] = []
    run: list[Token] = []
    for index, token in enumerate([*tokens, at(tokens, -1)]):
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
        if (
            at(phrases, len(phrases) - 1).kind in ("preposition", "to")
            and following.kind != "amount"
        ):
            phrases.pop()
    elif run[0].kind == "determiner" and following.kind in ("move", "future", "amount"):
        phrases.append(run[0])


def _merged(first: Token, last: Token, mentions: tuple[Mention, ...]) -> Token:
    return replace(first, end=last.end, traits=first.traits | last.traits, mentions=mentions)


def _join_complements(phrases: list[Token]) -> list[Token]:
    """ "Prices of onions and garlic", "a shortage of chips", "the risk of a shortage"."""
    joined: list[Token] = []
    index = 0
    while index < len(phrases):
        head, in_a_cause = phrases[index], "cause" in at(phrases, index - 1).traits
        index += 1
        while _takes_complement(head, at(phrases, index), at(phrases, index + 1)):
            parts = [phrases[index + 1]]
            index += 2
            while _continues_list(phrases, index, in_a_cause):
                parts.append(phrases[index + 1])
                index += 2
            inner = [mention for part in parts for mention in part.mentions]
            mentions = tuple(_completed(head.mentions[0], mention) for mention in inner)
            head = _merged(head, parts[-1], mentions)
        joined.append(head)
    return joined


def _takes_complement(head: Token, link: Token, other: Token) -> bool:
    if not is_measured(head) or head.mentions[0].goods or other.kind != "noun":
        return False
    measure = head.mentions[0]
    if link.word == "in":
        return measure.condition and is_measured(other)
    for_goods = link.word == "for" or (link.word == "to" and measure.measure == "risk")
    return link.word == "of" or (for_goods and bool(other.mentions) and other.word != "a")


def _continues_list(phrases: list[Token], index: int, in_a_cause: bool) -> bool:
    if in_a_cause and at(phrases, index + 2).is_finite:
        return False  # In "on lack of demand, gold falls" a new clause has begun.
    link, item = at(phrases, index), at(phrases, index + 1)
    listed = link.kind == "and" or link.word in (",", "like", "such as", "including")
    return listed and is_bare(item) and not item.mentions[0].definite


def _completed(outer: Mention, inner: Mention) -> Mention:
    traits = outer.traits - {"or_shares"} - ({"loose"} if inner.measure else set())
    return replace(outer, goods=inner.goods, traits=traits)


def _join_lists(phrases: list[Token]) -> list[Token]:
    """ "Onion and tomato prices", "wheat output and exports", "gold, silver"."""
    joined: list[Token] = []
    for index, token in enumerate(phrases):
        link, first = at(joined, len(joined) - 1), at(joined, len(joined) - 2)
        before = at(joined, len(joined) - 3)
        if token.mentions and first.mentions and _lists(before, first, link, token):
            is_object = before.kind in ("move", "link", "verb") or "cause" in before.traits
            if not (is_object and at(phrases, index + 1).form in ("ed", "s")):
                joined[-2:] = [_merged(first, token, _shared(first.mentions, token.mentions))]
                continue
        joined.append(token)
    return joined


def _lists(before: Token, first: Token, link: Token, last: Token) -> bool:
    opens = before.kind in ("stop", "comma") or before.word in ("as", "that", "in")
    listed = link.kind == "and" or (link.word == "," and opens and not last.word)
    if is_measured(first):
        alike = link.kind == "and" or (before.kind == "stop" and not last.mentions[0].goods)
        return listed and alike and is_measured(last) and first.mentions[-1].sign is None
    return listed and is_bare(first) and last.mentions[0].goods is not None


def _shared(first: tuple[Mention, ...], last: tuple[Mention, ...]) -> tuple[Mention, ...]:
    return (
        *(each if each.measure else replace(last[0], goods=each.goods) for each in first),
        *(each if each.goods else replace(each, goods=first[-1].goods) for each in last),
    )


def _join_moves(phrases: list[Token]) -> list[Token]:
    """ "Weak demand", "a rise in prices" and "the price rise" say which way within the phrase."""
    joined: list[Token] = []
    for index, token in enumerate(phrases):
        before, last = at(joined, len(joined) - 2), at(joined, len(joined) - 1)
        if token.kind == "noun" and _modifies(before, last, token):
            joined[-1] = _moved(last, token, last, condition=False)
        elif token.mentions and _names_move(at(joined, len(joined) - 3), before, last, token):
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
        return is_measured(noun) or before.kind not in ("noun", "link", "amount")
    if move.form == "ing" and "causes" not in move.traits:
        return not follows_subject or (before.kind == "link" and is_measured(noun))
    introduced = before.kind in ("determiner", "preposition", "stop", "opener")
    return move.form in ("ed", "ing") and introduced


def _names_move(before: Token, move: Token, link: Token, noun: Token) -> bool:
    if move.kind == "move" and "ahead" in move.traits:  # "Bullish on copper."
        return link.word in ("on", "for", "about") and not before.mentions
    if move.kind != "move" or link.word not in ("in", "of") or move.form in ("ed", "ing"):
        return False
    if move.traits & {"describes", "particle"}:
        return False
    if is_measured(noun):
        return not before.mentions
    return not noun.word and before.kind in ("stop", "determiner", "preposition", "verb", "opener")


def _heads(noun: Token, move: Token, after: Token) -> bool:
    if not noun.mentions or move.form in ("ed", "ing") or move.traits & {"describes", "particle"}:
        return False
    disagrees = is_measured(noun) and noun.form == "base" == move.form and len(noun.mentions) == 1
    verb_follows = "finite" in after.traits or "fades" in after.traits
    return noun.mentions[0].sign is None and (disagrees or verb_follows)


def _moved(first: Token, noun: Token, move: Token, condition: bool) -> Token:
    mentions = tuple(with_move(mention, move, condition) for mention in noun.mentions)
    start, end = min(first.start, noun.start), max(noun.end, move.end)
    return replace(noun, start=start, end=end, mentions=mentions)


def _join_outlooks(phrases: list[Token]) -> list[Token]:
    """As in "fears of a shortage", "threatens output" and "its forecast for demand"."""
    joined: list[Token] = []
    for token in phrases:
        start = (
            len(joined)
            - 1
            - (at(joined, len(joined) - 1).word in ("of", "for", "over", "about", "to"))
        )
        view, risks = at(joined, start), tuple(filter(None, map(as_risk, token.mentions)))
        if risks and "worry" in view.traits:
            joined[start:] = [replace(token, start=view.start, mentions=risks)]
        elif is_measured(token) and "forecasts" in view.traits and start < len(joined) - 1:
            foreseen = tuple(
                replace(each, traits=each.traits | {"ahead"}) for each in token.mentions
            )
            joined[start:] = [replace(token, start=view.start, mentions=foreseen)]
        else:
            joined.append(token)
    return joined
