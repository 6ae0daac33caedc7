"""What a whole document says of its markets, for the sentences that leave it unsaid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import takewhile

from fieldnote.analyst.naming.periods import find_period
from fieldnote.analyst.naming.subjects import canonical_subject, is_listed_market
from fieldnote.analyst.reading.claims import Claim, Rank
from fieldnote.analyst.reading.mentions import goods_before
from fieldnote.analyst.reading.parsing import Parsed
from fieldnote.analyst.reading.tokens import Token, at, back

_FLASH_SENTENCES = 2

subject_of = lru_cache(maxsize=20_000)(canonical_subject)


@dataclass(frozen=True, slots=True)
class Story:
    markets: frozenset[str]
    """The goods that it shows to be traded."""
    staples: frozenset[str]
    """Those of them that it is about, and does not only touch on."""
    theme: str | None
    """Those that its title names, or else those most spoken of."""
    place: str | None
    is_of_shares: bool
    """It opens on the stock market, so its "stocks" are shares."""
    crop_year: str | None
    """That of most of its forecasts. A crop report does not repeat it in each sentence."""
    is_flash: bool
    """Too short to introduce its market, so read as a headline is."""

    def has_market(self, subject: str, claim: Claim, parsed: Parsed) -> bool:
        """Whether "X gains" or "X rates rise" is about a market: people and rivers rise too."""
        mention = claim.mention
        if "or_shares" in mention.traits and (self.is_of_shares or "shares" in parsed.traits):
            return False
        known = subject in self.markets
        if mention.measure and "loose" not in mention.traits:
            return bool(mention.goods) or known or not _is_off_topic(claim)
        if mention.measure == "risk":
            return (known and bool(mention.goods)) or _names_a_measure(parsed)
        if known:
            return True
        if not mention.goods or _is_off_topic(claim) or mention.definite:
            return False
        is_listed = is_listed_market(subject)
        if is_listed and mention.measure:
            return True
        if not is_listed and self._is_a_name(subject, claim, parsed):
            return False
        is_stated = claim.clause.has_own_subject or bool(mention.measure)
        is_headline = (parsed.in_title and is_listed) or (
            self.is_flash and (parsed.in_title or is_stated)
        )
        is_price = mention.measure == "price" and claim.rank is Rank.MOVE
        return is_headline or is_price or subject == self.theme or _is_quoted(claim)

    def _is_a_name(self, subject: str, claim: Claim, parsed: Parsed) -> bool:
        """A company's, by the news around it or by its capitals."""
        if "company" in parsed.traits:
            return True
        text = parsed.sentence.text
        name = text[claim.noun.start : claim.noun.end].split()
        if claim.mention.measure or not all(word[0].isupper() for word in name):
            return False
        is_in_prose = text[claim.noun.end :].lstrip()[:1].islower()
        strays = self.theme not in (None, subject) and not parsed.in_title
        return strays or "shares" in parsed.traits or (len(name) > 1 and is_in_prose)


def read_story(sentences: list[Parsed], published_on: date) -> Story:
    counts = Counter(goods for parsed in sentences for goods in _traded_goods(parsed) if goods)
    title = [parsed for parsed in sentences if parsed.in_title]
    in_title = [goods for parsed in title for _, goods in named_goods(parsed)]
    opening = sentences[: len(title) + 1]
    is_flash = len(sentences) - len(title) <= _FLASH_SENTENCES
    staples = [goods for goods, count in counts.most_common() if count > 1 or is_flash]
    themes = [goods for goods in in_title if goods in counts] or staples
    return Story(
        markets=frozenset(counts),
        staples=frozenset({*staples, *themes}),
        theme=themes[0] if themes else _likely_theme(in_title, sentences[len(title) :]),
        place=_scene(opening),
        is_of_shares=any("shares" in parsed.traits for parsed in opening[-1:]),
        crop_year=_crop_year(sentences, published_on),
        is_flash=is_flash,
    )


def _likely_theme(in_title: list[str], body: list[Parsed]) -> str | None:
    """No goods are shown to be traded. Most words of a title are none: "A season of gloom"."""
    if listed := [goods for goods in in_title if is_listed_market(goods)]:
        return listed[0]
    if len(body) <= _FLASH_SENTENCES:
        return next(iter(in_title), None)
    quoted = (parsed for parsed in body if "market" in parsed.traits and _has_amount(parsed))
    named = {goods for parsed in quoted for _, goods in named_goods(parsed)} if in_title else set()
    return next((goods for goods in in_title if goods in named), None)


