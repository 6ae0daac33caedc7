"""Which plots a question about imagery means, if any. No I/O."""

import re
from typing import NamedTuple

from fieldnote.common.contracts.farm_focus import FarmFocus
from fieldnote.common.contracts.farm_talk import FarmRequest
from fieldnote.common.contracts.focus import Focus
from fieldnote.common.contracts.inquiries import Utterance
from fieldnote.common.contracts.requests import Origin
from fieldnote.understanding.farm.plot_choice import (
    as_owner,
    choose_plot,
    is_newly_selected,
    origin_of,
)
from fieldnote.understanding.farm.roster import MOST_OPTIONS, Holding, keys_of
from fieldnote.understanding.farm.sentence import Sentence, span_of
from fieldnote.understanding.farm.turns import FarmTurn
from fieldnote.understanding.reading import Reading


class Meant(NamedTuple):
    plots: tuple[Holding, ...]
    """None: the user must say which."""
    text: str
    """The turn, with each plot under its own name."""
    unnamed: bool = False
    """The plot stands for a selection on the map."""
    origin: Origin | None = None
    """Of a plot that the text did not name."""


def may_mean_a_plot(reading: Reading, imagery: Focus, said: Utterance, plots: FarmFocus) -> bool:
    """An officer's plots are many, and most questions about imagery need not wait for them."""
    question = imagery.question
    if question and reading.text in question.clarification.options:
        return False
    in_hand = plots.active or said.plot_id not in (None, plots.selection)
    return bool(reading.unknown or in_hand or Sentence(reading.text).hits("plot"))


def plots_meant(turn: FarmTurn, reading: Reading, imagery: Focus, said: Utterance) -> Meant | None:
    """A name, then "my plot", then a new selection, then the plot that was just spoken of."""
    if named := _named(turn, reading):
        return named
    if reading.names or reading.act not in ("measure", "unclear"):
        return None
    sentence = Sentence(reading.text)
    if pointers := sentence.hits("this_plot"):
        return _pointed_to(turn, sentence.said(span_of(pointers[0])), imagery, said)
    if reading.places or said.region_id:
        return None
    follows_on = turn.focus.active and (not imagery.visits or sentence.hits("of_it"))
    plot_id = turn.focus.plot.id if follows_on and turn.focus.plot else None
    in_view = turn.selection if is_newly_selected(turn) else plot_id
    if in_view is None or in_view not in turn.roster.plots:
        return None
    origin: Origin = "selection" if is_newly_selected(turn) else "conversation"
    return Meant((turn.roster.plots[in_view],), reading.text, unnamed=True, origin=origin)


def _pointed_to(turn: FarmTurn, words: str, imagery: Focus, said: Utterance) -> Meant | None:
    """To someone with no plot in hand, "my field" and "this plot" are regions."""
    mine = "mine" in turn.reading.wish.cues
    own = mine and turn.roster.own
    region = imagery.visits[-1].request.region if imagery.visits else None
    called_so = region and Sentence(region.name).hits("plot")
    earlier = (turn.selection or turn.focus.plot) and (mine or not called_so)
    if said.region_id or not (own or earlier or turn.focus.active or is_newly_selected(turn)):
        return None
    plot = choose_plot(as_owner(turn), FarmRequest(task="crop_trend"), "")
    if not isinstance(plot, Holding):
        return Meant((), turn.reading.text)
    chosen = FarmRequest(task="crop_trend", plot=turn.roster.named(plot.id))
    text = turn.reading.text.replace(words, plot.name)
    return Meant((plot,), text, origin=origin_of(as_owner(turn), chosen))


def _named(turn: FarmTurn, reading: Reading) -> Meant | None:
    """A region wins over a plot of its name, and a village's name alone means no plot."""
    mention = turn.reading.plot
    if not mention or not 0 < len(mention.plots) <= MOST_OPTIONS:
        return None
    clues = mention.said.split(", ")
    regions = {keys_of(region.name) for namesakes in reading.names for region in namesakes}
    spelt = [plot for plot in mention.plots if keys_of(plot.name) in map(keys_of, clues)]
    if any(set(keys_of(clue)) <= set(name) for clue in clues for name in regions):
        return None
    if len(mention.plots) > 1:
        return Meant(tuple(spelt), reading.text) if spelt else None
    if not (spelt or Sentence(mention.said).hits("plot")):
        return None
    [plot], text = mention.plots, reading.text
    for description in clues[1:]:  # The "Ramesh's" and "in Kondapur" that told it from others.
        text = re.sub(rf"(?:\b(?:in|at|of) )?{re.escape(description)}", "", text, count=1)
    return Meant((plot,), text.replace(clues[0], plot.name, 1))
