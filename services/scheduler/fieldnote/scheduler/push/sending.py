"""Posts to a push service: encrypted as in RFC 8291, and signed as in RFC 8292."""

import time
from datetime import timedelta

import aiohttp
import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02, b64urlencode
from yarl import URL

from fieldnote.common.contracts.push import Subscription
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.networks import CheckingResolver, require_open
from fieldnote.common.runtime.settings import Settings

KEPT_FOR = timedelta(days=3)
"""By the push service, for a phone that is off. The reminder comes then."""

_DEADLINE = aiohttp.ClientTimeout(total=10)
_SIGNED_FOR_S = 12 * 3600
_AUTH_BYTES = 16
_GONE = (404, 410)
_BUSY = (408, 429)


def new_key() -> str:
    return str(Vapid02(ec.generate_private_key(ec.SECP256R1())).private_pem().decode())


def public_key(key: str) -> str:
    public = Vapid02.from_pem(key.encode()).public_key
    return str(b64urlencode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))


def admit(subscription: Subscription, settings: Settings) -> URL:
    """All that can be checked without looking a name up."""
    try:
        url = URL(subscription.endpoint)
        usable = url.scheme == "https" and url.host and url.port and "@" not in url.raw_authority
    except ValueError:
        usable = False
    if not usable:
        raise Refusal("A push endpoint must be an https:// address, with no user or password.")
    require_open(url.raw_host or "", settings.allowed_networks)
    if not settings.may_call(str(url)):
        raise Refusal("Fieldnote is offline (FIELDNOTE_OFFLINE), so it sends no reminders.")
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), subscription.p256dh)
    except ValueError:
        raise Refusal("`p256dh` is not a public key on the curve P-256.") from None
    if len(subscription.auth) != _AUTH_BYTES:
        raise Refusal(f"`auth` must hold {_AUTH_BYTES} bytes.")
    return url


async def post(subscription: Subscription, message: bytes, key: str, settings: Settings) -> bool:
    """False if the subscription has ended."""
    url = admit(subscription, settings)
    body = http_ece.encrypt(
        message,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=subscription.p256dh,
        auth_secret=subscription.auth,
    )
    signer = Vapid02(Vapid02.from_pem(key.encode()).private_key, {"no-strict": True})
    expiry = int(time.time()) + _SIGNED_FOR_S
    headers = signer.sign({"aud": str(url.origin()), "sub": subscription.contact, "exp": expiry})
    headers |= {"Content-Encoding": "aes128gcm", "TTL": str(int(KEPT_FOR.total_seconds()))}
    connector = aiohttp.TCPConnector(resolver=CheckingResolver(settings.allowed_networks))
    try:
        async with (
            aiohttp.ClientSession(connector=connector, timeout=_DEADLINE) as session,
            session.post(url, data=body, headers=headers, allow_redirects=False) as response,
        ):
            status = response.status
    except (aiohttp.ClientError, TimeoutError) as error:
        # Its message may quote the endpoint, which is a secret.
        fault = f"{url.host} did not take a push: {type(error).__name__}."
        raise Refusal(fault, "unavailable") from None
    if status < 300 or status in _GONE:
        return status < 300
    passing = status >= 500 or status in _BUSY
    fault = f"{url.host} did not take a push: status {status}."
    raise Refusal(fault, "unavailable" if passing else "failed")
