"""The answer to each kind of turn about a plot."""

from fieldnote.common.contracts.crops import CropReport
from fieldnote.common.contracts.cross_views import CrossEvidence
from fieldnote.common.contracts.failures import VillageView
from fieldnote.common.contracts.farm_talk import (
    EmergencyHeard,
    FarmPlanFinished,
    FarmRequest,
    FarmTurnEvent,
    FarmTurnQuestioned,
    FarmTurnSetAside,
    Greeting,
)
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.inquiries import Answer, Status
from fieldnote.common.contracts.price_boards import PriceBoard
from fieldnote.common.contracts.requests import Interpretation, Origins, PlotName
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases import Speaker
from fieldnote.common.vocabulary.phrases.first_aid import first_aid
from fieldnote.common.vocabulary.phrases.judgements import window_text
from fieldnote.common.vocabulary.phrases.notices import alert_text, follow_up_text
from fieldnote.common.vocabulary.phrases.options import OUTCOMES, deeds
from fieldnote.explainer.farm import crops, listings, prices, records, verdicts, villages
from fieldnote.explainer.farm.questions import ask
from fieldnote.explainer.reply import Reply, asking, listed, paragraph, paragraphs

_READING_TASKS = (
    "check",
    "advise",
    "window",
    "history",
    "ledger",
    "prices",
    "crop_trend",
    "village_view",
)


def emergency(event: EmergencyHeard, settings: Settings) -> Answer:
    """First steps and numbers, and nothing else: no greeting, no product."""
    first, *steps = first_aid(
        event.kind,
        _speaker(event, settings),
        emergency=settings.emergency_number,
        poison=settings.poison_number,
        crisis=settings.crisis_number,
    )
    reading = Interpretation(assistant="plots", task="emergency", language=event.language)
    return Answer(status="answered", text=listed(first, steps), interpretation=reading)


def question(event: FarmTurnQuestioned, settings: Settings) -> Answer:
    reply = ask(event.question, _speaker(event, settings))
    return _answer(event, event.question.draft, "needs_clarification", reply, settings)


def aside(event: FarmTurnSetAside, settings: Settings) -> Answer:
    speaker = _speaker(event, settings)
    imagery = "" if event.inquiry.role == "farmer" else speaker.say("aside.imagery")
    abilities = paragraph(speaker.say("aside.abilities"), imagery)
    match event.reason:
        case "plots":
            reply = Reply(listings.plots(event, speaker))
        case "follow_ups":
            reply = Reply(listings.follow_ups(event, speaker))
        case reason:
            reply = Reply(speaker.say(f"aside.{reason}", abilities=abilities))
    declined = event.reason in ("unsupported", "staff_only")
    return _answer(event, None, "unsupported" if declined else "answered", reply, settings)


def result(
    event: FarmPlanFinished,
    judgement: Judgement | None,
    settings: Settings,
    crossing: CrossEvidence | None = None,
) -> Answer:
    speaker, request = _speaker(event, settings), event.request
    if plot := event.result.plot:
        request = request.model_copy(update={"plot": PlotName(id=plot.id, name=plot.name)})
    reply = _across(event, crossing, speaker) or _report(event, judgement, speaker, settings)
    if event.result.treatment and request.task != "crop_trend":
        reply = _with_satellite(reply, event, crossing, speaker)
    if event.first and event.first != event.request:
        # A verdict leads, and a question stays last.
        parts = [reply.text, records.also_saved(event.first, speaker)]
        reply = reply._replace(text=paragraphs(*(parts if judgement else reversed(parts))))
    answer = _answer(event, request, _status(event), reply, settings)
    found = event.result
    mapped = crossing.evidence_id if isinstance(crossing, CropReport) else None
    cited = (judgement, crossing, found.belief, found.track_record)
    ids = (mapped, *(evidence.id for evidence in cited if evidence))
    return answer.model_copy(update={"evidence_ids": tuple(filter(None, ids))})


def _status(event: FarmPlanFinished) -> Status:
    if event.result.refusal:
        return "failed"
    return (
        "no_imagery" if event.result.unseen and event.request.task == "crop_trend" else "answered"
    )


