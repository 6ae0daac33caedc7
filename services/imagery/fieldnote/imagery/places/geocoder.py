"""The Nominatim client. It is told a name, and nothing else."""

import asyncio
from datetime import timedelta
from importlib.metadata import version

import httpx
from sqlalchemy import func
from sqlalchemy.dialects.postgresql import insert

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.context import Platform
from fieldnote.common.runtime.telemetry import log
from fieldnote.imagery.tables import geocoder_turns

MOST_CANDIDATES = 5

_GAP = timedelta(seconds=1.1)
"""The public server allows one request a second, from all of an application's processes."""
_LONGEST_WAIT = timedelta(seconds=5)
_REST = timedelta(minutes=1)
"""After the server has said that it is asked too much."""
_DEADLINE_S = 6
_MOST_BYTES = 16 * 2**20
_OPTIONS = {
    "format": "jsonv2",
    "limit": str(MOST_CANDIDATES),
    "polygon_geojson": "1",
    "polygon_threshold": "0.00002",  # Degrees: about 2 m.
}


def unavailable(why: str) -> Refusal:
    return Refusal(f"The geocoder {why}.", "unavailable")


async def search(name: str, platform: Platform) -> bytes:
    base = platform.settings.geocoder_url
    if not platform.settings.may_call(base):
        raise unavailable("is not called while FIELDNOTE_OFFLINE is set")
    await asyncio.sleep(await _book_turn(platform, _GAP))
    try:
        async with asyncio.timeout(_DEADLINE_S):
            return await _fetch(httpx.URL(base), name)
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        # The error's text would hold the address, and so the name and any key.
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else ""
        log.warning("no answer from the geocoder", error=f"{type(error).__name__} {status}".strip())
        if status in (403, 429):
            await _book_turn(platform, _REST)
        raise unavailable(f"answered {status}" if status else "is not answering") from error


async def _fetch(base: httpx.URL, name: str) -> bytes:
    path = f"{base.path.rstrip('/').removesuffix('/search')}/search"
    url = base.copy_with(path=path).copy_merge_params({"q": name, **_OPTIONS})
    headers = {"User-Agent": f"Fieldnote/{version('fieldnote')}", "Accept-Language": "en"}
    body = bytearray()
    async with (
        httpx.AsyncClient(timeout=None) as client,
        client.stream("GET", url, headers=headers) as response,
    ):
        async for chunk in response.raise_for_status().aiter_bytes():
            body += chunk
            if len(body) > _MOST_BYTES:
                raise unavailable(f"answered with over {_MOST_BYTES >> 20} MB")
    return bytes(body)


async def _book_turn(platform: Platform, length: timedelta) -> float:
    """The seconds until it starts."""
    next_at, now = geocoder_turns.c.next_at, func.clock_timestamp()
    host = httpx.URL(platform.settings.geocoder_url).netloc.decode()
    booking = (
        insert(geocoder_turns)
        .values(url=host, next_at=now + length)
        .on_conflict_do_update(
            index_elements=["url"],
            set_={"next_at": func.greatest(next_at, now) + length},
            where=next_at < now + max(length, _LONGEST_WAIT),
        )
        .returning(next_at - now)
    )
    async with platform.database.connect() as db:
        until_end: timedelta | None = await db.scalar(booking)
    if until_end is None:
        raise unavailable("takes no more requests just now")
    return max(0, (until_end - length).total_seconds())
