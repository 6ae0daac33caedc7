"""Turning reminders on and off in a browser."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.push import (
    FindPushKey,
    PushKey,
    SubscribeToPush,
    Subscription,
    UnsubscribeFromPush,
)
from fieldnote.gateway.http.bodies import Body
from fieldnote.gateway.http.caller import Caller

router = APIRouter(prefix="/push", tags=["push"])


class BrowserKeys(BaseModel):
    """In base64url, as `PushSubscription.toJSON()` gives them."""

    model_config = ConfigDict(extra="forbid", val_json_bytes="base64", ser_json_bytes="base64")

    p256dh: bytes
    auth: bytes


class NewSubscription(Body):
    endpoint: str = Field(max_length=2000)
    keys: BrowserKeys
    language: Language = "en"


@router.get("/key")
async def get_push_key(caller: Caller) -> PushKey:
    """The `applicationServerKey` with which to subscribe."""
    return await caller.platform.bus.ask(FindPushKey())


@router.put("/subscription", status_code=204)
async def subscribe_to_push(body: NewSubscription, caller: Caller, request: Request) -> None:
    """A sign-in has one, which ends with it."""
    subscription = Subscription(
        endpoint=body.endpoint,
        language=body.language,
        contact=f"https://{request.url.hostname}",
        **dict(body.keys),
    )
    command = SubscribeToPush(
        user_id=caller.user.id, subscription=subscription, **caller.credential._asdict()
    )
    await caller.send(command, body)


@router.delete("/subscription", status_code=204)
async def unsubscribe_from_push(caller: Caller) -> None:
    await caller.send(UnsubscribeFromPush(user_id=caller.user.id, **caller.credential._asdict()))
