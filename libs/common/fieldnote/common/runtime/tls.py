"""The certificate with which the gateway serves HTTPS."""

import ssl

from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings


def server_context(settings: Settings) -> ssl.SSLContext:
    certificate, key = settings.tls_certificate, settings.tls_key
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # Without a password, a locked key would wait for one at the terminal.
        context.load_cert_chain(certificate or "", key, password="")
    except OSError as error:
        raise Refusal(
            f"{certificate} and {key or 'the key in it'} must be a certificate and its private key,"
            f" in PEM and with no password: {error.strerror}."
        ) from error
    return context
