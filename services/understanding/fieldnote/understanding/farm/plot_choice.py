"""Settles which plot a turn is about. Any doubt is a question, never a guess."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from fieldnote.common.contracts.farm_talk import FarmQuestion, FarmRequest
from fieldnote.common.contracts.requests import Origin
from fieldnote.understanding.farm.plot_names import PlotMention
from fieldnote.understanding.farm.reading import nth
from fieldnote.understanding.farm.roster import MOST_OPTIONS, Holding, core_of, keys_of
from fieldnote.understanding.farm.turns import FarmTurn

PLOT_QUESTIONS = ("plot", "unknown_plot")
MOST_OWN = 20


def choose_plot(turn: FarmTurn, draft: FarmRequest, crop: str) -> Holding | FarmQuestion:
    """A name, then a new selection, then the draft's, the conversation's or the only one.

    `crop` is the one that the turn says it grows.
    """
    roster, mention = turn.roster, turn.reading.plot
    if not roster.plots:
        return FarmQuestion(about="no_plot")
    if mention:
        return _mentioned(turn, mention, crop)
    implied = _implied(turn, draft)
    choices = [implied] if implied else roster.own or list(roster.plots.values())
    if crop and not (implied and implied.crop == crop):
        choices = [plot for plot in roster.own or roster.plots.values() if plot.crop == crop]
        if not choices:
            return _ask(turn, [implied] if implied else roster.similar(crop), unknown=crop)
        # An officer's other cotton plot is somebody else's.
        if implied and not choices[0].own:
            return _ask(turn, choices)
    return choices[0] if len(choices) == 1 else _ask(turn, choices)


def as_owner(turn: FarmTurn) -> FarmTurn:
    """An officer's "my cotton" is not the farmer's whose plot was last spoken of."""
    held = turn.focus.plot and turn.roster.plots.get(turn.focus.plot.id)
    if held and not held.own and turn.roster.own and "mine" in turn.reading.wish.cues:
        return replace(turn, focus=turn.focus.model_copy(update={"plot": None}))
    return turn


def plots_replied(turn: FarmTurn, question: FarmQuestion) -> list[Holding]:
    """Those that a reply to "which plot?" may mean: by option, position, name, owner or crop."""
    reading, roster = turn.reading, turn.roster
    offered = {roster.plots[p.id]: p.name for p in question.plots if p.id in roster.plots}
    keys, core = keys_of(reading.text), core_of(reading.text)
    if verbatim := [plot for plot, label in offered.items() if keys_of(label) == keys]:
        return verbatim
    # Offered Plot 3 and Plot 1, "1" is a name before it is a position.
    named = [plot for plot in offered if core and core_of(plot.name) == core]
    if len(named) == 1:
        return named
    if placed := nth(list(offered), reading.ordinal):
        return [placed]
    if reading.act == "yes" and len(offered) == 1 and not reading.plot:
        return list(offered)
    plots = list(reading.plot.plots if reading.plot else roster.described(core) if core else ())
    if reading.wish.crop:
        plots = [p for p in plots or roster.own or offered if p.crop == reading.wish.crop]
    earlier = {plot.id for plot in roster.described(core_of(question.mention))}
    return [plot for plot in plots if plot.id in earlier] or plots


def plots_in_play(turn: FarmTurn) -> set[UUID]:
    """Every plot that the turn could come to be about."""
    pending, mention = turn.focus.pending, turn.reading.plot
    plots = [*turn.roster.own[:MOST_OWN], *(mention.plots[:MOST_OPTIONS] if mention else ())]
    if pending and pending.question.about in PLOT_QUESTIONS:
        plots += plots_replied(turn, pending.question)[:MOST_OPTIONS]
    if len(turn.roster.plots) == 1:
        plots += turn.roster.plots.values()
    named = (turn.focus.plot, pending.agenda.draft.plot if pending else None)
    ids = {plot.id for plot in (*plots, *named) if plot} | {turn.selection}
    return {plot_id for plot_id in ids if plot_id and plot_id in turn.roster.plots}


def is_newly_selected(turn: FarmTurn) -> bool:
    return turn.selection in turn.roster.plots and turn.selection != turn.focus.selection


def origin_of(turn: FarmTurn, request: FarmRequest) -> Origin | None:
    """How the request came by its plot, in the order in which `choose_plot` tries."""
    if request.plot is None:
        return None
    pending, focused = turn.focus.pending, turn.focus.plot
    selected = turn.selection == request.plot.id
    if turn.reading.plot:
        return "text"
    if selected and is_newly_selected(turn):
        return "selection"
    if pending and pending.question.about in PLOT_QUESTIONS:
        return "text"
    if request.plot.id in (p.id for p in (focused, pending and pending.agenda.draft.plot) if p):
        return "conversation"
    return "selection" if selected else "text" if turn.reading.wish.crop else "default"


def _implied(turn: FarmTurn, draft: FarmRequest) -> Holding | None:
    ids = [plot.id for plot in (draft.plot, turn.focus.plot) if plot]
    last = turn.focus.last
    if last and last.task == "add_plot" and not ids:
        ids = [plot.id for plot in reversed(turn.roster.own) if plot.name == last.text]
    if turn.selection:
        ids.insert(0 if is_newly_selected(turn) else len(ids), turn.selection)
    return next(filter(None, map(turn.roster.plots.get, ids)), None)


def _mentioned(turn: FarmTurn, mention: PlotMention, crop: str) -> Holding | FarmQuestion:
    current = turn.selection if is_newly_selected(turn) else turn.focus.plot and turn.focus.plot.id
    plots = [plot for plot in mention.plots if not (mention.other and plot.id == current)]
    if not plots:
        return _ask(turn, turn.roster.similar(mention.said), unknown=mention.said)
    plots = [plot for plot in plots if plot.crop == crop] or plots
    if len(plots) == 1 and (current or not mention.other):
        return plots[0]
    # Of namesakes, the one in hand is meant. Two different names leave a choice.
    if len({keys_of(plot.name) for plot in plots}) == 1:
        return next((plot for plot in plots if plot.id == current), _ask(turn, plots, mention.said))
    return _ask(turn, plots, mention.said)


def _ask(
    turn: FarmTurn, plots: Sequence[Holding], mention: str = "", *, unknown: str = ""
) -> FarmQuestion:
    about = "unknown_plot" if unknown else "plot"
    return FarmQuestion(about=about, mention=unknown or mention, plots=turn.roster.options(plots))
