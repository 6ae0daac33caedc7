"""Weighs voices by independence and age.

Age is counted back from the newest voice, so an archive is weighed as it would have been then.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from fieldnote.analyst.beliefs.voices import Stories, Voice, hear
from fieldnote.common.contracts.sources import Citation, Movement

SUPERSEDED_AFTER = timedelta(days=7)
"""A clear report takes the say from all that is this much older."""
MOST_VOTES = 50

_HEARSAY = 0.5
"""A forecast, a passing mention or an undated source, against a report."""
_NEWS_HALF_LIFE = timedelta(days=3)
_HALF_LIFE_UNDER_HEARSAY = timedelta(days=14)
_QUARTER = timedelta(days=90)
_TIE = 1e-9
_CEILING = 0.95

Weighed = tuple[float, Voice]


@dataclass(frozen=True)
class Tally:
    direction: Movement
    confidence: float
    votes: Sequence[Weighed]
    """The weightiest first."""
    split: bool
    """Another direction weighs as much."""


def leaning(citations: Iterable[Citation], stories: Stories) -> Movement | None:
    """Which way the newest of these point. None, if there are none or they are evenly split."""
    tally = weigh(hear(citations, stories))
    return tally.direction if tally and not tally.split else None


def weigh(voices: Sequence[Voice], favoured: Sequence[Movement] = ()) -> Tally | None:
    """An even split goes to the first of `favoured` that is party to it."""
    if not voices:
        return None
    reports = [voice for voice in voices if voice.is_report] or voices
    newest, reported = max(v.day for v in voices), max(v.day for v in reports)
    clearly = max((v.day for v in reports if v.is_clear), default=date.min)
    weighed = [(_weight(voice, newest, reported), voice) for voice in voices]
    live = [pair for pair in weighed if clearly - pair[1].day < SUPERSEDED_AFTER]

    sides: dict[Movement, list[Weighed]] = defaultdict(list)
    for pair in live:
        sides[pair[1].direction].append(pair)
    totals = {direction: _chorus(side) for direction, side in sides.items()}
    leaders = sorted(d for d, total in totals.items() if max(totals.values()) - total < _TIE)
    direction = next(d for d in (*favoured, *leaders) if d in leaders)

    # Older stories still back the call, as far back as they have gone uncontradicted.
    contested = max((v.day for v in voices if v.direction != direction), default=date.min)
    votes = [(w, v) for w, v in weighed if clearly - v.day < SUPERSEDED_AFTER or v.day > contested]
    votes.sort(key=lambda pair: (-pair[0], date.max - pair[1].day, pair[1].source_id))
    backing = _independent(
        (_lasting_weight(voice, newest), voice)
        for _, voice in votes
        if voice.direction == direction
    )
    share = totals[direction] / sum(totals.values())
    return Tally(direction, share * assurance(sum(backing)), votes[:MOST_VOTES], len(leaders) > 1)


def assurance(stories: float) -> float:
    """The confidence that so many independent stories give, if none disagrees."""
    return _CEILING * stories / (stories + 1)


def _weight(voice: Voice, newest: date, reported: date) -> float:
    """A report fades quickly behind later reports, and slowly behind mere hearsay."""
    if voice.is_report:
        superseding = _fading(reported - voice.day, _NEWS_HALF_LIFE)
        return voice.strength * superseding * _fading(newest - reported, _HALF_LIFE_UNDER_HEARSAY)
    return voice.strength * _HEARSAY * _fading(newest - voice.day, _NEWS_HALF_LIFE)


def _lasting_weight(voice: Voice, newest: date) -> float:
    """Agreement counts in full for a quarter, so that one more story adds to it."""
    fading = _fading(max(newest - voice.day - _QUARTER, timedelta()), _QUARTER)
    return voice.strength * fading * (1 if voice.is_report else _HEARSAY)


def _fading(age: timedelta, half_life: timedelta) -> float:
    # Never quite nothing, or decades would leave weights that cannot be compared.
    return float(0.5 ** min(age / half_life, 100))


def _chorus(side: Iterable[Weighed]) -> float:
    """Papers report the same events, so each further story adds less."""
    return sum(_diminishing(_independent(side)))


def _independent(side: Iterable[Weighed]) -> list[float]:
    """A publisher's second story counts a half, its third a third."""
    by_publisher = defaultdict(list)
    for weight, voice in side:
        by_publisher[voice.publisher].append(weight)
    return [weight for weights in by_publisher.values() for weight in _diminishing(weights)]


def _diminishing(weights: Iterable[float]) -> list[float]:
    return [weight / rank for rank, weight in enumerate(sorted(weights, reverse=True), 1)]