def _across(
    event: FarmPlanFinished, crossing: CrossEvidence | None, speaker: Speaker
) -> Reply | None:
    request, found, plot = event.request, event.result, records.plot_name(event.request)
    if isinstance(crossing, PriceBoard):
        return Reply(prices.describe(request, crossing, found, speaker))
    if isinstance(crossing, VillageView):
        return Reply(villages.describe(request, crossing, speaker))
    if request.task != "crop_trend":
        return None
    if found.treatment and found.unseen != "no_outline":
        return Reply(crops.around_spray(found.treatment, crossing, plot, speaker))
    if crossing:
        return Reply(crops.describe(crossing, plot, speaker))
    return Reply(crops.unseen(found.unseen, plot, speaker)) if found.unseen else None


def _with_satellite(
    reply: Reply, event: FarmPlanFinished, crossing: CrossEvidence | None, speaker: Speaker
) -> Reply:
    """After what was saved, and before any question."""
    seen = speaker.say("crop.none_around_spray") if event.result.unseen else ""
    if isinstance(crossing, CropReport):
        seen = crops.beside_outcome(crossing, speaker)
    saved, _, rest = reply.text.partition("\n\n")
    return reply._replace(text=paragraphs(saved, seen, rest))


def _report(
    event: FarmPlanFinished, judgement: Judgement | None, speaker: Speaker, settings: Settings
) -> Reply:
    request, found, plot = event.request, event.result, records.plot_name(event.request)
    if found.refusal:
        key = "saved.unanswered" if request.task in _READING_TASKS else "saved.refused"
        return Reply(speaker.say(key, cause=found.refusal))
    if judgement:
        return verdicts.describe(judgement, found, plot, speaker, settings.time_zone)
    if found.window:
        window = window_text(found.window, speaker, settings.time_zone)
        return Reply(paragraph(window, speaker.say("window.plot", plot=plot)))
    if found.review:
        return records.history(request, found.review, speaker)
    if found.totals:
        return records.ledger(request, found.totals, speaker)
    if found.treatment:
        return records.spray_saved(request, found.treatment, speaker, settings.today())
    if found.plot:
        return records.plot_saved(request, found.plot, speaker)
    noted = request.did if request.task == "answer_advice" else request.task
    return Reply(speaker.say(f"saved.{noted}", plot=plot))


def _answer(
    event: FarmTurnEvent,
    request: FarmRequest | None,
    status: Status,
    reply: Reply,
    settings: Settings,
) -> Answer:
    if event.greeting:
        reply = _greeted(reply, event.greeting, _speaker(event, settings), settings)
    reading = Interpretation(
        assistant="plots",
        task=request.task if request else None,
        plot=request.plot if request else None,
        origins=Origins(place=request.plot_origin if request else None),
        language=event.language,
    )
    return Answer(status=status, text=reply.text, options=reply.options, interpretation=reading)


def _greeted(reply: Reply, greeting: Greeting, speaker: Speaker, settings: Settings) -> Reply:
    """What was asked comes first, and one set of options is offered at a time."""
    numbers = {"emergency": settings.emergency_number, "crisis": settings.crisis_number}
    helplines = speaker.say("emergency.in_case", **numbers) if greeting.helplines else ""
    alerts = (alert_text(alert, speaker) for alert in greeting.alerts)
    text = paragraphs(reply.text, helplines, *alerts)
    if greeting.question:
        further = ask(greeting.question, speaker)
        return further._replace(text=paragraphs(text, further.text))
    if greeting.follow_up is None:
        return reply._replace(text=text)
    due = follow_up_text(greeting.follow_up, greeting.plot.name if greeting.plot else "", speaker)
    if reply.asks:
        return reply._replace(text=paragraphs(text, speaker.say("follow_up.later", question=due)))
    choices = OUTCOMES if greeting.follow_up.kind == "outcome" else deeds(greeting.follow_up)
    return asking(paragraphs(text, due), choices, speaker)


def _speaker(event: FarmTurnEvent, settings: Settings) -> Speaker:
    return Speaker(event.language, load_catalogue(settings.catalogue))