def _has_amount(parsed: Parsed) -> bool:
    return any(token.kind == "amount" for token in parsed.tokens)


def _crop_year(sentences: list[Parsed], published_on: date) -> str | None:
    years = Counter(
        token.word
        for parsed in sentences
        if parsed.traits & {"forecasts", "ahead"}
        for token in parsed.tokens
        if token.kind == "time" and "/" in token.word
    )
    return next((find_period(year, published_on) for year, _ in years.most_common(1)), None)


def _scene(opening: list[Parsed]) -> str | None:
    """Where the title or the first sentence sets the story, or else its local dateline."""
    for parsed in opening:
        tokens = parsed.tokens
        places = [
            token for token in tokens if token.kind == "place" and _is_in_main_clause(token, parsed)
        ]
        located = [place for place in places if at(tokens, tokens.index(place) - 1).word == "in"]
        if found := located or (places if parsed.in_title else []):
            return found[0].word
    titled = (token for parsed in opening if parsed.in_title for token in parsed.tokens)
    if any(token.kind == "place" for token in titled):
        return None
    return next((parsed.dateline for parsed in opening if parsed.dateline), None)


def _is_in_main_clause(place: Token, parsed: Parsed) -> bool:
    """Not China in "copper falls as China slows" or in "exports to China"."""
    before = parsed.tokens[: parsed.tokens.index(place)]
    aside = any(token.word == "as" or "cause" in token.traits for token in before)
    return not aside and back(before).word not in ("to", "from")


def named_goods(parsed: Parsed) -> list[tuple[int, str]]:
    """Whatever might be goods in a sentence, each with the offset at which it ends."""
    return [
        (token.end, subject)
        for index, token in enumerate(parsed.tokens)
        if token.kind == "word" and at(parsed.tokens, index + 1).kind != "word"
        if (subject := subject_of(goods_before(parsed.tokens, index + 1) or ""))
    ]


def heading(parsed: Parsed) -> str | None:
    """The goods of "WHEAT: Stocks are lowered" and of "For barley, prices rose"."""
    first, second, third, fourth = (at(parsed.phrases, index) for index in range(4))
    capitals = parsed.sentence.text[first.start : first.end].isupper()
    if parsed.sentence.opens_paragraph and second.word == ":" and capitals:
        label = first
    elif first.word in ("for", "as for") and third.word == "," and fourth.is_measured:
        label = second
    else:
        return None
    return next((subject_of(each.goods) for each in label.mentions if each.goods), None)


def _traded_goods(parsed: Parsed) -> Iterator[str]:
    """As in "onion prices", "onion growers" and "the onion market"."""
    for phrase in parsed.phrases:
        for mention in phrase.mentions:
            if mention.goods and mention.measure and "loose" not in mention.traits:
                yield subject_of(mention.goods)
    for index, token in enumerate(parsed.tokens):
        deals = token.kind in ("person", "filler") and "market" in token.traits
        if deals and (goods := goods_before(parsed.tokens, index)):
            yield subject_of(goods)
    if goods := heading(parsed):
        yield goods


def _names_a_measure(parsed: Parsed) -> bool:
    measures = (token for token in parsed.tokens if token.kind in ("measure", "state"))
    return any("loose" not in token.traits for token in measures)


def _is_off_topic(claim: Claim) -> bool:
    """As in "gains in the polls", but not "gains on election fears" or "gains $2 in a storm"."""
    tokens = list(takewhile(lambda token: "cause" not in token.traits, claim.clause.tokens))
    priced = any(token.kind == "amount" and "market" in token.traits for token in tokens)
    return not priced and any("elsewhere" in token.traits for token in tokens)


def _is_quoted(claim: Claim) -> bool:
    """In a market report, goods move by a percentage or stand at a sum."""
    amounts = (token for token in claim.clause.tokens if token.kind == "amount")
    quoted = any(amount.traits & {"market", "percent"} for amount in amounts)
    return quoted and claim.noun is claim.clause.subject
