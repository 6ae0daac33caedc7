"""What can be measured, and what to offer in place of something that cannot."""

from collections.abc import Sequence
from typing import NamedTuple

from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import ImageryRequest, Period
from fieldnote.common.vocabulary.analyses import DESCRIPTIONS
from fieldnote.common.vocabulary.classes import countable
from fieldnote.common.vocabulary.days import dated
from fieldnote.explainer import figures

_CLASSES_NAMED = 15
_ADD_MODEL = "To count anything else, add a model of it with `fieldnote models add`."
ABILITIES = "I can tell you:" + "".join(f"\n- {description}" for description in DESCRIPTIONS)


class Offer(NamedTuple):
    text: str
    options: tuple[str, ...] = ()
    """Understanding reads each like any other turn, so the place and dates carry over."""


def what_can_be_counted(added: Sequence[ModelCard]) -> str:
    names = countable(added)
    if len(names) > _CLASSES_NAMED:
        names[_CLASSES_NAMED:] = ["the other classes that `fieldnote models list` shows"]
    return f"I can count {figures.listing(names)}. {_ADD_MODEL}"


def at_a_coarser_scale(request: ImageryRequest) -> Offer:
    """Land cover needs no pixel as small as a roof or a tree."""
    match request.analysis, request.target:
        case "detect", "buildings":
            text, option = "how much of the land is built up", "Measure how much is built up"
        case "change", "buildings":
            text, option = "how the built-up area changed", "Measure the change in built-up area"
        case "detect", "trees":
            text, option = "how much of the land is forest", "Measure how much is forest"
        case _:
            return Offer("")
    return Offer(f"At this scale, land cover can tell you {text}.", (option,))


def count_by_date(request: ImageryRequest) -> Offer:
    """For things that move or look alike, so that none can be called new or gone."""
    things = request.target
    # "Over the past five years" starts in no one year.
    start = None if request.oldest else request.start
    times = (_when(start, "oldest"), _when(request.end, "latest"))
    return Offer(
        f"I cannot tell which {things} came or went, but I can count them on each date.",
        tuple(dict.fromkeys(f"Count the {things} {time}" for time in times)),
    )


def _when(period: Period | None, otherwise: str) -> str:
    if period is None:
        return f"in the {otherwise} image"
    first, last = period.first, period.last
    if first == last:
        return f"on {dated(first)}"
    return f"in {first:%B %Y}" if (last - first).days < 31 else f"in {last.year}"
