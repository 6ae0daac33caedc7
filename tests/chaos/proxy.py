"""A TCP proxy on loopback, whose connections can be stalled, cut or left half open."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from fieldnote.cli.stack.processes import LOOPBACK, free_port


@dataclass(eq=False)
class _Link:
    client: asyncio.StreamWriter
    server: asyncio.StreamWriter

    def abort(self):
        self.client.transport.abort()
        self.server.transport.abort()


class Proxy:
    """`url` is the server's own, with the proxy's port."""

    def __init__(self, server_url):
        self._server_port, self._port = urlsplit(server_url).port, free_port()
        self.url = server_url.replace(f"{LOOPBACK}:{self._server_port}", f"{LOOPBACK}:{self._port}")
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._live, self._dead = set(), set()

    @asynccontextmanager
    async def listening(self):
        listener = await asyncio.start_server(self._relay, LOOPBACK, self._port)
        try:
            yield self
        finally:
            listener.close()
            for link in self._live | self._dead:
                link.abort()

    @contextmanager
    def stalled(self):
        """Nothing passes, on old connections or new. Afterwards it all arrives, late."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def cut(self):
        for link in self._live:
            link.abort()

    def half_open(self):
        """Each open connection falls silent for good, and neither end is told. New ones work."""
        # This machine answers keepalive probes, so the server could never drop the last lot.
        for link in self._dead:
            link.server.transport.abort()
        self._dead |= self._live
        self._live = set()

    async def _relay(self, from_client, to_client):
        try:
            from_server, to_server = await asyncio.open_connection(LOOPBACK, self._server_port)
        except OSError:
            to_client.transport.abort()
            return
        self._live.add(link := _Link(to_client, to_server))
        await asyncio.gather(
            self._pump(link, from_client, to_server), self._pump(link, from_server, to_client)
        )
        self._live.discard(link)

    async def _pump(self, link, reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(2**16):
                await self._flowing.wait()
                if link in self._live and not writer.is_closing():
                    writer.write(chunk)
        await self._flowing.wait()
        if link in self._live:
            writer.close()
