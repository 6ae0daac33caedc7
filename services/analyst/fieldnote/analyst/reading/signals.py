"""Signals from a document, by rules alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from fieldnote.analyst.naming.subjects import canonical_subject
from fieldnote.analyst.reading.claims import Claim, find_claims
from fieldnote.analyst.reading.clauses import Clause, split_clauses
from fieldnote.analyst.reading.sentences import split_sentences
from fieldnote.analyst.reading.setting import period_of, place_of, times_of, words_around
from fieldnote.analyst.reading.story import Parsed, Story, heading, named_goods, parse, read_story
from fieldnote.common.contracts.sources import Movement, Signal

MOST_SIGNALS = 400
_DIRECTIONS: dict[int, Movement] = {1: "up", -1: "down", 0: "flat"}


def read_signals(title: str, text: str, published_on: date) -> list[Signal]:
    """In the order of the sentences, the title first, and each sentence's main signal first."""
    sentences: dict[str, Parsed] = {}
    for part, in_title in ((title, True), (text, False)):
        for sentence in split_sentences(part):
            said = " ".join(sentence.words)
            if said not in sentences:
                sentences[said] = parse(sentence, in_title)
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
    crop_year: str | None = None

    def read(self, parsed: Parsed) -> list[Signal]:
        self.subject = heading(parsed) or self.subject
        if parsed.sentence.opens_paragraph:
            self.crop_year = None
        goods = [(end, name) for end, name in named_goods(parsed) if name in self.story.markets]
        signals: dict[tuple[object, ...], Signal] = {}
        for signal in self._signals(parsed, goods):
            key = (signal.subject, signal.measure, signal.place, signal.period, signal.forecast)
            signals.setdefault(key, signal)
        if goods:
            self.subject = goods[0][1]
        return list(signals.values())

    def _signals(self, parsed: Parsed, goods: list[tuple[int, str]]) -> Iterator[Signal]:
        if "habit" in parsed.traits:
            return
        clauses = _asserted(split_clauses(parsed.phrases), parsed)
        claims = _in_parallel(list(find_claims(clauses)))
        for claim in sorted(claims, key=lambda claim: claim.rank):
            if claim.stance.forecast and "supposes" in parsed.traits:
                continue
            subject = self._subject(claim, goods)
            if subject and self.story.has_market(subject, claim, parsed):
                if signal := self._signal(subject, claim, clauses, parsed):
                    goods = goods or [(claim.noun.end, subject)]
                    yield signal

    def _subject(self, claim: Claim, goods: list[tuple[int, str]]) -> str | None:
        if claim.mention.goods:
            return canonical_subject(claim.mention.goods)
        nearest = min(goods, key=lambda each: abs(each[0] - claim.noun.start), default=None)
        return nearest[1] if nearest else self.subject

    def _signal(
        self, subject: str, claim: Claim, clauses: list[Clause], parsed: Parsed
    ) -> Signal | None:
        around = words_around(claim, clauses, parsed)
        times = times_of(claim, parsed.tokens, around)
        period = period_of(times, parsed, self.published_on)
        if not period and (claim.stance.earlier or any("earlier" in t.traits for t in times)):
            return None
        if period and "/" in period:
            self.crop_year = period
        everywhere = any("everywhere" in parsed.tokens[index].traits for index in around)
        text = parsed.sentence.text
        return Signal(
            subject=subject,
            measure=claim.mention.measure or "price",
            direction=_DIRECTIONS[claim.sign],
            quote=text,
            place=place_of(claim, parsed.tokens, around)
            or (None if everywhere else self.story.place),
            period=period or self.crop_year,
            size=text[claim.size.start : claim.size.end] if claim.size else None,
            forecast=claim.stance.forecast,
        )


def _asserted(clauses: list[Clause], parsed: Parsed) -> list[Clause]:
    """A question asserts nothing, though what comes before its colon may."""
    if not parsed.sentence.text.endswith("?"):
        return clauses
    stops = [number for number, clause in enumerate(clauses) if clause.opener.kind == "stop"]
    return clauses[: stops[-1]] if stops else []


def _in_parallel(claims: list[Claim]) -> list[Claim]:
    """In "wheat exports rose while corn fell", it is the exports of corn that fell."""
    for number in range(1, len(claims)):
        earlier, claim = claims[number - 1], claims[number]
        beside = claim.clause.opener.kind in ("and", "comma") and claim.noun is claim.clause.subject
        led = earlier.noun is earlier.clause.subject and not earlier.mention.condition
        if beside and led and not claim.mention.measure and earlier.mention.measure:
            mention = replace(
                claim.mention, measure=earlier.mention.measure, traits=frozenset({"loose"})
            )
            claims[number] = replace(claim, mention=mention)
    return claims
