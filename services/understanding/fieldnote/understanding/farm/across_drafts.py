"""Makes whole requests for prices and for village views, which may do without a plot."""

import re
from dataclasses import replace

from fieldnote.common.contracts.farm_talk import FarmQuestion, FarmRequest
from fieldnote.common.contracts.notices import FollowUp
from fieldnote.understanding.farm.across import asks_after_spray, place_in
from fieldnote.understanding.farm.naming import product_of, take_known_products
from fieldnote.understanding.farm.plot_choice import choose_plot, is_newly_selected
from fieldnote.understanding.farm.roster import Holding, keys_of, name_key
from fieldnote.understanding.farm.sentence import Sentence
from fieldnote.understanding.farm.sprays import fits, subject_of
from fieldnote.understanding.farm.turns import FarmTurn
from fieldnote.understanding.farm.wishes import ACROSS, Wish
from fieldnote.understanding.market.cues import Cues

_LONGEST_ELLIPSIS = 12
"""Words."""
_HARKING = frozenset({"harking", "moving", "span", "gist.earlier"})


def asked_across(turn: FarmTurn) -> FarmRequest | None:
    """The draft of a question that the turn puts, or puts again."""
    reading, last = turn.reading, turn.focus.last
    if reading.across:
        # "Should I sell it?" is about the crop whose price was just given.
        priced = last.crop if last and last.task == reading.across else ""
        return FarmRequest(task=reading.across, crop=priced)
    if last is None or last.task not in ACROSS or not _asks_further(turn, last):
        return None
    if last.task != "village_view":
        cues = reading.wish.cues
        if other := _other_plot(turn):
            return FarmRequest(task=last.task, plot=turn.roster.named(other.id))
        if last.task == "crop_trend" and "further.prices" in cues and "further.word" not in cues:
            return FarmRequest(task="prices")
        if last.task == "prices" and "further.crop_trend" in cues and not _of_market(turn):
            return FarmRequest(task="crop_trend")
    return last.model_copy(update={"plot": None})


def _asks_further(turn: FarmTurn, last: FarmRequest) -> bool:
    reading, wish, pending = turn.reading, turn.reading.wish, turn.focus.pending
    brief = len(reading.text.split()) <= _LONGEST_ELLIPSIS
    if not brief or _speaks_of_the_record(wish) or (pending and not pending.optional):
        return False
    if wish.product or (wish.target and wish.target.pests):
        return wish.task is None and (
            last.task == "village_view" or bool(last.task == "prices" and _place(turn))
        )
    harks_back = "asking" in wish.cues and wish.cues & _HARKING and not (wish.task or wish.symptoms)
    if harks_back or wish.cues & {"further", "gist.amount"}:
        return True
    if last.task == "village_view":
        return bool(_place(turn))
    if _other_plot(turn):
        return True
    return last.task == "prices" and bool(_of_market(turn) or _place(turn))


def _of_market(turn: FarmTurn) -> bool:
    reading = turn.reading
    return bool(reading.wish.cues & {"mandi", "trader"}) or Cues(reading.text).has("measure")


def _speaks_of_the_record(wish: Wish) -> bool:
    """The analyst's forecast is not the weather's, nor "kam hai kya?" a spray's outcome."""
    cues = wish.cues
    of_weather = "gist.weather" in cues and "further.belief" not in cues
    of_outcome = wish.outcome and not {"further", "asking"} <= cues
    of_spraying = cues & {"topic.farm", "gist.money", "trouble", "tell"}
    return bool(of_weather or of_outcome or of_spraying or (wish.symptoms and "asking" not in cues))


def _other_plot(turn: FarmTurn) -> Holding | None:
    """If the turn asks for "the other one" of two."""
    held, own = turn.focus.plot, turn.roster.own
    others = [plot for plot in own if held and plot.id != held.id]
    asked = {"instead", "number.1"} <= turn.reading.wish.cues
    return others[0] if asked and len(own) == 2 and len(others) == 1 else None


