"""How inquiries end, and what every service owes: one that is down cannot say so itself."""

from typing import get_args

from prometheus_client import Counter
from sqlalchemy import func, select

from fieldnote.common.contracts.inquiries import InquiryEnded, Status
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.gauges import READ_EVERY_S, reading, shared_gauge
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.status import SERVICES, ask_readiness, read_backlogs
from fieldnote.gateway.tables import inquiries

_ENDED = Counter("fieldnote_inquiries", "Turns, and analyses or runs, ended", ["kind", "status"])
_OPEN = shared_gauge("fieldnote_open_inquiries", "Turns, analyses and runs with no answer yet")
_READY = shared_gauge("fieldnote_ready", "1 if some replica of the service consumes", "service")
_OWED = shared_gauge("fieldnote_backlog", "Events that a service has yet to finish", "service")
_OLDEST = shared_gauge("fieldnote_backlog_age_seconds", "The longest wait among those", "service")
_PARKED = shared_gauge("fieldnote_dead_letters_waiting", "Parked, and not yet settled", "service")

part: Service[None] = Service("gateway")
part.starts_at_zero(_ENDED, ["turn", "request"], set(get_args(Status)) - {"pending"})


@part.counts(InquiryEnded)
def _(event: InquiryEnded) -> None:
    _ENDED.labels("turn" if event.inquiry.conversation_id else "request", event.answer.status).inc()


@part.every(seconds=READ_EVERY_S)
async def watch_backlogs(context: Context[None]) -> None:
    gauges = [gauge.labels(name) for gauge in (_OWED, _OLDEST, _PARKED) for name in SERVICES]
    unanswered = select(func.count()).where(inquiries.c.answer.is_(None))
    async with reading([*gauges, _OPEN]), context.database.connect() as db:
        for backlog in await read_backlogs(db):
            _OWED.labels(backlog.service).set(backlog.owed)
            _OLDEST.labels(backlog.service).set(backlog.oldest_s)
            _PARKED.labels(backlog.service).set(backlog.dead_letters)
        _OPEN.set((await db.scalars(unanswered)).one())


@part.every(seconds=READ_EVERY_S)
async def watch_services(context: Context[None]) -> None:
    for name, is_ready in (await ask_readiness(context.bus)).items():
        _READY.labels(name).set(is_ready)
