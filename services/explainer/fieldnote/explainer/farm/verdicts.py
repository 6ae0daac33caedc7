"""A judgement in words. Every product, figure and date in them is read from it or the ledger."""

from zoneinfo import ZoneInfo

from fieldnote.common.contracts.farm_talk import FarmResult
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.vocabulary.phrases import Speaker, safety_text
from fieldnote.common.vocabulary.phrases.judgements import (
    about_alternatives,
    alternative_text,
    mixing_text,
    verdict_text,
    window_text,
    worth_saying,
)
from fieldnote.common.vocabulary.phrases.reasons import reasons_text
from fieldnote.explainer.reply import Reply, listed, paragraph, paragraphs

_PESTS_OFFERED = 6


def describe(
    judgement: Judgement, result: FarmResult, plot: str, speaker: Speaker, zone: ZoneInfo
) -> Reply:
    """The verdict and why, what to spray and when, the money, and lore."""
    reasons = worth_saying(judgement)
    precautions = safety_text(judgement, speaker.language, speaker.catalogue)
    choices = () if judgement.verdict == "allow" else judgement.alternatives
    window = judgement.window if precautions or any(choice.actives for choice in choices) else None
    text = paragraphs(
        paragraph(verdict_text(judgement, plot, speaker), reasons_text(reasons, speaker)),
        precautions and paragraph(mixing_text(judgement.dose, speaker), precautions),
        _alternatives(judgement, speaker) if judgement.verdict != "allow" else "",
        window_text(window, speaker, zone) if window else "",
        _money(result, speaker) if judgement.verdict == "block" else "",
        *(
            speaker.say(f"lore.{note.kind}", text=note.text, day=speaker.day(note.noted_on))
            for note in judgement.lore
        ),
        speaker.say("verdict.memory_missing") if judgement.memory_missing else "",
    )
    broad = [reason.pest for reason in reasons if reason.rule == "broad_pest"]
    species = [
        one for pest in broad for one in speaker.catalogue.pests.species(pest, judgement.crop)
    ]
    options = tuple(dict.fromkeys(map(speaker.pest, species[:_PESTS_OFFERED])))
    return Reply(text, options, asks=bool(broad) or judgement.verdict == "unknown")


def _alternatives(judgement: Judgement, speaker: Speaker) -> str:
    heading = speaker.say("alternatives.instead" if judgement.product else "alternatives.advice")
    choices = [alternative_text(each, speaker) for each in judgement.alternatives]
    remarks = about_alternatives(judgement, speaker)
    return paragraphs(listed(heading, choices) if choices else "", remarks)


def _money(result: FarmResult, speaker: Speaker) -> str:
    wasted = result.totals.wasted if result.totals else None
    return paragraph(
        speaker.say("money.saving", saving=speaker.rupees(result.saving)),
        speaker.say("money.wasted", wasted=speaker.rupees(wasted or None)),
    )
