"""What a turn, or one part of it, says in so many words. The conversation supplies the rest."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal

from fieldnote.common.contracts.agronomy import Product, Target
from fieldnote.common.contracts.farm_talk import FarmQuestion, FarmRequest, FarmTask
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.requests import Period
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.common.vocabulary.outcomes import Report, read_cause, read_outcome
from fieldnote.common.vocabulary.quantities import ACRES_IN
from fieldnote.understanding.farm.days import Day, read_period
from fieldnote.understanding.farm.details import Details
from fieldnote.understanding.farm.intents import intent_of
from fieldnote.understanding.farm.language import language_of
from fieldnote.understanding.farm.naming import product_of, target_of
from fieldnote.understanding.farm.sentence import LONGEST_MENTION, Found, Sentence, T

_SPRAY = ("product", "target", "day")
DETAILS: dict[FarmTask, tuple[str, ...]] = {
    "check": ("product", "target", "amount"),
    "advise": ("target",),
    "window": (),
    "history": ("target", "outcome", "period"),
    "ledger": ("period",),
    "record_spray": (*_SPRAY, "amount", "dose", "outcome", "cause"),
    "correct_spray": (*_SPRAY, "amount", "dose"),
    "withdraw_spray": _SPRAY,
    "report_outcome": (*_SPRAY, "amount", "dose", "outcome", "cause"),
    "answer_advice": (),
    "observation": ("text", "day"),
    "tip": ("text",),
    "add_plot": ("text", "crop", "village", "area_acres", "day", "harvest_on"),
    "set_season": ("crop", "day", "harvest_on"),
    "prices": ("crop", "amount"),
    "crop_trend": (),
    "village_view": ("product", "target"),
}
"""The fields of a request that each task takes from the user's words."""
ACROSS: tuple[FarmTask, ...] = ("prices", "crop_trend", "village_view")
QUESTIONS: tuple[FarmTask, ...] = ("ledger", "history", "window", "advise", "check", *ACROSS)
"""The tasks that write no record, the most particular first."""


@dataclass(frozen=True)
class Wish:
    task: FarmTask | None = None
    cues: frozenset[str] = frozenset()
    """The tags of its words, their meanings as `tag.meaning`, and its intent."""
    product: Product | None = None
    target: Target | None = None
    amount: Decimal | None = None
    dose: str = ""
    when: Day | None = None
    day: date | None = None
    harvest_on: date | None = None
    outcome: Report | None = None
    cause: str = ""
    period: Period | None = None
    crop: str = ""
    village: str = ""
    area_acres: float | None = None
    text: str = ""
    symptoms: str = ""
    doubt: FarmQuestion | None = None
    """About a detail that was given, and cannot be taken."""

    def onto(self, draft: FarmRequest) -> FarmRequest:
        return draft.model_copy(update=self.stated(draft.task))

    def stated(self, task: FarmTask) -> dict[str, object]:
        values = {name: getattr(self, name) for name in DETAILS[task]}
        return {name: value for name, value in values.items() if value not in (None, "")}


def read_wish(
    sentence: Sentence, part: Collection[int], details: Details, catalogue: Catalogue, today: date
) -> Wish:
    """`part` holds the positions of the words to read."""
    details, cues = details.among(part), cues_in(sentence, part, details)
    words = " ".join(sentence.said(range(at, at + 1)) for at in part if at not in sentence.taken)
    described = not details.pests and catalogue.pests.likely(words).pests
    wish = Wish(
        cues=cues,
        product=product_of((one.value for one in details.products), catalogue),
        target=target_of((one.value for one in details.pests), catalogue),
        dose=", ".join(one.value for one in details.doses)[:LONGEST_MENTION],
        outcome=read_outcome(words, asked=False) or _seeming(cues, words),
        cause=read_cause(words) or "",
        crop=next((catalogue.crops.identify(one.value) or "" for one in details.crops), "")
        or _crop_in_doubt(sentence),
        symptoms=words if described else "",
    )
    wish = _with_figures(_with_days(wish, sentence, details.days, today), sentence, details)
    wish = replace(wish, task="tip" if _is_tip(wish) else _asked(wish) or _told(wish))
    if wish.task in ("history", "ledger"):
        # "Did Confidor work?" wants its outcome, whatever that was.
        outcome = None if wish.product else wish.outcome
        return replace(
            wish, period=_period_asked(sentence.text, today), outcome=outcome, doubt=None
        )
    if wish.task is None and not (wish.product or wish.amount):
        wish = replace(wish, period=read_period(sentence.rest(), today))  # "And last year?"
    doubt = _doubt(wish, sentence, details, today)
    if doubt and len(details.days) > 1:
        wish = replace(wish, day=None)  # Whichever product is chosen, its day is in doubt too.
    return replace(wish, doubt=doubt or wish.doubt)


