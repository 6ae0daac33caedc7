"""Noun phrases: each becomes one token, which lists the markets that it names.

    phrase = [move "in"] [modifier] (goods ",")* [goods] [measure] [move] ["of" goods ("," goods)*]

Qualifiers, places and times go no further, so that a subject stands next to its verb.
"""

from dataclasses import replace

from fieldnote.analyst.reading.lexicon import Kind
from fieldnote.analyst.reading.tokens import NOUNS, Mention, Token, at

LONGEST_NAME = 4
_ASIDES: tuple[Kind, ...] = ("qualifier", "determiner", "place", "time")


def find_phrases(tokens: list[Token]) -> list[Token]:
    phrases = _simple_phrases(tokens)
    for join in (_join_complements, _join_lists, _join_moves):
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
    if any(token.kind in NOUNS for token in run):
        mentions = _mentions(run)
        word = run[0].word if run[0].kind == "determiner" else ""
        head = next(token for token in reversed(run) if token.kind in NOUNS)
        phrases.append(
            Token("noun", word, run[0].start, run[-1].end, form=head.form, mentions=mentions)
        )
    elif run[-1].kind in ("place", "time") and "level" not in following.traits:
        # "In Delhi" and "on Monday" go whole.
        if at(phrases, len(phrases) - 1).kind == "preposition" and following.kind != "amount":
            phrases.pop()
    elif run[0].kind == "determiner" and following.kind in ("move", "future", "amount"):
        phrases.append(run[0])


def _mentions(run: list[Token]) -> tuple[Mention, ...]:
    nouns = [token for token in run if token.kind in NOUNS and token.kind != "filler"]
    measures: list[Token] = []
    while nouns and nouns[-1].kind in ("measure", "state"):
        measures.insert(0, nouns.pop())
    goods = goods_before(run, run.index(nouns[-1]) + 1) if nouns else None
    if not measures:
        definite = run[0].kind == "determiner" or any(token.word == "'s" for token in run)
        if nouns:
            return (Mention(goods, None, definite=definite),) if goods else ()
        return (Mention(None, None, definite=True),) if "market" in run[-1].traits else ()
    if nouns and nouns[-1].kind == "other":
        return ()
    if nouns and nouns[-1].kind == "person":
        goods = goods_before(run, run.index(nouns[-1]))
        if not goods and (measures[-1].kind == "state" or "loose" in measures[-1].traits):
            return ()
    return (_measured(goods, measures),)


def goods_before(tokens: list[Token], end: int) -> str | None:
    start = end
    while end - start < LONGEST_NAME and at(tokens, start - 1).kind == "word":
        start -= 1
    return " ".join(token.word for token in tokens[start:end]) or None


def _measured(goods: str | None, measures: list[Token]) -> Mention:
    """In "export prices" and "supply risk" the last word is the measure; in "stock glut", not."""
    head = measures[-1]
    traits = head.traits - {"loose", "or_shares"} if len(measures) > 1 else head.traits
    if head.kind != "state":
        return Mention(goods, head.measure, traits)
    named = measures[0].measure if measures[0].measure in ("stocks", "production") else None
    measure = head.measure if "worry" in traits else named or head.measure
    return Mention(goods, measure, traits, head.sign, condition=True)


def _merged(first: Token, last: Token, mentions: tuple[Mention, ...]) -> Token:
    return Token("noun", first.word, first.start, last.end, form=first.form, mentions=mentions)


def _join_complements(phrases: list[Token]) -> list[Token]:
    """ "Prices of onions and garlic", "a shortage of chips", "the risk of a shortage"."""
    joined: list[Token] = []
    index = 0
    while index < len(phrases):
        head = phrases[index]
        index += 1
        while _takes_complement(head, at(phrases, index), at(phrases, index + 1)):
            parts = [phrases[index + 1]]
            index += 2
            while _continues_list(phrases, index):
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
    wanted = measure.measure in ("demand", "price", "risk") and bool(other.mentions)
    return link.word == "of" or (link.word in ("for", "to") and wanted and other.word != "a")


def _continues_list(phrases: list[Token], index: int) -> bool:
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
    if is_measured(first):
        return link.kind == "and" and is_measured(last) and first.mentions[-1].sign is None
    opens = before.kind in ("stop", "comma") or before.word in ("as", "that", "in")
    listed = link.kind == "and" or (link.word == "," and opens)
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
    if move.kind != "move" or link.word not in ("in", "of") or move.form in ("ed", "ing"):
        return False
    is_verb = bool(before.mentions) or before.kind == "future" or "describes" in move.traits
    return not is_verb and "particle" not in move.traits and (is_measured(noun) or not noun.word)


def _heads(noun: Token, move: Token, after: Token) -> bool:
    if not noun.mentions or move.form in ("ed", "ing") or move.traits & {"describes", "particle"}:
        return False
    disagrees = is_measured(noun) and noun.form == "base" == move.form and len(noun.mentions) == 1
    verb_follows = "finite" in after.traits or "fades" in after.traits
    return noun.mentions[0].sign is None and (disagrees or verb_follows)


def _moved(first: Token, noun: Token, move: Token, condition: bool) -> Token:
    mentions = tuple(_with_move(mention, move, condition) for mention in noun.mentions)
    start, end = min(first.start, noun.start), max(noun.end, move.end)
    return Token("noun", noun.word, start, end, form=noun.form, mentions=mentions)


def _with_move(mention: Mention, move: Token, condition: bool) -> Mention:
    if mention.condition and "level" in move.traits:
        return mention
    if move.word == "growth":
        return replace(mention, definite=not mention.measure)
    sign = sign_of(mention, move)
    return replace(
        mention,
        measure=mention.measure or move.measure,
        sign=sign,
        condition=condition or mention.condition,
    )


def sign_of(mention: Mention, move: Token) -> int | None:
    """Which way a move takes the measure: a shortage that grows is supply that falls."""
    if not mention.measure and "quantity" in move.traits:
        return None
    unwelcome = mention.condition or mention.measure == "risk" or "inverse" in mention.traits
    sign = -move.sign if "judges" in move.traits and unwelcome else move.sign
    if mention.condition and mention.sign is not None:
        return sign * mention.sign
    return -sign if "inverse" in mention.traits else sign
