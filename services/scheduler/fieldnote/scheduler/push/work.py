"""Keeps subscriptions and the signing key, which lie outside the log, and sends the pushes."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, UUID, uuid5

from sqlalchemy import delete, exists, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.messages import Event
from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.plot_views import plots
from fieldnote.common.contracts.push import (
    FindPushKey,
    PushKey,
    PushQueued,
    PushSubscribed,
    PushUnsubscribed,
    SubscribeToPush,
    UnsubscribeFromPush,
)
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.contracts.sessions import SessionsEnded
from fieldnote.common.contracts.views import credentials
from fieldnote.common.runtime.context import Context
from fieldnote.common.runtime.database import Database, upsert
from fieldnote.common.runtime.service import Service
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases.speaker import Speaker
from fieldnote.scheduler.push import sending
from fieldnote.scheduler.push.message import is_pushed, message
from fieldnote.scheduler.queries import is_settled
from fieldnote.scheduler.tables import notices, push_key, push_subscriptions

_MOST_A_USER = 10
_SIGNED_IN = exists().where(credentials.c.id == push_subscriptions.c.credential_id)

part: Service[None] = Service("scheduler")


@part.answers(FindPushKey)
async def find_key(_: FindPushKey, context: Context[None]) -> PushKey:
    return PushKey(public_key=sending.public_key(await _key(context.database)))


@part.handles(SubscribeToPush)
async def subscribe(
    command: SubscribeToPush, db: AsyncConnection, settings: Settings
) -> list[Event]:
    """An endpoint has one row, so it passes to whoever signs in on that browser next."""
    sending.admit(command.subscription, settings)
    id_ = uuid5(NAMESPACE_URL, command.subscription.endpoint)
    holder = _holder(command)
    await db.execute(delete(push_subscriptions).filter_by(**holder))
    row = {"id": id_, "added_at": datetime.now(UTC), "subscription": command.subscription}
    await db.execute(upsert(push_subscriptions, **row, **holder))
    own = select(push_subscriptions.c.id).filter_by(user_id=command.user_id)
    surplus = own.order_by(push_subscriptions.c.added_at.desc()).offset(_MOST_A_USER)
    await db.execute(delete(push_subscriptions).where(push_subscriptions.c.id.in_(surplus)))
    return [
        PushSubscribed(user_id=command.user_id, subscription_id=id_, session_id=command.session_id)
    ]


@part.handles(UnsubscribeFromPush)
async def unsubscribe(
    command: UnsubscribeFromPush, db: AsyncConnection, _: Settings
) -> list[Event]:
    await db.execute(delete(push_subscriptions).filter_by(**_holder(command)))
    return [PushUnsubscribed(**dict(command))]


def _holder(command: SubscribeToPush | UnsubscribeFromPush) -> dict[str, UUID | None]:
    return {"user_id": command.user_id, "credential_id": command.session_id or command.key_id}


@part.handles(SessionsEnded)
async def forget_sessions(event: SessionsEnded, db: AsyncConnection, _: Settings) -> list[Event]:
    """The revoking of a key is told this way too."""
    await db.execute(delete(push_subscriptions).filter_by(user_id=event.user_id).where(~_SIGNED_IN))
    return []


@part.every(seconds=3600)
async def forget_expired(context: Context[None]) -> None:
    async with context.database.connect() as db:
        await db.execute(delete(push_subscriptions).where(~_SIGNED_IN))


async def queue_pushes(db: AsyncConnection, raised: Sequence[Notice]) -> list[Event]:
    pushed = list(filter(is_pushed, raised))
    if not pushed:
        return []
    browsers = select(push_subscriptions.c.id, push_subscriptions.c.user_id).where(
        push_subscriptions.c.user_id.in_({notice.user_id for notice in pushed}), _SIGNED_IN
    )
    return [
        PushQueued(user_id=user_id, notice_id=notice.id, subscription_id=id_)
        for id_, user_id in await db.execute(browsers)
        for notice in pushed
        if notice.user_id == user_id
    ]


@part.works(PushQueued)
async def push(event: PushQueued, context: Context[None]) -> list[Event]:
    browser = {"id": event.subscription_id, "user_id": event.user_id}
    async with context.database.connect() as db:
        live = select(push_subscriptions.c.subscription).where(_SIGNED_IN)
        to = await db.scalar(live.filter_by(**browser))
        raised = (await db.execute(select(notices).filter_by(id=event.notice_id))).one()
        if to is None or await is_settled(db, raised.notice, context.settings):
            return []
        plot = await db.scalar(select(plots.c.plot).filter_by(id=raised.subject_id))
    if plot and plot.owner_id != event.user_id:
        return []
    if datetime.now(UTC) - raised.raised_at > sending.KEPT_FOR:
        raise Refusal(f"A push service did not take a notice for {sending.KEPT_FOR.days} days.")
    speaker = Speaker(to.language, load_catalogue(context.settings.catalogue))
    said = message(raised.notice, plot.name if plot else "", speaker)
    if not await sending.post(to, said, await _key(context.database), context.settings):
        async with context.database.transaction() as db:
            await db.execute(delete(push_subscriptions).filter_by(**browser))
    return []


async def _key(database: Database) -> str:
    """Made when it is first needed. Of replicas that race, the first wins."""
    async with database.transaction() as db:
        made = insert(push_key).values(id=1, pem=sending.new_key())
        await db.execute(made.on_conflict_do_nothing())
        return str(await db.scalar(select(push_key.c.pem)))
