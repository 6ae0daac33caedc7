"""Which assistant a turn is for. Its words decide, or else it stays with the last one."""

from collections.abc import Sequence
from dataclasses import dataclass

from fieldnote.common.contracts.farm_focus import FarmFocus
from fieldnote.understanding.farm.reading import FarmReading
from fieldnote.understanding.farm.wishes import Wish
from fieldnote.understanding.reading import Reading

_ONLY_OF_PLOTS = ("ledger", "history", "advise", "window", "set_season", "tip", "add_plot")
_SUBJECTS = frozenset({"gist.money", "gist.record", "gist.remedy", "gist.weather", "outcome"})


@dataclass(frozen=True)
class Standing:
    """What is known of the user and the conversation."""

    focus: FarmFocus
    farmer: bool
    sees_plots: bool = True
    selects_plot: bool = False
    """A plot has been selected on screen since the last turn about one."""
    used_imagery: bool = False
    has_news: bool = False
    """A follow-up is due, or an alert is untold."""


def is_for_plots(farm: FarmReading, imagery: Reading, standing: Standing) -> bool:
    wish, focus = farm.wish, standing.focus
    wishes = [wish, farm.then] if farm.then else [wish]
    cues = frozenset[str]().union(*(one.cues for one in wishes))
    across = farm.across and (standing.farmer or _staff_ask_across(farm, imagery, standing))
    returns = {"returning", "this_plot"} <= cues and standing.sees_plots and not imagery.names
    if not (across or standing.farmer or "topic.farm" in cues) and _is_whole(imagery, wishes):
        return False
    if across or ((farm.listing or returns) and "topic.imagery" not in cues):
        return True
    if any(one.product and one.product.contents.actives for one in wishes):
        return wish.task is not None or not (imagery.names or "topic.imagery" in cues)
    if "topic.imagery" in cues:
        return wish.task in ("record_spray", "add_plot")
    if "topic.farm" in cues or wish.task == "add_plot":
        return wish.task is not None or not (imagery.names and _measures(imagery))
    if focus.pending and not focus.pending.optional and not _measures(imagery):
        return True
    return _is_left_to_plots(farm, imagery, standing, seen="seen" in cues)


def _is_left_to_plots(
    farm: FarmReading, imagery: Reading, standing: Standing, *, seen: bool
) -> bool:
    """No word of the turn belongs to one assistant alone."""
    wish, focus = farm.wish, standing.focus
    if seen and not standing.farmer and not _records(wish):
        return False
    if wish.target and wish.target.pests:
        return wish.task is not None or not (imagery.names or _counts(imagery))
    if imagery.names:
        # A plot and a region may well share a name.
        numbered = _numbers_a_plot(farm) and not imagery.wish.target
        return focus.active and bool(numbered or _is_unmistakable(wish))
    if focus.active or standing.farmer or standing.selects_plot:
        return bool(wish.task or wish.symptoms or wish.cause) or not _measures(imagery)
    return standing.sees_plots and not _measures(imagery) and _turns_to_plots(farm, standing)


def _staff_ask_across(farm: FarmReading, imagery: Reading, standing: Standing) -> bool:
    """Staff may measure a plot as they would any region. Markets have had their pick of prices."""
    cues, focus = farm.wish.cues, standing.focus
    if farm.across == "village_view":
        return not (imagery.names and "widely.village" not in cues and "topic.imagery" in cues)
    if cues & {"topic.imagery", "seen"} or (imagery.names and not _numbers_a_plot(farm)):
        return False
    pointed = "mine" in cues or _numbers_a_plot(farm) or focus.active or standing.selects_plot
    # The analyst reads only English.
    if farm.across == "prices" and farm.wish.crop and farm.language in ("hi", "te"):
        return True
    return standing.sees_plots and (
        pointed or (farm.across == "crop_trend" and not standing.used_imagery)
    )


def _numbers_a_plot(farm: FarmReading) -> bool:
    return bool(farm.plot and any(map(str.isdecimal, farm.plot.said)))


def _records(wish: Wish) -> bool:
    """Or asks about a pest, as "the flood brought stem borer" does."""
    of_pest = wish.target and wish.target.pests
    return bool(of_pest or wish.task in ("observation", "tip", "set_season", "report_outcome"))


def _turns_to_plots(farm: FarmReading, standing: Standing) -> bool:
    """After a question about imagery, "it didn't work" is about that."""
    wish = farm.wish
    if _is_unmistakable(wish) or (wish.task == "check" and wish.product and wish.target):
        return True
    if standing.used_imagery:
        return False
    return wish.task in ("report_outcome", *_ONLY_OF_PLOTS) or bool(farm.act and standing.has_news)


def _is_unmistakable(wish: Wish) -> bool:
    """The classifier's word is not enough to take a turn from imagery."""
    return wish.task in _ONLY_OF_PLOTS and ("ask" not in wish.cues or bool(wish.cues & _SUBJECTS))


def _is_whole(imagery: Reading, wishes: Sequence[Wish]) -> bool:
    """A task for imagery in a region, and no word of a pesticide or a pest."""
    of_sprays = any(
        (wish.product and wish.product.contents.actives) or (wish.target and wish.target.pests)
        for wish in wishes
    )
    return _measures(imagery) and bool(imagery.names or imagery.description) and not of_sprays


def _measures(imagery: Reading) -> bool:
    asks = imagery.act == "measure" and not imagery.in_passing
    return asks and bool(imagery.wish.target and imagery.wish.analysis)


def _counts(imagery: Reading) -> bool:
    return imagery.wish.analysis == "detect" and not imagery.in_passing
