"""Why a request about imagery could not be measured, and what would work."""

from collections.abc import Sequence

from fieldnote.common.contracts.inquiries import Answer, PlanAbandoned, PlannedScene, Status
from fieldnote.common.contracts.models import ModelCard
from fieldnote.common.contracts.requests import ImageryRequest, Interpretation
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.common.vocabulary.classes import countable
from fieldnote.explainer import alternatives, figures
from fieldnote.explainer.alternatives import ABILITIES, Offer

_DATES_OFFERED = 8
_ADD_IMAGERY = "Add imagery with `fieldnote scenes add`."


def interpret(request: ImageryRequest, scenes: Sequence[PlannedScene] = ()) -> Interpretation:
    """A change is between two dates. A further scene only confirms it."""
    dated = scenes[:2] if request.analysis == "change" else scenes
    return Interpretation(
        assistant="imagery",
        analysis=request.analysis,
        target=request.target,
        direction=request.direction,
        region=request.region,
        dates=tuple(scene.acquired for scene in dated),
        scene_ids=tuple(scene.id for scene in scenes),
        origins=request.origins,
        unit=request.unit,
    )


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
    text = " ".join((*event.notes, text) if event.reason == "no_scenes" else (text, *event.notes))
    return Answer(status=status, text=text, options=options, interpretation=interpret(request))


def _unsupported(request: ImageryRequest, added: Sequence[ModelCard]) -> Offer:
    target = request.target
    if request.analysis in ("change", "trend") and target in countable(added):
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
