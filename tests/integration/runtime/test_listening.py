import asyncio
import ssl

from fastapi import FastAPI

from fieldnote.cli.stack.children import in_background
from fieldnote.cli.stack.processes import free_port
from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.http import listening
from tests.certificates import write_certificate


async def until_shown(port, pem):
    async with asyncio.timeout(60):
        while True:
            await asyncio.sleep(0.05)
            try:
                shown = await asyncio.to_thread(ssl.get_server_certificate, ("127.0.0.1", port))
            except ConnectionRefusedError:
                continue
            if shown == pem:
                return


async def test_a_renewed_certificate_is_served_and_a_broken_one_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(listening, "_RENEWAL_CHECK_S", 0.01)
    (certificate, key), port = write_certificate(tmp_path), free_port()
    settings = Settings(
        database_url="", nats_url="", objects=tmp_path, port=free_port(), tls_host="127.0.0.1",
        public_url=f"https://127.0.0.1:{port}", tls_certificate=certificate, tls_key=key,
    )  # fmt: skip
    async with in_background(listening.listen(FastAPI(), settings)):
        await until_shown(port, first := certificate.read_text())
        certificate.write_text("half written")
        await until_shown(port, first)
        write_certificate(tmp_path)
        await until_shown(port, certificate.read_text())
