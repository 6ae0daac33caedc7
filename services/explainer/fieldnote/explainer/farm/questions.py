"""Questions back to the user."""

from fieldnote.common.contracts.farm_talk import FarmQuestion
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.common.vocabulary.phrases.options import CAUSES, OUTCOMES
from fieldnote.explainer.farm.records import read_back
from fieldnote.explainer.reply import Reply, asking


def ask(question: FarmQuestion, speaker: Speaker) -> Reply:
    draft = question.draft
    if question.about == "confirm" and draft:
        return read_back(draft, speaker)
    check = question.check and speaker.catalogue.pests.question(question.check, speaker.language)
    text = speaker.say(
        f"question.{question.about}",
        mention=question.mention,
        pests=speaker.listing(map(speaker.pest, question.pests), either=True),
        check=check or speaker.say("question.which_pest"),
        spray=speaker.spray(draft.subject) if draft and draft.subject else "",
        abilities=speaker.say("aside.abilities"),
    )
    match question.about:
        case "outcome":
            return asking(text, OUTCOMES, speaker)
        case "cause":
            return asking(text, CAUSES, speaker)
        case "day" if not draft or draft.task not in ("add_plot", "set_season"):
            return Reply(text, tuple(speaker.sentences("question.days")), asks=True)
    options = (
        *(plot.name for plot in question.plots),
        *map(speaker.pest, question.pests),
        *map(speaker.spray, question.sprays),
    )
    return Reply(text, options, asks=True)
