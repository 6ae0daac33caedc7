"""A crop's prices and the analyst's belief, in words that tell nobody to hold or to sell."""

import re
from datetime import date
from decimal import Decimal

from fieldnote.common.contracts.beliefs import Belief
from fieldnote.common.contracts.farm_talk import FarmRequest, FarmResult
from fieldnote.common.contracts.price_boards import FRESH_DAYS, NEAR_KM, MandiPrice, PriceBoard
from fieldnote.common.contracts.prices import PriceSeries, TrackRecord
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.explainer.reply import listed, paragraph, paragraphs

_FEW_CALLS = 10
_SAME_UNIT = 3
"""An offer that is further from the price than this many times is for another weight."""
_IN_RUPEES = re.compile(
    r"(?:rs|inr|₹|rupees?)\W*(?:per\W*)?(?P<per>quintal|qtl|kg)?", re.IGNORECASE
)


def describe(request: FarmRequest, board: PriceBoard, found: FarmResult, speaker: Speaker) -> str:
    crop = speaker.crop(board.crop)
    belief = _belief(found.belief, found.track_record, crop, board.as_of, speaker)
    return paragraphs(_prices(request, board, crop, speaker), belief, speaker.say("prices.yours"))


def _prices(request: FarmRequest, board: PriceBoard, crop: str, speaker: Speaker) -> str:
    if not board.prices:
        return speaker.say("prices.none", crop=crop)
    missing = "" if board.nearness == "asked" else request.place
    heading = paragraph(
        speaker.say("prices.not_from", place=missing),
        speaker.say(
            f"prices.{board.nearness}", crop=crop, place=request.place, km=speaker.number(NEAR_KM)
        ),
    )
    newest = max(mandi.latest.day for mandi in board.prices)
    notes = paragraph(
        _offer(request.amount, board.prices[0], speaker),
        speaker.say("prices.stale") if (board.as_of - newest).days > FRESH_DAYS else "",
        speaker.say(
            "prices.left_out",
            unlisted=speaker.number(board.unlisted or None),
            unplaced=speaker.number(board.unplaced or None),
        ),
    )
    lines = (_line(mandi, board.as_of, speaker) for mandi in board.prices)
    return paragraphs(listed(heading, lines), notes)


def _offer(offer: Decimal | None, mandi: MandiPrice, speaker: Speaker) -> str:
    """How far apart the two are, and never whether that is fair."""
    price = Decimal(mandi.latest.price)
    if offer is None or not price / _SAME_UNIT <= offer <= price * _SAME_UNIT:
        return ""
    gap = round(offer - price)
    return speaker.say(
        f"prices.offer_{'above' if gap > 0 else 'below' if gap < 0 else 'equal'}",
        gap=speaker.rupees(Decimal(abs(gap))),
        mandi=mandi.series.market or speaker.phrase("prices.unnamed"),
        costs=speaker.phrase("prices.costs"),
    )


def _line(mandi: MandiPrice, today: date, speaker: Speaker) -> str:
    series, latest, earlier = mandi.series, mandi.latest, mandi.earlier
    names = dict.fromkeys(filter(None, (series.market, *series.places[:1])))
    return speaker.say(
        "prices.line",
        mandi=", ".join(names) or speaker.phrase("prices.unnamed"),
        price=_price(latest.price, series, speaker),
        day=speaker.day(latest.day),
        age=speaker.age(latest.day, today),
        earlier_price=_price(earlier.price, series, speaker) if earlier else "",
        earlier_day=speaker.day(earlier.day if earlier else None),
        km=speaker.number(mandi.distance_km),
        variety=series.variety or "",
    )


def _price(price: float, series: PriceSeries, speaker: Speaker) -> str:
    """A unit that the file did not state is not guessed."""
    rupees = _IN_RUPEES.fullmatch(series.unit or "")
    if rupees is None:
        return paragraph(speaker.number(price), series.unit or "")
    amount, per = speaker.rupees(round(Decimal(price), 2)), (rupees["per"] or "").lower()
    return (
        speaker.phrase(f"prices.per_{'kg' if per == 'kg' else 'quintal'}", price=amount)
        if per
        else amount
    )


def _belief(
    belief: Belief | None, record: TrackRecord | None, crop: str, today: date, speaker: Speaker
) -> str:
    """No source is quoted, since one may well urge farmers to sell."""
    if belief is None:
        return speaker.say("belief.none", crop=crop)
    text = speaker.say(
        "belief.held",
        crop=crop,
        way=speaker.phrase(f"belief.{belief.direction}"),
        scope=", ".join(filter(None, (belief.about.place, belief.about.period))),
        since=speaker.day(belief.held_from),
        confidence=speaker.number(round(100 * belief.confidence)),
        sources=speaker.number(len(belief.source_ids)),
        newest=speaker.day(belief.confirmed_on),
        age=speaker.age(belief.confirmed_on, today),
    )
    stale = speaker.say("belief.stale") if (today - belief.confirmed_on).days > FRESH_DAYS else ""
    if not (record and record.scored):
        return paragraph(text, stale, speaker.say("belief.unscored"))
    figures = record.model_dump(include={"right", "scored", "no_change_right"})
    tally = speaker.say("belief.record", **{name: speaker.number(n) for name, n in figures.items()})
    few = speaker.say("belief.few") if record.scored < _FEW_CALLS else ""
    return paragraph(text, stale, tally, few)
