"""The router's part in watches, and in turns that need no measurement."""

from uuid import UUID

from fieldnote.common.contracts.errand_talk import Order, OrderFinished, OrderUnderstood
from fieldnote.common.contracts.errand_views import load_watches
from fieldnote.common.contracts.inquiries import Inquiry, TurnUnderstood
from fieldnote.common.contracts.memory import ForgetContext, ListRemembered
from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.refusals import Refusal, unless
from fieldnote.common.contracts.watches import (
    CheckWatch,
    Glimpse,
    Glimpses,
    ListGlimpses,
    SetWatch,
    StopWatch,
)
from fieldnote.common.runtime.context import Context, Platform
from fieldnote.common.runtime.service import Service
from fieldnote.router import catalogue
from fieldnote.router.needs import needs_of

part: Service[None] = Service("router")


async def start_watch(event: TurnUnderstood, platform: Platform) -> list[Event]:
    inquiry, request, order = event.inquiry, event.request, Order(task="watch")
    assert request.errand
    terms = request.errand.model_dump(include={"limit_ha", "limit_percent", "every_hours"})
    try:
        started = await platform.bus.send(
            SetWatch(user_id=inquiry.user_id, request=request, **terms), inquiry.user_id
        )
    except Refusal as refusal:
        if refusal.kind in ("unavailable", "failed"):
            raise
        return [OrderFinished(inquiry=inquiry, order=order, refusal=refusal.detail)]
    order = order.model_copy(update={"ids": (started.watch.id,)})
    return [await _with_watches(inquiry, order, platform)]


@part.works(OrderUnderstood)
async def carry_out(event: OrderUnderstood, context: Context[None]) -> list[Event]:
    inquiry, order = event.inquiry, event.order
    match order.task:
        case "recall" | "forget":
            return [await _remember(inquiry, order, context)]
        case "check_watches" if not order.doubtful:
            for watch_id in order.ids:
                with unless("not_found"):
                    await context.bus.send(CheckWatch(watch_id=watch_id), inquiry.user_id)
    finished = await _with_watches(inquiry, order, context)
    if order.task == "stop_watches" and not order.doubtful:
        await _stop(order.ids, inquiry.user_id, context)
    return [finished]


@part.answers(ListGlimpses)
async def list_glimpses(query: ListGlimpses, context: Context[None]) -> Glimpses:
    request, needs = query.request, await needs_of(query.request, context)
    assert needs, "only an index is watched"
    stored = await catalogue.scenes_of_place(request, (), context)
    return Glimpses(
        items=tuple(
            Glimpse(scene_id=found.scene.id, day=found.day, clear=found.sight.clear)
            for found in await catalogue.survey(stored, request, needs, context)
            if found.sight.covered
        )
    )


async def _with_watches(inquiry: Inquiry, order: Order, platform: Platform) -> OrderFinished:
    async with platform.database.connect() as db:
        own = await load_watches(db, inquiry.user_id)
    meant = tuple(status for status in own if status.watch.id in order.ids)
    return OrderFinished(inquiry=inquiry, order=order, watches=meant)


async def _stop(watch_ids: tuple[UUID, ...], user_id: UUID, platform: Platform) -> None:
    for watch_id in watch_ids:
        with unless("not_found"):
            await platform.bus.send(StopWatch(watch_id=watch_id), user_id)


async def _remember(inquiry: Inquiry, order: Order, platform: Platform) -> OrderFinished:
    user_id = inquiry.user_id
    items = (await platform.bus.ask(ListRemembered(user_id=user_id))).items
    if order.task == "forget" and not order.doubtful:
        items = tuple(item for item in items if item.id in order.ids)
        forget = ForgetContext(user_id=user_id, item_ids=order.ids, everything=order.everything)
        with unless("not_found"):
            await platform.bus.send(forget, user_id)
    return OrderFinished(inquiry=inquiry, order=order, remembered=items)
