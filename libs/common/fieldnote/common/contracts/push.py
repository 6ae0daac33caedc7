"""Web Push. An endpoint and its keys are secrets, so commands carry them and no event does."""

from uuid import UUID

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.messages import Command, Event, Query, Value
from fieldnote.common.contracts.sessions import OfUser


class Subscription(Value):
    endpoint: str
    p256dh: bytes
    auth: bytes
    language: Language
    contact: str
    """The address at which the app was opened. Push services want to know who sends."""


class PushSubscribed(OfUser, Event, type="push.subscribed", owner="scheduler"):
    subscription_id: UUID
    session_id: UUID | None = None


class PushUnsubscribed(OfUser, Event, type="push.unsubscribed", owner="scheduler"):
    session_id: UUID | None = None


class PushQueued(OfUser, Event, type="push.queued", owner="scheduler", to=("scheduler",)):
    """One notice for one browser, so that each is tried again by itself."""

    outlives_inquiry = True

    notice_id: UUID
    subscription_id: UUID


class SubscribeToPush(OfUser, Command[PushSubscribed], type="push.subscribe", owner="scheduler"):
    """It replaces that of the session, or of the key if there is none."""

    subscription: Subscription
    session_id: UUID | None = None
    key_id: UUID | None = None


class UnsubscribeFromPush(
    OfUser, Command[PushUnsubscribed], type="push.unsubscribe", owner="scheduler"
):
    session_id: UUID | None = None
    key_id: UUID | None = None


class PushKey(Value):
    public_key: str


class FindPushKey(Query[PushKey], type="push_key.find", owner="scheduler"):
    pass
