"""Signals from a document, by rules alone."""

from dataclasses import dataclass
from datetime import date
from itertools import islice

from fieldnote.analyst.reading.claims import Claim, Rank, find_claims
from fieldnote.analyst.reading.parsing import Parsed, parse
from fieldnote.analyst.reading.sentences import split_sentences
from fieldnote.analyst.reading.setting import crop_year_of, setting_of
from fieldnote.analyst.reading.story import Story, heading, named_goods, read_story, subject_of
from fieldnote.common.contracts.sources import Movement, Signal

MOST_SIGNALS = 400
_DIRECTIONS: dict[int, Movement] = {1: "up", -1: "down", 0: "flat"}


def read_signals(title: str, text: str, published_on: date) -> list[Signal]:
    """In the order of the sentences, the title first, and each sentence's main signal first."""
    sentences: dict[tuple[str, ...], Parsed] = {}
    for part, in_title in ((title, True), (text, False)):
        for sentence in split_sentences(part):
            if (words := tuple(sentence.words)) not in sentences:
                sentences[words] = parse(sentence, in_title)
    story = read_story([*sentences.values()])
    reader = _Reader(story, published_on, story.theme)
    signals = (signal for parsed in sentences.values() for signal in reader.read(parsed))
    return list(islice(signals, MOST_SIGNALS))


@dataclass(slots=True)
class _Reader:
    """It carries from one sentence to the next what a writer does not say twice."""

    story: Story
    published_on: date
    subject: str | None
    place: str | None = None
    crop_year: str | None = None

    def read(self, parsed: Parsed) -> list[Signal]:
        self.subject = heading(parsed) or self.subject
        self.crop_year = crop_year_of(parsed, self.published_on) or self.crop_year
        if parsed.sentence.opens_paragraph:
            self.place = None
        goods = [(end, name) for end, name in named_goods(parsed) if name in self.story.staples]
        found: dict[tuple[object, ...], tuple[Signal, Claim]] = {}
        for claim in find_claims(parsed.clauses):
            subject = self._subject(claim, goods)
            if subject and (signal := self._signal(subject, claim, parsed)):
                place = signal.place if claim.rank is Rank.MOVE else None
                key = (subject, signal.measure, signal.period, signal.forecast)
                if key not in found or (place and place != found[key][0].place):
                    found.setdefault((*key, place) if key in found else key, (signal, claim))
                if claim.mention.goods:
                    goods.append((claim.noun.end, subject))
        self._remember(next(iter(found.values()), None), goods)
        return [signal for signal, _ in found.values()]

    def _remember(self, main: tuple[Signal, Claim] | None, goods: list[tuple[int, str]]) -> None:
        """A sentence changes the subject by its main claim, and never by an aside."""
        if main and main[1].rank <= Rank.LEVEL:
            self.subject, self.place = main[0].subject, main[0].place
        elif goods and goods[0][1] in self.story.staples:
            self.subject = goods[0][1]

    def _subject(self, claim: Claim, goods: list[tuple[int, str]]) -> str | None:
        if claim.mention.goods and (named := subject_of(claim.mention.goods)):
            return named
        nearest = min(goods, key=lambda each: abs(each[0] - claim.noun.start), default=None)
        return nearest[1] if nearest else self.subject

    def _signal(self, subject: str, claim: Claim, parsed: Parsed) -> Signal | None:
        if _is_a_rule(claim, parsed) or not self.story.has_market(subject, claim, parsed):
            return None
        setting = setting_of(claim, parsed, self.published_on)
        if (claim.stance.earlier or setting.earlier) and not setting.period:
            return None

        inherited = self.story.place if claim.mention.goods else self.place or self.story.place
        text = parsed.sentence.text
        return Signal(
            subject=subject,
            measure=claim.mention.measure or "price",
            direction=_DIRECTIONS[claim.sign],
            quote=text,
            place=setting.place or (None if setting.everywhere else inherited),
            period=setting.period or self.crop_year,
            size=" ".join(text[claim.size.start : claim.size.end].split()) if claim.size else None,
            forecast=claim.stance.forecast or setting.ahead or "ahead" in claim.mention.traits,
        )


def _is_a_rule(claim: Claim, parsed: Parsed) -> bool:
    """What usually happens, or would on some condition, is not news of what is happening."""
    if "habit" in parsed.traits:
        return True
    if claim.stance.forecast:
        return any({"condition", "supposes"} <= token.traits for token in parsed.tokens)
    tensed = any(
        token.form in ("ed", "ing") or "finite" in token.traits for token in claim.clause.tokens
    )
    return "condition" in parsed.traits and not tensed and not parsed.in_title
