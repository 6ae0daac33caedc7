"""A watch that has been started, listed, checked or stopped."""

from collections.abc import Sequence

from fieldnote.common.contracts.errand_talk import OrderFinished, WatchStatus
from fieldnote.common.contracts.inquiries import Answer, Status
from fieldnote.common.contracts.requests import Interpretation
from fieldnote.common.vocabulary.watching import limit, status_text, subject
from fieldnote.explainer import figures
from fieldnote.explainer.intervals import interval
from fieldnote.explainer.reply import Reply, listed, paragraph, paragraphs

_MOST_OPTIONS = 10
_UNREAD_LIMIT = (
    "I could not read that limit, so I have started no watch. Ask again with how much must change, "
    "in hectares, acres, square kilometres or percent: “tell me if it loses more than 2 acres”."
)


def describe(event: OrderFinished, researched: Sequence[str]) -> Answer:
    """`researched` has the topics of the user's recurring research."""
    reply, statuses = _reply(event, researched), event.watches
    reading = Interpretation(assistant="imagery", task=event.order.task)
    if len(statuses) == 1 and not event.order.doubtful:
        request = statuses[0].watch.request
        read = {name: dict(request)[name] for name in ("analysis", "target", "direction", "region")}
        reading = reading.model_copy(update=read)
    tells_figures = event.order.task != "stop_watches"
    looks = [status.state.last for status in statuses if tells_figures and status.state.last]
    status: Status = "needs_clarification" if reply.asks else "answered"
    return Answer(
        status="unsupported" if event.refusal else status,
        text=reply.text,
        options=reply.options,
        interpretation=reading,
        evidence_ids=tuple(dict.fromkeys(id_ for look in looks for id_ in look.evidence_ids)),
    )


def _reply(event: OrderFinished, researched: Sequence[str]) -> Reply:
    order, statuses = event.order, event.watches
    if event.refusal:
        return Reply(f"I have started no watch. {event.refusal}")
    if order.task == "watch":
        return Reply(_started(statuses[0])) if statuses else Reply(_UNREAD_LIMIT, asks=True)
    markets = f"I go on researching {figures.listing(researched)}." if researched else ""
    subjects = [subject(status.watch) for status in statuses]
    if not statuses:
        return Reply(paragraph("I am not watching any region for you.", markets))
    if order.task != "stop_watches":
        heading = "I have no such watch. These are yours:" if order.doubtful else "I am watching:"
        return Reply(paragraphs(listed(heading, map(_line, statuses)), markets))
    if order.doubtful:
        options = tuple(f"Stop watching {each}" for each in (*subjects, *researched))
        text = f"I am watching {figures.listing((*subjects, *researched))}. Which shall I stop?"
        return Reply(text, options[:_MOST_OPTIONS], asks=True)
    return Reply(paragraph(f"I have stopped watching {figures.listing(subjects)}.", markets))


def _started(status: WatchStatus) -> str:
    watch = status.watch
    of_forest = watch.request.target == "forest"
    promise = paragraph(
        f"I am now watching for {subject(watch)}, and will send you a notice when more than "
        f"{limit(watch)} is new.",
        "It is provisional at first, and confirmed by the next clear scene." if of_forest else "",
        f"I search the catalogue every {interval(watch.every_hours)}, look at any scene that is "
        "uploaded, and compare each with an earlier one of its season.",
        "What has changed already does not count.",
    )
    return paragraphs(promise, f"So far: {status_text(status)} Say “stop watching” to end it.")


def _line(status: WatchStatus) -> str:
    return f"{subject(status.watch)}, for more than {limit(status.watch)}: {status_text(status)}"
