"""The plot's record in words: what will be saved, what was, and what it holds."""

from datetime import date
from typing import get_args

from fieldnote.common.contracts.agronomy import Product, Target
from fieldnote.common.contracts.farm_talk import FarmRequest
from fieldnote.common.contracts.guard import Review, Reviewed
from fieldnote.common.contracts.plots import Plot, Totals, Treatment
from fieldnote.common.vocabulary.phrases import Option, Speaker, option_text
from fieldnote.common.vocabulary.phrases.options import CAUSES, OUTCOMES
from fieldnote.common.vocabulary.phrases.speaker import messages
from fieldnote.explainer.reply import Reply, asking, listed, paragraph, paragraphs


def read_back(draft: FarmRequest, speaker: Speaker) -> Reply:
    key = f"read_back.{draft.task}"
    heading = speaker.say(key if key in messages(speaker.language) else "read_back.other")
    text = paragraphs(listed(heading, _details(draft, speaker)), speaker.say("read_back.question"))
    return asking(text, ("yes", "no"), speaker)


def _details(request: FarmRequest, speaker: Speaker) -> list[str]:
    day, is_season = speaker.day(request.day), request.task in ("add_plot", "set_season")
    no_cost = speaker.phrase("read_back.not_given") if request.task == "record_spray" else ""
    return speaker.sentences(
        "read_back.details",
        plot=request.text if request.task == "add_plot" else plot_name(request),
        village=request.village,
        crop=speaker.crop(request.crop),
        area=speaker.counted("count.acres", request.area_acres),
        subject=speaker.spray(request.subject) if request.subject else "",
        product=_product(request.product, speaker) if request.product else "",
        pest=_target(request.target, speaker) if request.target else "",
        day="" if is_season else day,
        sown=day if is_season else "",
        harvest=speaker.day(request.harvest_on),
        cost=speaker.rupees(request.amount) or no_cost,
        dose=request.dose,
        outcome=_chosen(request.outcome, speaker),
        cause=_chosen(request.cause, speaker),
        did=_chosen(request.did, speaker),
        note=request.text if request.task in ("observation", "tip") else "",
    )


def _product(product: Product, speaker: Speaker) -> str:
    """The user's own words, with what they were taken to mean."""
    text, actives = product.said, speaker.mixture(product.contents.actives)
    if actives and not text.casefold().startswith(actives.casefold()):
        text = speaker.phrase("read_back.contains", said=text, actives=actives)
    unknown = speaker.listing(product.contents.unknown)
    return speaker.phrase("read_back.unknown_product", said=text, unknown=unknown) or text


def _target(target: Target, speaker: Speaker) -> str:
    if target.pests:
        return speaker.target(target)
    return speaker.phrase("read_back.unknown_pest", said=target.said)


def _chosen(answer: str | None, speaker: Speaker) -> str:
    """An option's text, or the user's own words."""
    options: dict[str | None, Option] = {option: option for option in get_args(Option)}
    return option_text(options[answer], speaker.language) if answer in options else answer or ""


def plot_name(request: FarmRequest) -> str:
    return request.plot.name if request.plot else ""


def also_saved(request: FarmRequest, speaker: Speaker) -> str:
    """A record that was made on the way to another request."""
    if request.task == "withdraw_spray" and request.subject:
        spray = speaker.spray(request.subject)
        return speaker.say("saved.withdraw_spray", plot=plot_name(request), spray=spray)
    return listed(speaker.say("saved.first"), _details(request, speaker))


def plot_saved(request: FarmRequest, plot: Plot, speaker: Speaker) -> Reply:
    """As it now stands, which for a season may be more than was asked."""
    season = plot.seasons[-1]
    stands = {
        "text": plot.name,
        "crop": season.crop,
        "day": season.sown_on,
        "harvest_on": season.harvest_on,
        "area_acres": plot.area_acres,
    }
    details = _details(request.model_copy(update=stands), speaker)
    return Reply(listed(speaker.say(f"saved.{request.task}"), details))


