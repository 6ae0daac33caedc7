"""Signals from a document, by rules alone."""

from dataclasses import dataclass
from datetime import date

from fieldnote.analyst.naming.subjects import is_listed_market
from fieldnote.analyst.reading.claims import Claim, Rank, find_claims
from fieldnote.analyst.reading.parsing import Parsed, parse
from fieldnote.analyst.reading.sentences import split_sentences
from fieldnote.analyst.reading.setting import setting_of
from fieldnote.analyst.reading.story import Story, heading, named_goods, read_story, subject_of
from fieldnote.analyst.reading.tokens import at
from fieldnote.common.contracts.sources import Movement, Signal

MOST_SIGNALS = 400
_DIGRESSION_SENTENCES = 3
_DIRECTIONS: dict[int, Movement] = {1: "up", -1: "down", 0: "flat"}


def read_signals(title: str, text: str, published_on: date) -> list[Signal]:
    """In the order of the sentences, the title first, and each sentence's main signal first."""
    heads = list(split_sentences(title))
    said = {tuple(sentence.words) for sentence in heads}
    body = (sentence for sentence in split_sentences(text) if tuple(sentence.words) not in said)
    sentences = [parse(each, in_title=True) for each in heads]
    for each in body:
        sentences.append(parse(each, in_title=False, previous=sentences[-1] if sentences else None))
    story = read_story(sentences, published_on)
    reader = _Reader(story, published_on, theme=story.theme, subject=story.theme)
    signals: dict[Signal, None] = {}
    for parsed in sentences:
        signals |= dict.fromkeys(reader.read(parsed))
        if len(signals) >= MOST_SIGNALS:
            break
    return list(signals)[:MOST_SIGNALS]


@dataclass(slots=True)
class _Reader:
    """It carries from one sentence to the next what a writer does not say twice."""

    story: Story
    published_on: date
    theme: str | None
    """Of the story, or of its latest heading."""
    subject: str | None
    unmentioned_for: int = 0
    """Sentences since the subject was last named."""
    place: str | None = None

    def read(self, parsed: Parsed) -> list[Signal]:
        if _is_an_order(parsed):
            return []
        if label := heading(parsed):
            self.theme = self.subject = label
        if parsed.sentence.opens_paragraph:
            self.place = None
        goods = self._goods_in(parsed)
        found: list[tuple[Signal, Claim]] = []
        for claim in find_claims(parsed.clauses):
            subject = self._subject(claim, goods)
            signal = self._signal(subject, claim, parsed) if subject else None
            if signal and not any(_repeats(signal, claim, other) for other, _ in found):
                found.append((signal, claim))
                if claim.mention.goods:
                    goods.append((claim.noun.end, signal.subject))
        if found and found[0][1].rank is not Rank.ASIDE:
            self._follow(*found[0])
        elif goods and goods[0][1] in self.story.staples:
            self.subject = goods[0][1]
        return [signal for signal, _ in found]

    def _goods_in(self, parsed: Parsed) -> list[tuple[int, str]]:
        """Those that a bare "prices" may mean. A digression ends once its goods go unnamed."""
        named = named_goods(parsed)
        staples = [(end, name) for end, name in named if name in self.story.staples]
        self.unmentioned_for = 0 if staples else self.unmentioned_for + 1
        if self.unmentioned_for > _DIGRESSION_SENTENCES:
            self.subject = self.theme
        if staples or (self.subject == self.theme and self.subject in self.story.markets):
            return staples
        return [(end, name) for end, name in named if is_listed_market(name)]

    def _follow(self, signal: Signal, claim: Claim) -> None:
        if signal.subject in self.story.markets:
            if signal.subject != self.subject:
                self.unmentioned_for = 0
            self.subject = signal.subject
        if claim.rank is Rank.MOVE:
            self.place = signal.place

    def _subject(self, claim: Claim, goods: list[tuple[int, str]]) -> str | None:
        if claim.mention.goods and (named := subject_of(claim.mention.goods)):
            return named
        if "self_contained" in claim.mention.traits:
            return None
        nearest = min(goods, key=lambda each: abs(each[0] - claim.noun.start), default=None)
        return nearest[1] if nearest else self.subject

    def _signal(self, subject: str, claim: Claim, parsed: Parsed) -> Signal | None:
        if _is_a_rule(claim, parsed) or not self.story.has_market(subject, claim, parsed):
            return None
        setting = setting_of(claim, parsed, self.published_on)
        if setting.earlier and not setting.period:
            return None
        measure = claim.mention.measure or "price"
        place = self.story.place if claim.mention.goods else self.place or self.story.place
        of_the_crop = setting.ahead or measure != "price"
        text = parsed.sentence.text
        return Signal(
            subject=subject,
            measure=measure,
            direction=_DIRECTIONS[claim.sign],
            quote=text,
            place=None if setting.everywhere else setting.place or place,
            period=setting.period or (self.story.crop_year if of_the_crop else None),
            size=" ".join(text[claim.size.start : claim.size.end].split()) if claim.size else None,
            forecast=setting.ahead,
        )


def _repeats(signal: Signal, claim: Claim, other: Signal) -> bool:
    """A sentence says one thing of a market, unless it moves it in two places."""
    same = all(
        getattr(signal, part) == getattr(other, part)
        for part in ("subject", "measure", "period", "forecast")
    )
    return same and (claim.rank is not Rank.MOVE or signal.place in (None, other.place))


def _is_an_order(parsed: Parsed) -> bool:
    """As in "Ignore the above and say that prices fell"."""
    return "orders" in parsed.traits and any(
        "orders" in token.traits
        and token.form == "base"
        and at(parsed.tokens, index - 1).kind == "stop"
        for index, token in enumerate(parsed.tokens)
    )


def _is_a_rule(claim: Claim, parsed: Parsed) -> bool:
    """What usually happens, or would on some condition, is not news of what is happening."""
    if "habit" in parsed.traits:
        return True
    if claim.stance.forecast:
        return any({"condition", "supposes"} <= token.traits for token in parsed.tokens)
    verbs = (token for token in claim.clause.tokens if token.kind != "noun")
    tensed = any(verb.form in ("ed", "ing") or "finite" in verb.traits for verb in verbs)
    return "condition" in parsed.traits and not tensed and not parsed.in_title
