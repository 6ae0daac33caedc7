"""Which mandis' prices are worth showing to a plot's owner. No I/O."""

from collections.abc import Iterable, Sequence
from datetime import date
from uuid import UUID, uuid5

from fieldnote.analyst.naming.places import lies_in
from fieldnote.analyst.prices.towns import kilometres, locate, place_key
from fieldnote.common.contracts.plots import Point
from fieldnote.common.contracts.price_boards import (
    EARLIER_DAYS,
    FRESH_DAYS,
    NEAR_KM,
    DatedPrice,
    KeepPriceBoard,
    MandiPrice,
    Nearness,
    PriceBoard,
)
from fieldnote.common.contracts.prices import PriceRun
from fieldnote.common.vocabulary.agronomy.sounds import WORD, consonants, sound, spelling

MOST_MANDIS = 5
_BOARDS = UUID("0c7e41b9-5a2d-4f68-8e13-b6d94a70f25c")


def board_of(asked: KeepPriceBoard, prices: Sequence[MandiPrice], today: date) -> PriceBoard:
    """Fresh prices come first, and of those the nearest."""
    mandis = [_measured(price, asked.location) for price in _one_a_mandi(prices)]
    nearness, eligible = _eligible(asked, mandis)

    def rank(mandi: MandiPrice) -> tuple[int, int, int]:
        age = (today - mandi.latest.day).days
        return (0 if nearness == "far" else max(age, FRESH_DAYS), mandi.distance_km or 0, age)

    shown = sorted(eligible, key=rank)[:MOST_MANDIS]
    by_distance = nearness in ("near", "far")
    board = PriceBoard(
        id=_BOARDS,
        crop=asked.crop,
        as_of=today,
        nearness=nearness,
        prices=tuple(shown),
        unlisted=len(eligible) - len(shown),
        unplaced=sum(by_distance and mandi.distance_km is None for mandi in mandis),
    )
    return board.model_copy(update={"id": uuid5(_BOARDS, board.model_dump_json())})


def updated(stored: Iterable[MandiPrice], runs: Iterable[PriceRun]) -> list[MandiPrice]:
    """With prices that have just arrived, and are not stored yet."""
    prices = {price.series.id: price for price in stored}
    for run in runs:
        old = prices.get(run.series.id)
        known = {one.day: one.price for one in (old.latest, old.earlier) if one} if old else {}
        known |= zip(run.days, run.prices, strict=True)
        latest, *past = (DatedPrice(day=day, price=known[day]) for day in sorted(known)[::-1])
        earlier = next((one for one in past if (latest.day - one.day).days in EARLIER_DAYS), None)
        prices[run.series.id] = MandiPrice(series=run.series, latest=latest, earlier=earlier)
    return list(prices.values())


def _one_a_mandi(prices: Iterable[MandiPrice]) -> list[MandiPrice]:
    """Of a mandi's varieties, the one that was quoted last."""
    by_age = sorted(prices, key=lambda price: (price.latest.day, price.series.id))
    return list({(price.series.market, price.series.places): price for price in by_age}.values())


def _measured(price: MandiPrice, location: Point | None) -> MandiPrice:
    if location and (mandi := locate(price.series)):
        return price.model_copy(update={"distance_km": round(kilometres(location, mandi))})
    return price


def _eligible(asked: KeepPriceBoard, mandis: list[MandiPrice]) -> tuple[Nearness, list[MandiPrice]]:
    if wanted := [one for one in mandis if asked.mandi and _lies_in(one, asked.mandi)]:
        return "asked", wanted
    placed = [one for one in mandis if one.distance_km is not None]
    if near := [one for one in placed if (one.distance_km or 0) <= NEAR_KM]:
        return "near", near
    village = set(map(place_key, asked.village_names))
    unplaced = (one for one in mandis if one.distance_km is None)
    if namesakes := [one for one in unplaced if village.intersection(_names(one))]:
        return "namesake", namesakes
    return ("far", placed) if placed else ("unknown", mandis)


def _lies_in(mandi: MandiPrice, place: str) -> bool:
    """Price files are in Latin letters, and a farmer may write "గుంటూరు"."""
    if place.isascii():
        return any(lies_in(name, place) for name in _names(mandi))
    names = filter(None, (mandi.series.market, *mandi.series.places))
    return _said(place) in map(_said, names)


def _said(name: str) -> str:
    return consonants(sound(spelling(WORD.findall(name)[0]))) if WORD.search(name) else ""


def _names(mandi: MandiPrice) -> list[str]:
    return [place_key(name) for name in (mandi.series.market, *mandi.series.places) if name]
