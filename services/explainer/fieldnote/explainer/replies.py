"""Answers that rest on no evidence: questions back, refusals and small talk."""

from collections.abc import Sequence

from fieldnote.common.contracts.inquiries import (
    Answer,
    PlanAbandoned,
    PlannedScene,
    PreferenceStated,
    Status,
    TurnSetAside,
)
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import Clarification, ImageryRequest, Interpretation
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.explainer import alternatives, figures
from fieldnote.explainer.alternatives import ABILITIES, Offer
from fieldnote.explainer.market.answers import ABILITIES as MARKETS

_DATES_OFFERED = 8
_PLOTS = (
    "For a farmer's plot, I can check a spray, suggest what suits a pest, "
    "and keep the record of sprays and money."
)
_ADD_IMAGERY = "Add imagery with `fieldnote scenes add`."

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
    "intent": f"I am not sure what you are asking{{mention}}. {ABILITIES}",
}

_ASIDES: dict[str, tuple[Status, str]] = {
    "greeting": ("answered", f"Hello. {ABILITIES}\n\n{_PLOTS}\n\n{MARKETS}"),
    "thanks": ("answered", "You are welcome."),
    "declined": ("answered", "All right."),
    "help": (
        "answered",
        f"{ABILITIES}\n\nName a region, and dates if you have them in mind. {{counted}}"
        f"\n\n{_PLOTS}\n\n{MARKETS}",
    ),
    "unsupported": (
        "unsupported",
        f"I cannot answer that. {ABILITIES}\n\n{{counted}}\n\n{MARKETS}",
    ),
    "no_model": ("unsupported", "I have no model that finds that. {counted}"),
    "staff_only": ("unsupported", "Scenes and regions are open to staff only. Ask your officer."),
}


def interpret(request: ImageryRequest, scenes: Sequence[PlannedScene] = ()) -> Interpretation:
    return Interpretation(
        assistant="imagery",
        analysis=request.analysis,
        target=request.target,
        direction=request.direction,
        region=request.region,
        dates=tuple(scene.acquired for scene in scenes),
        scene_ids=tuple(scene.id for scene in scenes),
    )


def question(clarification: Clarification) -> Answer:
    mention = f" (“{clarification.mention}”)" if clarification.mention else ""
    text = _QUESTIONS[clarification.about].format(mention=mention)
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
    return Answer(status="answered", text=f"From now on I will {figures.listing(promises)}.")


def apology(event: PlanAbandoned, added: Sequence[ModelCard] = ()) -> Answer:
    status: Status
    request, obstacle = event.request, event.obstacle
    if event.reason == "unsupported":
        status, (text, options) = "unsupported", _unsupported(request, added)
    elif obstacle and obstacle.kind == "resolution":
        instead, options = alternatives.at_a_coarser_scale(request)
        elsewhere = _offer(event) if event.usable else _ADD_IMAGERY
        sentences = ("I cannot measure that.", obstacle.detail, elsewhere, instead)
        status, text = "no_imagery", " ".join(filter(None, sentences))
    else:
        (status, text), options = _why_abandoned(event), ()
    return Answer(status=status, text=text, options=options, interpretation=interpret(request))


def _unsupported(request: ImageryRequest, added: Sequence[ModelCard]) -> Offer:
    target = request.target
    if request.analysis in ("change", "trend") and target in alternatives.countable(added):
        return alternatives.count_by_date(request)
    if request.analysis == "detect":
        counted = alternatives.what_can_be_counted(added)
        return Offer(f"I have no model that finds {target}. {counted}")
    task = f"{request.analysis} of {target}" if target else request.analysis
    return Offer(f"I cannot run “{task}” yet. {ABILITIES}")


def _why_abandoned(event: PlanAbandoned) -> tuple[Status, str]:
    request = event.request
    of_place = f" of {request.region.name}" if request.region else ""
    if event.obstacle:
        if event.obstacle.kind == "swapped_axes":
            return "needs_clarification", event.obstacle.detail
        return "no_imagery", f"I cannot measure that. {event.obstacle.detail} {_offer(event)}"
    match event.reason:
        case "several_places":
            return "needs_clarification", (
                "The scenes show more than one place. Which do you mean? "
                "Name it with `fieldnote regions add`, then ask again."
            )
        case "scene_removed":
            return "no_imagery", "A scene of that result has been removed. Ask anew to use others."
        case "no_scenes":
            return "no_imagery", f"I have no scenes{of_place}. {_ADD_IMAGERY}"
        case "one_date":
            return "no_imagery", f"A change needs scenes{of_place} from two dates. {_offer(event)}"
    lacking = f"no scenes{of_place} that fit"
    if request.analysis == "change":
        lacking = f"no earlier and later scene{of_place} that both fit"
    return "no_imagery", f"I have {lacking} those dates. {_offer(event)}"


def _offer(event: PlanAbandoned) -> str:
    usable, request = event.usable, event.request
    if not usable:
        return f"No other stored scene would work. {_ADD_IMAGERY}"
    # Of many dates, those nearest to a period that was asked for, or else the latest.
    wanted = [p.first + (p.last - p.first) / 2 for p in (request.start, request.end) if p]
    wanted = wanted or [usable[-1].acquired]
    nearest = sorted(usable, key=lambda scene: min(abs(scene.acquired - day) for day in wanted))
    days = [figures.day(scene) for scene in usable if scene in nearest[:_DATES_OFFERED]]
    offer = f"Scenes that would work are from {figures.listing(days)}"
    offer += ", among other dates." if len(usable) > _DATES_OFFERED else "."
    too_few = len(usable) < analysis_of(request.analysis, request.target).dates
    return f"{offer} {_ADD_IMAGERY}" if too_few else offer