def _crop_in_doubt(sentence: Sentence) -> str:
    in_telugu = sentence.hits("crop_in_telugu") if language_of(sentence) == "te" else []
    return next((hit.meaning for hit in (*sentence.hits("crop_named"), *in_telugu)), "")


def _period_asked(text: str, today: date) -> Period | None:
    """To the reader of dates, the "worked last" of "what worked last year?" is one phrase."""
    sentence = Sentence(text)
    for hit in sentence.hits("outcome"):
        sentence.take(range(hit.at[0], hit.at[0] + 1), None)
    return read_period(sentence.rest(), today)


def cues_in(sentence: Sentence, part: Collection[int], details: Details) -> frozenset[str]:
    """Those of the lexicon, and the intent if the words bear it out."""
    cues, said = sentence.cues(part), details.among(part)
    intent = intent_of(sentence, part, said)
    kind = intent.partition(".")[0]
    return cues | {intent, kind} if _bears_out(kind, cues, said) else cues


def _bears_out(kind: str, cues: frozenset[str], said: Details) -> bool:
    match kind:
        case "ask" if said.products and "check" in cues:
            return False
        case "ask" if said.products and "tell.sprayed" in cues:
            return bool(cues & {"asking", "gist.record", "gist.remedy"})
        case "ask":
            return bool(said.pests or cues & {"asking", "gist", "topic.farm", "check"})
        case "check":
            tells = cues & {"tell.sprayed", "outcome"}
            return bool(said.products or cues & {"asking", "again"}) and not tells
        case "tell":
            return bool(said.products) and not cues & {"asking", "supposing", "tell", "offer"}
        case "seems":
            return not cues & {"outcome", "cause", "asking", "supposing", "check", "tell"}
    return False


def _seeming(cues: frozenset[str], words: str) -> Report | None:
    """An outcome that the lexicon lacks. A bare "poor" is one only as a reply."""
    if "seems" not in cues or read_outcome(words):
        return None
    return "failed" if "seems.failed" in cues else "worked"


def _is_tip(wish: Wish) -> bool:
    """Lore may say that a thing "is good", and still ask nothing."""
    lore = "tell.tip" in wish.cues or {"elder", "says"} <= wish.cues
    return lore and not wish.cues & {"asking", "ask"}


def _asked(wish: Wish) -> FarmTask | None:
    task = next((task for task in QUESTIONS if {f"ask.{task}", task} & wish.cues), None)
    if task == "advise" and wish.outcome and "supposing" in wish.cues:
        return task  # "If Confidor fails, what should I spray?"
    product = wish.product
    if not product or task not in ("window", "advise"):
        return task
    # In "koi tagdi dawa batao", the strange word only says what kind.
    named = product.contents.actives or product.said != product.said.lower()
    # A check gives the window and the alternatives too.
    return "check" if named or task == "window" or wish.cues & {"offer", "check"} else task


