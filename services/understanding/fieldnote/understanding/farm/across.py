"""Whether a turn asks what a crop fetches, how it looks from above, or what fails in a village."""

from dataclasses import replace
from datetime import date
from typing import Literal

from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.understanding.farm.details import take_known
from fieldnote.understanding.farm.sentence import LONGEST_MENTION, Sentence, span_of
from fieldnote.understanding.farm.wishes import QUESTIONS, Wish
from fieldnote.understanding.market.cues import Cues

Across = Literal["prices", "crop_trend", "village_view"]

_LEAST_BID = 1000
"""Rupees."""
_ASKS = frozenset({"asking", "gist.record", "gist.amount"})
_AFTER_A_PLACE = (("place", "previous"), ("mandi", "word"), ("widely", "village"))
_OF_SPRAYING = frozenset({"topic.farm", "gist.weather", "gist.money", "gist.remedy", "offer"})


def task_across(text: str, wish: Wish, *, names_plot: bool) -> Across | None:
    if _asks_what_fails(wish):
        return "village_view"
    if asks_after_spray(wish):
        return "crop_trend"
    market = Cues(text)
    # In "bechne me fayda hai?", the word for profit also says that a spray has worked.
    asks_to_sell = "asking" in wish.cues and market.has("side.seller") and wish.outcome
    records = wish.task not in (None, "observation", *QUESTIONS) and not asks_to_sell
    if records or (wish.target and wish.target.pests):
        return None
    if _asks_for_prices(market, _without_a_town(text, wish)):
        return "prices"
    return "crop_trend" if _asks_after_crop(wish, names_plot) else None


def asks_after_spray(wish: Wish) -> bool:
    """As "what did the satellite see after the spray?" does."""
    return {"overhead", "after_spray"} <= wish.cues and wish.task != "report_outcome"


def _without_a_town(text: str, wish: Wish) -> Wish:
    """Guntur is a mandi, and a brand too."""
    start = text.find(wish.product.said) if wish.product else -1
    if not wish.product or start < 0:
        return wish
    sentence = Sentence(text)
    placed = _is_placed(sentence, sentence.span(start, start + len(wish.product.said)))
    return replace(wish, product=None) if placed else wish


def _asks_what_fails(wish: Wish) -> bool:
    cues = wish.cues
    if "failing.whole" in cues:
        return "plot" not in cues
    if "failing" not in cues or not cues & _ASKS or cues & {"supposing", "gist.remedy", "check"}:
        return False
    of_one_spray = cues & {"plot", "mine", "tell.sprayed"}
    asks_openly = "asking.word" in cues or "place" in cues
    return "widely" in cues or ("failing.now" in cues and asks_openly and not of_one_spray)


def _asks_for_prices(market: Cues, wish: Wish) -> bool:
    product = wish.product
    # In "bechna theek rahega?", the word for selling stands where a product's name would.
    of_product = product and (product.contents.actives or not Cues(product.said).hits)
    if of_product or "topic.farm" in wish.cues:
        return False
    priced = market.has("measure.traded", "measure.quoted", "measure.implied")
    of_crop = bool(wish.crop) or "growing" in wish.cues
    timed = priced and (market.has("ago.0") or "moving" in wish.cues)
    signs = (priced, market.has("own.market"), of_crop, timed)
    # A pack of pesticide seldom costs what a quintal fetches.
    bid = (wish.amount or 0) >= _LEAST_BID
    if "trader" in wish.cues and (bid or priced or (of_crop and wish.amount)):
        return True
    spending = wish.amount or (wish.task == "ledger" and "gist.money" in wish.cues)
    holds = "holding.whole" in wish.cues or ("holding" in wish.cues and (of_crop or priced or bid))
    return market.has("side.seller") or holds or (sum(signs) > 1 and not spending)


def _asks_after_crop(wish: Wish, names_plot: bool) -> bool:
    cues = wish.cues
    # "How is Zorvex for cotton?" asks about a product that nobody knows.
    of_product = wish.product and (wish.product.contents.actives or "faring.state" not in cues)
    if of_product or cues & _OF_SPRAYING or cues & {"trouble", "tell.observation"}:
        return False
    of_crop = bool(wish.crop or names_plot or cues & {"growing", "plot"})
    if "overhead" in cues:
        return of_crop or "mine" in cues
    asks = bool(cues & {"faring.how", "asking", "check", "gist.record", "tell_me"})
    return "faring.whole" in cues or (of_crop and asks and "faring" in cues and not wish.symptoms)


def place_in(text: str, catalogue: Catalogue, today: date) -> str:
    """Words that stand where a mandi's or a village's name would."""
    sentence = Sentence(text)
    brands = [found.span for found in take_known(sentence, catalogue, today).products]
    for hit in (*Cues(text).hits, *sentence.hits("seen"), *sentence.hits("mandi")):
        if hit.tag not in ("filler", "premises"):
            sentence.take(span_of(hit), None)
    runs = list(sentence.strange_runs())
    placed = (run for run in (*runs, *brands) if _is_placed(sentence, run))
    # A capital says nothing of the first word, unless a crop follows: "Adoni cotton rate".
    proper = (
        run
        for run in runs
        if sentence.is_capitalised(run.start)
        and (run.start or run.stop in sentence.taken)
        and not any(hit.tag == "until" for hit in sentence.hits_at(run.start - 1))
    )
    return next(map(sentence.said, (*placed, *proper)), "")[:LONGEST_MENTION]


def _is_placed(sentence: Sentence, run: range) -> bool:
    followed = any((hit.tag, hit.meaning) in _AFTER_A_PLACE for hit in sentence.hits_at(run.stop))
    return followed or bool(sentence.hit_at(run.start - 1, "place", "next"))
