"""What a whole document says of its markets, for the sentences that leave it unsaid."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from fieldnote.analyst.naming.subjects import canonical_subject
from fieldnote.analyst.reading.claims import Claim
from fieldnote.analyst.reading.lexicon import Trait
from fieldnote.analyst.reading.phrases import find_phrases, goods_before
from fieldnote.analyst.reading.sentences import Sentence
from fieldnote.analyst.reading.tokens import Token, at, tokenise


@dataclass(frozen=True, slots=True)
class Parsed:
    sentence: Sentence
    tokens: list[Token]
    phrases: list[Token]
    traits: frozenset[Trait]
    """Of all its words."""
    in_title: bool


def parse(sentence: Sentence, in_title: bool) -> Parsed:
    tokens = tokenise(sentence)
    traits = frozenset(trait for token in tokens for trait in token.traits)
    return Parsed(sentence, tokens, find_phrases(tokens), traits, in_title)


def traded_goods(parsed: Parsed) -> Iterator[str]:
    """Those that a sentence shows to have a market: "onion prices", "onion growers"."""
    for phrase in parsed.phrases:
        for mention in phrase.mentions:
            if mention.goods and mention.measure and "loose" not in mention.traits:
                yield canonical_subject(mention.goods)
    for index, token in enumerate(parsed.tokens):
        deals = token.kind in ("person", "filler") and "market" in token.traits
        if deals and (goods := goods_before(parsed.tokens, index)):
            yield canonical_subject(goods)


def named_goods(parsed: Parsed) -> list[tuple[int, str]]:
    """Whatever might be goods in a sentence, and where it ends."""
    ends = (
        index + 1
        for index, token in enumerate(parsed.tokens)
        if token.kind == "word" and at(parsed.tokens, index + 1).kind != "word"
    )
    return [
        (parsed.tokens[end - 1].end, canonical_subject(goods_before(parsed.tokens, end) or ""))
        for end in ends
    ]


def heading(parsed: Parsed) -> str | None:
    """The goods that head a paragraph of a crop report: "WHEAT: Stocks are lowered"."""
    first = at(parsed.phrases, 0)
    label = parsed.sentence.text[first.start : first.end]
    if parsed.sentence.opens_paragraph and at(parsed.phrases, 1).word == ":" and label.isupper():
        return next((canonical_subject(each.goods) for each in first.mentions if each.goods), None)
    return None


@dataclass(frozen=True, slots=True)
class Story:
    markets: frozenset[str]
    theme: str | None
    """The market that the title names, or else the one most spoken of."""
    place: str | None

    def has_market(self, subject: str, claim: Claim, parsed: Parsed) -> bool:
        """Whether "X gains" or "X rates rise" is about a market, since people and rivers rise too."""
        mention = claim.mention
        if "or_shares" in mention.traits and "shares" in parsed.traits:
            return False
        if (mention.measure and "loose" not in mention.traits) or subject in self.markets:
            return True
        if mention.definite or ("elsewhere" in parsed.traits and not _speaks_of_trade(parsed)):
            return False
        if mention.measure:
            return mention.measure != "risk" or _speaks_of_trade(parsed)
        return parsed.in_title or subject == self.theme or _is_quoted(claim)


def _speaks_of_trade(parsed: Parsed) -> bool:
    return "market" in parsed.traits or any(
        token.kind == "measure" and "loose" not in token.traits for token in parsed.tokens
    )


def _is_quoted(claim: Claim) -> bool:
    """In a market report, goods move by a sum or a percentage."""
    return claim.noun is claim.clause.subject and any(
        token.kind == "amount" and " " in token.word for token in claim.clause.tokens
    )


def read_story(sentences: list[Parsed]) -> Story:
    counts = Counter(goods for parsed in sentences for goods in traded_goods(parsed) if goods)
    title = [parsed for parsed in sentences if parsed.in_title]
    in_title = [goods for parsed in title for _, goods in named_goods(parsed)]
    themes = (
        [goods for goods in in_title if goods in counts]
        or [*dict(counts.most_common(1))]
        or in_title
    )
    places = [token.word for parsed in title for token in parsed.tokens if token.kind == "place"]
    # "Nashik: ..." is local news, while a wire's "LONDON (Reuters)" is only where it was filed.
    for parsed in sentences[len(title) : len(title) + 1]:
        if at(parsed.tokens, 0).kind == "place" and at(parsed.tokens, 1).word == ":":
            places.append(parsed.tokens[0].word)
    return Story(frozenset(counts), next(iter(themes), None), next(iter(places), None))
