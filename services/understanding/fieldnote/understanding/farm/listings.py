"""The user's plots, or those of them with a follow-up due, as a list to read."""

from fieldnote.common.contracts.farm_talk import AsideReason, ListedPlot
from fieldnote.understanding.farm.turns import FarmTurn

_MOST_LISTED = 10


def list_plots(turn: FarmTurn, reason: AsideReason) -> tuple[tuple[ListedPlot, ...], int]:
    """Those to show, and how many more there are."""
    roster, mention = turn.roster, turn.reading.plot
    if reason not in ("plots", "follow_ups"):
        return (), 0
    plots = list(mention.plots if mention and mention.plots else roster.plots.values())
    due = turn.due if reason == "follow_ups" else ()
    if reason == "follow_ups":
        waiting = {follow_up.plot_id for follow_up in due}
        plots = [plot for plot in plots if plot.id in waiting]
    shown = tuple(
        ListedPlot(
            id=plot.id,
            name=plot.name if plot.own or not plot.owner else f"{plot.name} ({plot.owner})",
            village=plot.village,
            crop=plot.crop,
            due=tuple(follow_up for follow_up in due if follow_up.plot_id == plot.id),
        )
        for plot in plots[:_MOST_LISTED]
    )
    return shown, len(plots) - len(shown)
