"""Answers that rest on no evidence: questions back, refusals and small talk."""

from collections.abc import Sequence

from fieldnote.common.contracts.inquiries import Answer, PreferenceStated, Status, TurnSetAside
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import Clarification
from fieldnote.explainer import alternatives, figures
from fieldnote.explainer.alternatives import ABILITIES
from fieldnote.explainer.market.answers import ABILITIES as MARKETS

_ERRANDS = (
    "I can also find imagery for a place, watch a region for change, export a result, "
    "and write up a conversation as a report."
)
_PLOTS = (
    "For a farmer's plot, I can check a spray, suggest what suits a pest, "
    "and keep the record of sprays and money."
)

_QUESTIONS = {
    "no_region": "Which region do you mean?",
    "unknown_region": "I do not know that place{mention}. Which region do you mean? "
    "You can add one with `fieldnote regions add`.",
    "ambiguous_region": "More than one region fits{mention}. Which do you mean?",
    "memory_down": "I cannot reach my memory of earlier conversations just now. "
    "Which region do you mean?",
    "no_context": "There is no result to go on yet. What would you like me to measure, and where?",
    "target": "What should I look at?",
    "dates": "I am not sure of the dates{mention}. Which do you mean?",
    "sides": "I have only one result to go on. Which region should I compare it with?",
    "intent": f"I am not sure what you are asking{{mention}}. {ABILITIES}",
}

_ASIDES: dict[str, tuple[Status, str]] = {
    "greeting": ("answered", f"Hello. {ABILITIES}\n\n{_PLOTS}\n\n{MARKETS}"),
    "thanks": ("answered", "You are welcome."),
    "declined": ("answered", "All right."),
    "help": (
        "answered",
        f"{ABILITIES}\n\nName a region, and dates if you have them in mind. {{counted}}"
        f" {_ERRANDS}\n\n{_PLOTS}\n\n{MARKETS}",
    ),
    "unsupported": (
        "unsupported",
        f"I cannot answer that. {ABILITIES}\n\n{{counted}} {_ERRANDS}\n\n{_PLOTS}\n\n{MARKETS}",
    ),
    "no_model": ("unsupported", "I have no model that finds that. {counted}"),
    "staff_only": ("unsupported", "Scenes and regions are open to staff only. Ask your officer."),
}


def question(clarification: Clarification) -> Answer:
    mention = f" (“{clarification.mention}”)" if clarification.mention else ""
    text = clarification.detail or _QUESTIONS[clarification.about].format(mention=mention)
    return Answer(status="needs_clarification", text=text, options=clarification.options)


def aside(event: TurnSetAside, added: Sequence[ModelCard] = ()) -> Answer:
    status, text = _ASIDES[event.reason]
    return Answer(status=status, text=text.format(counted=alternatives.what_can_be_counted(added)))


def acknowledgement(stated: PreferenceStated) -> Answer:
    promises = []
    if stated.unit:
        promises.append(f"give areas in {stated.unit.replace('_', ' ')}")
    if stated.major_ha is not None:
        size = figures.area(stated.major_ha, stated.unit or "hectares")
        promises.append(f"take “major” to mean a patch of at least {size}")
    if stated.usual_place:
        promises.append(f"start with {stated.usual_place.name} when you name no place")
    return Answer(status="answered", text=f"From now on I will {figures.listing(promises)}.")
