"""The user's plots, and the follow-ups that are due on them."""

from fieldnote.common.contracts.farm_talk import FarmTurnSetAside
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.explainer.reply import listed, paragraphs


def plots(event: FarmTurnSetAside, speaker: Speaker) -> str:
    lines = [f"{plot.name}: {speaker.crop(plot.crop)}, {plot.village}" for plot in event.plots]
    return _listing(event, lines, speaker) if lines else speaker.say("question.no_plot")


def follow_ups(event: FarmTurnSetAside, speaker: Speaker) -> str:
    lines = [f"{plot.name}: {speaker.spray(due)}" for plot in event.plots for due in plot.due]
    return _listing(event, lines, speaker) if lines else speaker.say("listing.nothing_due")


def _listing(event: FarmTurnSetAside, lines: list[str], speaker: Speaker) -> str:
    more = speaker.say("listing.more", count=speaker.number(event.unlisted or None))
    return paragraphs(listed(speaker.say(f"listing.{event.reason}"), lines), more)
