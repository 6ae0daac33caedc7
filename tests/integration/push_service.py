"""A push service on loopback, with the browsers behind it.

It checks and decrypts by the RFCs, and not by the libraries that the scheduler uses.
"""

import json
import os
import ssl
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler
from ipaddress import ip_address
from pathlib import Path

import certifi
from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from tests.integration.loopback import LoopbackServer

CURVE = ec.SECP256R1()


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


class Subscriber:
    """`statuses` are answered first, one a try. `taken` holds what was accepted, decrypted."""

    def __init__(self, endpoint, server_key):
        self.server_key, self.statuses, self.taken, self.tries = server_key, [], [], 0
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}

    def decrypt(self, body):
        """RFC 8291, section 3.4."""
        salt, theirs, record = body[:16], body[21:86], body[86:]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, theirs)
        info = b"WebPush: info\0" + self._point + theirs
        secret = HKDF(SHA256(), 32, self._auth, info).derive(self._key.exchange(ec.ECDH(), sender))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


class PushStandIn(LoopbackServer):
    """A stack reaches and trusts it with `variables`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.subscribers = f"https://127.0.0.1:{self.server_port}", {}
        certificate, key = _self_signed()
        own, trusted = Path(folder, "push.pem"), Path(folder, "trusted.pem")
        own.write_bytes(key + certificate)
        # A first start still downloads, so the usual authorities stay.
        usual = Path(ssl.get_default_verify_paths().cafile or certifi.where())
        trusted.write_bytes(usual.read_bytes() + b"\n" + certificate)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(own)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.variables = {"SSL_CERT_FILE": str(trusted), "FIELDNOTE_ALLOWED_NETWORKS": "127.0.0.1"}

    def subscriber(self, server_key):
        path = f"/{encoded(os.urandom(18))}"
        return self.subscribers.setdefault(path, Subscriber(self.url + path, server_key))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        subscriber = self.server.subscribers[self.path]
        status = subscriber.statuses.pop(0) if subscriber.statuses else 201
        if not self._is_signed_by(subscriber.server_key):
            status = 403
        elif self.headers["content-encoding"] != "aes128gcm" or not self.headers["ttl"]:
            status = 400
        elif len(body) > 4096:
            status = 413
        if status == 201:
            subscriber.taken.append(json.loads(subscriber.decrypt(body)))
        subscriber.tries += 1
        self.send_response(status)
        self.send_header("Location", self.server.url + self.path)
        self.end_headers()

    def _is_signed_by(self, server_key):
        """RFC 8292, section 4.2."""
        parts = self.headers["authorization"].removeprefix("vapid ").split(",")
        fields = dict(part.strip().split("=", 1) for part in parts)
        signed, _, signature = fields["t"].rpartition(".")
        r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(server_key))
        try:
            key.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        except InvalidSignature:
            return False
        claims = json.loads(decoded(signed.split(".")[1]))
        return (
            (fields["k"], claims["aud"]) == (server_key, self.server.url)
            and 0 < claims["exp"] - time.time() <= 24 * 3600
            and claims["sub"].startswith(("mailto:", "https:"))
        )

    def log_message(self, *_):
        pass


def _self_signed():
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Push stand-in")
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(address, critical=False)
        .sign(key, SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM), private
