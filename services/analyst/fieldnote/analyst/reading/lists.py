"""Noun phrases made of several: "prices of onions and garlic", "wheat output and exports"."""

from dataclasses import replace

from fieldnote.analyst.reading.tokens import Mention, Token, at, back


def join_complements(phrases: list[Token]) -> list[Token]:
    """As in "prices of onions and garlic", "a shortage of chips", "the risk of a shortage"."""
    joined: list[Token] = []
    index = 0
    while index < len(phrases):
        head = phrases[index]
        index += 1
        if not head.mentions:
            joined.append(head)
            continue
        in_a_cause = "cause" in at(phrases, index - 2).traits
        while _takes_complement(head, at(phrases, index), at(phrases, index + 1)):
            parts = [phrases[index + 1]]
            index += 2
            while _continues_list(phrases, index, in_a_cause):
                parts.append(phrases[index + 1])
                index += 2
            inner = [mention for part in parts for mention in part.mentions]
            mentions = tuple(_completed(head.mentions[0], mention) for mention in inner)
            head = _merged(head, parts[-1], mentions)
        link, use = at(phrases, index), at(phrases, index + 1)
        if head.is_measured and link.word in ("for", "used in", "used for") and use.is_bare:
            head = _merged(head, use, tuple(_used_for(each, use) for each in head.mentions))
            index += 2
        joined.append(head)
    return joined


def _used_for(mention: Mention, use: Token) -> Mention:
    """Chips for cars are a market of their own."""
    return (
        replace(mention, goods=f"{mention.goods} for {use.mentions[0].goods}")
        if mention.goods
        else mention
    )


def _takes_complement(head: Token, link: Token, other: Token) -> bool:
    if not head.is_measured or head.mentions[0].goods or other.kind != "noun":
        return False
    measure = head.mentions[0]
    if link.word == "in":
        return measure.condition and other.is_measured
    for_goods = link.word == "for" or (link.word == "to" and measure.measure == "risk")
    return link.word == "of" or (for_goods and bool(other.mentions) and other.word != "a")


def _continues_list(phrases: list[Token], index: int, in_a_cause: bool) -> bool:
    if in_a_cause and at(phrases, index + 2).is_finite:
        return False  # In "on lack of demand, gold falls" a new clause has begun.
    link, item = at(phrases, index), at(phrases, index + 1)
    listed = link.kind == "and" or link.word in (",", "like", "such as", "including")
    return listed and item.is_bare and not item.mentions[0].definite


def _completed(outer: Mention, inner: Mention) -> Mention:
    traits = outer.traits - {"or_shares"} - ({"loose"} if inner.measure else set())
    return replace(outer, goods=inner.goods, traits=traits)


def join_lists(phrases: list[Token]) -> list[Token]:
    """As in "onion and tomato prices", "wheat output and exports", "gold, silver"."""
    joined: list[Token] = []
    for index, token in enumerate(phrases):
        if not token.mentions:
            joined.append(token)
            continue
        before, first, link = back(joined, 3), back(joined, 2), back(joined)
        if first.mentions and _lists(before, first, link, token):
            is_object = before.kind in ("move", "link", "verb") or "cause" in before.traits
            if not (is_object and at(phrases, index + 1).form in ("ed", "s")):
                joined[-2:] = [_merged(first, token, _shared(first.mentions, token.mentions))]
                continue
        joined.append(token)
    return joined


def _lists(before: Token, first: Token, link: Token, last: Token) -> bool:
    opens = before.kind in ("stop", "comma") or before.word in ("as", "that", "in")
    listed = link.kind == "and" or (link.word == "," and opens and not last.word)
    if first.is_measured:
        alike = link.kind == "and" or before.kind == "stop"
        return listed and alike and last.is_measured and first.mentions[-1].sign is None
    return listed and first.is_bare and last.mentions[0].goods is not None


def _shared(first: tuple[Mention, ...], last: tuple[Mention, ...]) -> tuple[Mention, ...]:
    return (
        *(each if each.measure else replace(last[0], goods=each.goods) for each in first),
        *(each if each.goods else replace(each, goods=first[-1].goods) for each in last),
    )


def _merged(first: Token, last: Token, mentions: tuple[Mention, ...]) -> Token:
    return replace(first, end=last.end, traits=first.traits | last.traits, mentions=mentions)
