"""One HTTP exchange, bounded in size and time. Its failures name no path, query or key."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http.client import responses

import aiohttp

from fieldnote.common.contracts.refusals import Refusal

MAX_REPLY_BYTES = 10 * 2**20


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    charset: str | None
    body: bytes
    whole: bool
    """False if the body was cut at the limit."""

    def require_success(self, who: str) -> None:
        if not 200 <= self.status < 300:
            status = f"{self.status} {responses.get(self.status, '')}".strip()
            raise Refusal(f"{who} answered {status}.")
        if not self.whole:
            raise Refusal(f"{who} sent more than {MAX_REPLY_BYTES // 2**20} MiB.", "too_large")


async def receive(response: aiohttp.ClientResponse, most_bytes: int = MAX_REPLY_BYTES) -> Reply:
    """Bytes are counted after decompression, which aiohttp does a piece at a time."""
    body = bytearray()
    async for piece in response.content.iter_any():
        body += piece
        if len(body) > most_bytes:
            break
    return Reply(
        url=str(response.url),
        status=response.status,
        headers=response.headers,
        charset=response.charset,
        body=bytes(body[:most_bytes]),
        whole=len(body) <= most_bytes,
    )


@asynccontextmanager
async def reaching(who: str, seconds: float) -> AsyncIterator[None]:
    """The library's errors would quote the address, and so any key in it."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Refusal(f"{who} did not answer in time.") from None
    except aiohttp.ClientConnectorDNSError:
        raise Refusal(f"{who} could not be found.") from None
    except aiohttp.ClientSSLError:
        raise Refusal(f"{who} could not make a trusted connection.") from None
    except (aiohttp.ClientConnectorError, ValueError):
        raise Refusal(f"{who} could not be reached.") from None
    except aiohttp.ClientError:
        raise Refusal(f"{who} sent a broken reply.") from None
