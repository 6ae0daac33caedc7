"""A receiver of Standard Webhooks, on loopback."""

import base64
import hashlib
import hmac
import json
from http.server import BaseHTTPRequestHandler

from tests.integration.loopback import LoopbackServer

_KEY = b"thirty-two bytes that tests share"


class WebhookStandIn(LoopbackServer):
    """`taken` holds the bodies that it accepted, and `tries` the id of every request."""

    secret = f"whsec_{base64.b64encode(_KEY).decode()}"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/notices"
        self.status, self.taken, self.tries = 204, [], []


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        signed = f"{self.headers['webhook-id']}.{self.headers['webhook-timestamp']}.".encode()
        digest = base64.b64encode(hmac.digest(_KEY, signed + body, hashlib.sha256)).decode()
        status = self.server.status if self.headers["webhook-signature"] == f"v1,{digest}" else 401
        self.server.tries.append(self.headers["webhook-id"])
        if status < 300:
            self.server.taken.append(json.loads(body))
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass
