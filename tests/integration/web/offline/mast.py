"""The network between a phone and the gateway. It can fail for a service worker too."""

import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from tests.integration.loopback import LoopbackServer


class Mast(LoopbackServer):
    """`state` is `up`, `down` or `hanging`.

    `mishaps` befall the next queued writes: a status, `lose reply` or `hold reply`. `writes` has
    the Idempotency-Key of each that the gateway got, and `rewrite` may change any answer.
    """

    request_queue_size = 64

    def __init__(self, gateway_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.gateway = urlsplit(gateway_url).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.mishaps, self.writes = [], []
        self.rewrite = lambda path, status, body: (status, body)
        self.turn("up")

    def __exit__(self, *details):
        self.turn("down")
        super().__exit__(*details)

    def turn(self, state):
        """Whatever was hanging is cut off."""
        earlier = getattr(self, "turned", threading.Event())
        self.state, self.turned = state, threading.Event()
        earlier.set()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        mast, turned = self.server, self.server.turned
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if mast.state != "up":
            return mast.state == "hanging" and turned.wait()
        is_queued = "fieldnote-age" in self.headers
        mishap = mast.mishaps.pop(0) if is_queued and mast.mishaps else None
        if isinstance(mishap, int):
            return self.send_error(mishap)
        del self.headers["accept-encoding"]
        with closing(HTTPConnection(mast.gateway)) as gateway:
            gateway.request(self.command, self.path, body or None, dict(self.headers))
            answer = gateway.getresponse()
            status, content = mast.rewrite(self.path, answer.status, answer.read())
        if is_queued:
            mast.writes.append(self.headers["idempotency-key"])
        if mishap:
            return mishap == "hold reply" and turned.wait()
        self.send_response_only(status)
        for name, value in answer.getheaders():
            if name not in ("content-length", "transfer-encoding", "etag", "last-modified"):
                self.send_header(name, value)
        self.send_header("content-length", len(content))
        self.end_headers()
        return self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = relay  # noqa: N815

    def log_message(self, *_):
        pass