def spray_saved(request: FarmRequest, spray: Treatment, speaker: Speaker, today: date) -> Reply:
    """What changed, then what follows from it."""
    text = speaker.say(f"saved.{request.task}", plot=plot_name(request), spray=speaker.spray(spray))
    if request.task == "withdraw_spray":
        return Reply(text)
    if request.task == "report_outcome" and request.cause == "none":
        return Reply(speaker.say("saved.unexplained"))  # The rest was said with the question.
    if request.task != "report_outcome":
        text = paragraph(text, speaker.say("saved.cost", cost=speaker.rupees(spray.cost)))
    if spray.ask_on and spray.ask_on > today:
        return Reply(paragraph(text, speaker.say("saved.ask_on", day=speaker.day(spray.ask_on))))
    if request.task == "correct_spray":
        return Reply(text)
    if spray.outcome is None:
        return asking(paragraph(text, speaker.say("question.outcome", spray="")), OUTCOMES, speaker)
    if spray.outcome != "failed":
        return Reply(paragraph(text, speaker.say(f"saved.{spray.outcome}")))
    return _failure_saved(text, request, spray, speaker)


def _failure_saved(text: str, request: FarmRequest, spray: Treatment, speaker: Speaker) -> Reply:
    text = paragraph(text, "" if spray.cause else speaker.say("saved.failed"))
    text = paragraph(text, speaker.say("saved.wasted", cost=speaker.rupees(spray.cost or None)))
    if spray.cause:
        cause = speaker.phrase(f"cause.{spray.cause}")
        return Reply(paragraph(text, speaker.say("saved.explained", cause=cause)))
    if request.cause:
        return Reply(paragraph(text, speaker.say("saved.unexplained")))
    return asking(paragraphs(text, speaker.say("question.cause")), CAUSES, speaker)


def history(request: FarmRequest, review: Review, speaker: Speaker) -> Reply:
    plot, shown = plot_name(request), len(review.entries)
    if not shown:
        return Reply(paragraph(speaker.say("history.empty", plot=plot), _scope(request, speaker)))
    entries = (_entry(entry, speaker) for entry in review.entries)
    count = speaker.number(review.count) if review.count > shown else ""
    more = speaker.say("history.more", shown=speaker.number(shown), count=count)
    sprays = listed(speaker.say("history.heading", plot=plot), entries)
    return Reply(paragraphs(sprays, paragraph(more, _scope(request, speaker))))


def _entry(entry: Reviewed, speaker: Speaker) -> str:
    spray = entry.treatment
    return speaker.say(
        "history.entry",
        spray=speaker.spray(spray),
        cost=speaker.rupees(spray.cost),
        outcome=_chosen(spray.outcome, speaker) or speaker.phrase("history.no_outcome"),
        cause=speaker.phrase(f"cause.{spray.cause}") if spray.cause else "",
        warning="" if entry.verdict == "allow" else speaker.say(f"history.{entry.verdict}"),
    )


def ledger(request: FarmRequest, totals: Totals, speaker: Speaker) -> Reply:
    text = speaker.say(
        "money.ledger",
        plot=speaker.listing([plot_name(request), *(plot.name for plot in request.others)]),
        spent=speaker.rupees(totals.spent),
        wasted=speaker.rupees(totals.wasted),
        saved=speaker.rupees(totals.saved),
        provisional=speaker.rupees(totals.provisional or None),
    )
    return Reply(paragraph(text, _period(request, speaker)))


def _scope(request: FarmRequest, speaker: Speaker) -> str:
    """The filters that the review applied."""
    pests = speaker.listing(map(speaker.pest, request.target.pests if request.target else ()))
    outcome = "" if request.outcome == "too_early" else _chosen(request.outcome, speaker)
    filters = speaker.say("history.scope", pest=pests, outcome=outcome)
    return paragraph(_period(request, speaker), filters)


def _period(request: FarmRequest, speaker: Speaker) -> str:
    if request.period is None:
        return ""
    first, last = speaker.day(request.period.first), speaker.day(request.period.last)
    return speaker.say("history.period", first=first, last=last)
