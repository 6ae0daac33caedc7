"""Posts a notice to the installation's webhook, signed as Standard Webhooks describes."""

from datetime import UTC, datetime

import httpx
from pydantic_core import to_json
from standardwebhooks import Webhook

from fieldnote.common.contracts.agronomy import Language
from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.plots import Farmer
from fieldnote.common.contracts.refusals import Refusal

DEADLINE_S = 15


def payload(
    notice: Notice, raised_at: datetime, farmer: Farmer | None, language: Language, text: str
) -> str:
    """All that a bridge to SMS or a voice call needs."""
    data = notice.model_dump(mode="json") | {
        "phone": farmer.phone or None if farmer else None,
        "language": language,
        "text": text,
    }
    return to_json({"type": _kind(notice), "timestamp": raised_at, "data": data}).decode()


def _kind(notice: Notice) -> str:
    if notice.watch:
        return f"watch.{notice.watch.look.finding if notice.watch.look else 'ended'}"
    if notice.market:
        return "market.changed"
    return f"follow_up.{notice.stage}" if notice.follow_up else "village.alert"


async def post(client: httpx.AsyncClient, url: str, secret: str, notice: Notice, body: str) -> None:
    """Every try has the same `webhook-id`, by which the receiver knows a repeat."""
    now = datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "webhook-id": str(notice.id),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(str(notice.id), now, body),
    }
    try:
        async with client.stream("POST", url, content=body, headers=headers) as response:
            fault = "" if response.is_success else f"status {response.status_code}"
    except httpx.HTTPError as error:
        fault = type(error).__name__  # Its message may quote the URL, and a token in it.
    if fault:
        raise Refusal(f"The webhook did not take a notice: {fault}.", "unavailable")
