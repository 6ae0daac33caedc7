"""What a whole document says of its markets, for the sentences that leave it unsaid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import takewhile

from fieldnote.analyst.naming.periods import find_period
from fieldnote.analyst.naming.subjects import canonical_subject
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
    crop_year: str | None
    """That of most of its forecasts. A crop report does not repeat it in each sentence."""
    is_flash: bool
    """Too short to introduce its market, so read as a headline is."""

    def has_market(self, subject: str, claim: Claim, parsed: Parsed) -> bool:
        """Whether "X gains" or "X rates rise" is about a market: people and rivers rise too."""
        mention = claim.mention
        if "or_shares" in mention.traits and "shares" in parsed.traits:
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
        is_headline = parsed.in_title or (self.is_flash and claim.clause.has_own_subject)
        is_price = mention.measure == "price" and claim.rank is Rank.MOVE
        return is_headline or is_price or subject == self.theme or _is_quoted(claim)


def read_story(sentences: list[Parsed], published_on: date) -> Story:
    counts = Counter(goods for parsed in sentences for goods in _traded_goods(parsed) if goods)
    title = [parsed for parsed in sentences if parsed.in_title]
    in_title = [goods for parsed in title for _, goods in named_goods(parsed)]
    is_flash = len(sentences) - len(title) <= _FLASH_SENTENCES
    staples = [goods for goods, count in counts.most_common() if count > 1 or is_flash]
    themes = [goods for goods in in_title if goods in counts] or staples
    return Story(
        markets=frozenset(counts),
        staples=frozenset({*staples, *themes}),
        theme=next(iter(themes or in_title), None),
        place=_scene(sentences[: len(title) + 1]),
        crop_year=_crop_year(sentences, published_on),
        is_flash=is_flash,
    )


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
    """Where the title or the first sentence sets the story.

    "Nashik: ..." is local news, while a wire's "LONDON (Reuters)" is only where it was filed.
    """
    for parsed in opening:
        tokens = parsed.tokens
        places = [
            token for token in tokens if token.kind == "place" and _is_in_main_clause(token, parsed)
        ]
        for place in places:
            index = tokens.index(place)
            if at(tokens, index - 1).word == "in" or at(tokens, index + 1).word == ":":
                return place.word
        if places and parsed.in_title:
            return places[0].word
    return None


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