def _told(wish: Wish) -> FarmTask | None:
    cues = wish.cues
    if "tell.add_plot" in cues:
        return "add_plot"
    if "asking.word" in cues:
        return None
    if "tell.withdraw" in cues:
        return "withdraw_spray"
    sprayed = "tell.sprayed" in cues or ("tell.used" in cues and bool(wish.product))
    if "hearsay" in cues and (sprayed or wish.outcome):
        return "check" if wish.product else "observation"
    if wish.outcome and "supposing" not in cues:
        return "report_outcome"
    if sprayed and (wish.product or not wish.cause):
        return "record_spray"
    if cues & {"tell.sown", "tell.harvest"} or ("tell.used" in cues and wish.crop):
        return None if wish.target or wish.product or wish.symptoms else "set_season"
    return "observation" if "tell.observation" in cues else None


def _with_days(wish: Wish, sentence: Sentence, days: list[Found[Day]], today: date) -> Wish:
    harvests = [day for day in days if _is_of_harvest(sentence, day.span)]
    if harvests:
        when = harvests[0].value
        done = "past" in wish.cues and "tell.sown" not in wish.cues
        wish = replace(wish, when=when, harvest_on=when.past if done else when.ahead)
    others = [day for day in days if day not in harvests]
    if not others:
        return replace(wish, day=today) if "just" in wish.cues else wish
    wish = replace(wish, when=others[0].value, day=others[0].value.past)
    if wish.day is None:
        return replace(wish, doubt=_about("day", sentence, others[:1]))
    return wish


def _is_of_harvest(sentence: Sentence, span: range) -> bool:
    """By the nearest verb, which English puts before the day, and Hindi and Telugu either side."""

    def distance(at: int) -> tuple[int, int]:
        between = sentence.words[min(at, span.start) : max(at, span.start)]
        return sum(word.pause or word.plain == "and" for word in between), len(between)

    verbs = sentence.hits("tell", "sown", "harvest", "sprayed")
    return bool(verbs) and min(verbs, key=lambda v: distance(v.at[0])).meaning == "harvest"


def _with_figures(wish: Wish, sentence: Sentence, details: Details) -> Wish:
    prices = details.prices
    totals = [one for one in prices if sentence.hit_at(one.span.start - 1, "total")]
    if len(prices) != len(details.products):  # Each product of a mix may have its own.
        prices = list({one.value.number: one for one in prices}.values())
    prices = totals[:1] or prices
    doubt = _about("amount", sentence, prices)
    if len(prices) > 1 and len(prices) != len(details.products):
        return replace(wish, doubt=doubt)
    try:
        total = sum(one.value.number for one in prices)
        amount = replace(prices[0].value, number=Decimal(total)).rupees if prices else None
    except Refusal:
        return replace(wish, doubt=doubt)
    # An area in bighas is left out, as the reading back then shows.
    areas = [one.value.acres for one in details.areas if one.value.unit in ACRES_IN]
    return replace(wish, amount=amount, area_acres=next(filter(None, areas), None))


def _doubt(wish: Wish, sentence: Sentence, details: Details, today: date) -> FarmQuestion | None:
    """Products that are no mix, a spray with two days, or a price that is not the whole cost."""
    products, records = details.products, wish.task in ("record_spray", "report_outcome")
    # "I sprayed on Monday, and today I saw that it had failed."
    days = [one for one in details.days if not (wish.outcome and one.value.past == today)]
    two_days = records and len({one.value.past for one in days}) > 1
    if len(products) > 1:
        between = range(products[0].span.stop, products[-1].span.start)
        apart = (
            sentence.hit_at(at, "joins", "choice") or sentence.plain(at) == "?" for at in between
        )
        if two_days or any(apart):
            return _about("product", sentence, products)
    if two_days:
        return _about("day", sentence, days)
    rates = [one for one in details.prices if sentence.hit_at(one.span.stop, "rate")]
    replies = wish.task is None and not products
    partial = rates and (records or replies) and "total" not in wish.cues
    return _about("amount", sentence, rates) if partial else None


def _about(
    about: Literal["product", "day", "amount"], sentence: Sentence, found: Sequence[Found[T]]
) -> FarmQuestion:
    said = " / ".join(sentence.said(one.span) for one in found)
    return FarmQuestion(about=about, mention=said[:LONGEST_MENTION])