def spray_asked_about(turn: FarmTurn, plot: Holding) -> FollowUp | None:
    """The plot's latest, or the latest of the product that the turn names."""
    if not asks_after_spray(turn.reading.wish):
        return None
    # The wish has no product, since "after Ulala" rules one out in any other question.
    said = take_known_products(Sentence(turn.reading.text), turn.catalogue)
    product = product_of((one.value for one in said), turn.catalogue)
    named = FarmRequest(task="crop_trend", product=product)
    sprays = [one for one in turn.sprays if one.plot_id == plot.id and fits(turn, one, named)]
    return subject_of(max(sprays, key=lambda spray: spray.applied_on)) if sprays else None


def about_prices(turn: FarmTurn, draft: FarmRequest, wish: Wish) -> FarmRequest | FarmQuestion:
    """A plot gives the crop, if none is named, and the place from which distances count."""
    names_plot, pending = _names_plot(turn), turn.focus.pending
    if not (pending and pending.agenda.draft.task == "prices"):
        draft = draft.model_copy(update={"amount": wish.amount})  # An offer is weighed once.
    crop = wish.crop or ("" if names_plot or is_newly_selected(turn) else draft.crop)
    place = "" if names_plot else _place(turn) or draft.place
    if not names_plot:
        turn = replace(turn, reading=replace(turn.reading, plot=None))
    growers = [plot for plot in turn.roster.own if plot.crop == crop]
    plot = choose_plot(turn, draft, crop if growers else "")
    if isinstance(plot, Holding):
        update = {"plot": turn.roster.named(plot.id), "crop": crop or plot.crop, "place": place}
        return draft.model_copy(update=update)
    own = growers or turn.roster.own
    alike = len({(one.village, crop or one.crop) for one in own}) == 1
    if names_plot or (own and not alike) or (turn.roster.plots and not (own or crop)):
        return plot
    if not (own or crop):
        return FarmQuestion(about="crop")
    # Which of these plots is meant makes no difference.
    named = turn.roster.named(own[0].id) if own else None
    return draft.model_copy(update={"plot": named, "crop": crop or own[0].crop, "place": place})


def about_villages(turn: FarmTurn, draft: FarmRequest) -> FarmRequest | FarmQuestion:
    """A village that the user does not have is refused by name, never replaced by the rest."""
    place = _village(turn) or draft.place
    if draft.product and not draft.product.contents.actives:
        if not place or draft.product.said not in place:
            return FarmQuestion(about="product", mention=draft.product.said)
        draft = draft.model_copy(update={"product": None})
    target = draft.target if draft.target and draft.target.pests else None
    return draft.model_copy(update={"place": place, "target": target})


def _village(turn: FarmTurn) -> str:
    """Kondapur Thanda is not Kondapur, and Kondapur 2 is not Kondapur 1."""
    said, text = _place(turn), turn.reading.text
    villages = {
        name_key(keys_of(plot.village)): plot.village for plot in turn.roster.plots.values()
    }
    whole, part = name_key(keys_of(text)), name_key(keys_of(said))
    if spelt := [key for key in villages if key in whole and part in key]:
        return villages[max(spelt, key=len)]
    if said and (numbered := re.search(rf"{re.escape(said)} \d\w*", text)):
        return numbered[0]
    meant = {plot.village for plot in turn.reading.plot.plots} if turn.reading.plot else set()
    return min(meant) if len(meant) == 1 else said


def _place(turn: FarmTurn) -> str:
    return place_in(turn.reading.text, turn.catalogue, turn.today)


def _names_plot(turn: FarmTurn) -> bool:
    """As against a village or a mandi, which may be read as a description of plots."""
    mention = turn.reading.plot
    if mention is None:
        return False
    said = set(keys_of(mention.said))
    named = any(said.intersection(keys_of(f"{plot.name} {plot.owner}")) for plot in mention.plots)
    replies = turn.focus.pending is not None and len(mention.plots) == 1
    return named or replies or "plot" in turn.reading.wish.cues or any(map(str.isdecimal, said))
