"""Answers about watches, exports and what is remembered."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.errand_talk import OrderFinished
from fieldnote.common.contracts.inquiries import Answer, AnswerWritten, Inquiry
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.requests import ImageryRequest
from fieldnote.common.contracts.schedule_views import schedules
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.explainer.errands import exports, memory, watches
from fieldnote.explainer.reply import paragraphs

part: Service[Any] = Service("explainer")


@part.handles(OrderFinished)
async def explain_order(event: OrderFinished, db: AsyncConnection, _: Settings) -> list[Event]:
    inquiry, task = event.inquiry, event.order.task
    if task in ("recall", "forget"):
        answer = memory.describe(event)
    elif task in ("export", "report"):
        answer = exports.describe(event.order, inquiry)
    else:
        researched = await db.scalars(
            select(schedules.c.schedule).filter_by(user_id=inquiry.user_id)
        )
        answer = watches.describe(event, [schedule.topic for schedule in researched])
    return [AnswerWritten(inquiry=inquiry, answer=answer)]


def amend(answer: Answer, request: ImageryRequest, inquiry: Inquiry) -> Answer:
    """Adds the link that a measured request asked for, or marks it as a watch's own."""
    errand, reading = request.errand, answer.interpretation
    if errand is None or reading is None:
        return answer
    if errand.task == "watch":
        marked = reading.model_copy(update={"task": "watch"})
        return answer.model_copy(update={"interpretation": marked})
    link = exports.report_link(inquiry)
    if errand.task == "export":
        link = exports.file_links("It", answer.evidence_ids[0], errand.export_as)
    return answer.model_copy(update={"text": paragraphs(answer.text, link)})
