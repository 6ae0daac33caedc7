"""Makes whole requests for prices and for village views, which may do without a plot."""

from dataclasses import replace

from fieldnote.common.contracts.farm_talk import FarmQuestion, FarmRequest
from fieldnote.understanding.farm.across import place_in
from fieldnote.understanding.farm.plot_choice import choose_plot, is_newly_selected
from fieldnote.understanding.farm.roster import Holding, keys_of, name_key
from fieldnote.understanding.farm.turns import FarmTurn
from fieldnote.understanding.farm.wishes import ACROSS, Wish

_LONGEST_ELLIPSIS = 9
"""Words."""


def asked_across(turn: FarmTurn) -> FarmRequest | None:
    """The draft of a question that the turn puts, or puts again."""
    reading, last = turn.reading, turn.focus.last
    if reading.across:
        # "Should I sell it?" is about the crop whose price was just given.
        priced = last.crop if last and last.task == reading.across else ""
        return FarmRequest(task=reading.across, crop=priced)
    if last is None or last.task not in ACROSS or not _asks_further(turn, last):
        return None
    return last.model_copy(update={"plot": None})


def _asks_further(turn: FarmTurn, last: FarmRequest) -> bool:
    reading, wish, pending = turn.reading, turn.reading.wish, turn.focus.pending
    brief = len(reading.text.split()) <= _LONGEST_ELLIPSIS
    elsewhere = wish.cues & {"topic.farm", "gist.money", "gist.weather", "trouble", "tell"}
    if not brief or elsewhere or wish.outcome or (pending and not pending.optional):
        return False
    if wish.product or (wish.target and wish.target.pests):
        return wish.task is None and (
            last.task == "village_view" or bool(last.task == "prices" and _place(turn))
        )
    return bool(
        wish.cues & {"further", "gist.amount"} or (last.task != "crop_trend" and _place(turn))
    )


def about_prices(turn: FarmTurn, draft: FarmRequest, wish: Wish) -> FarmRequest | FarmQuestion:
    """A plot gives the crop, if none is named, and the place from which distances count."""
    names_plot = _names_plot(turn)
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
    mention, text = turn.reading.plot, name_key(keys_of(turn.reading.text))
    villages = {plot.village for plot in turn.roster.plots.values()}
    spelt = [village for village in villages if name_key(keys_of(village)) in text]
    meant = {plot.village for plot in mention.plots} if mention else set()
    named = max(spelt, key=len, default="") or (min(meant) if len(meant) == 1 else "")
    place = named or _place(turn) or draft.place
    if draft.product and not draft.product.contents.actives:
        if not place or draft.product.said not in place:
            return FarmQuestion(about="product", mention=draft.product.said)
        draft = draft.model_copy(update={"product": None})
    target = draft.target if draft.target and draft.target.pests else None
    return draft.model_copy(update={"place": place, "target": target})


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
