"""What a running gateway says of itself and of the rest."""

import os
import ssl
from collections.abc import Iterator
from dataclasses import replace

import httpx

from fieldnote.cli.client.api import connect
from fieldnote.cli.doctor import configuration, work
from fieldnote.cli.doctor.findings import Check, Finding
from fieldnote.cli.doctor.servers import PATIENCE_S
from fieldnote.cli.home import Home
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.status import Status, read_certificate

_GATEWAY = Check("gateway")


def examine(home: Home, url: str, advice: work.Advice, *, is_local: bool) -> Iterator[Finding]:
    try:
        site = httpx.URL(url)
        if site.scheme == "https":
            served = ssl.get_server_certificate((site.host, site.port or 443), timeout=PATIENCE_S)
            yield configuration.certificate(read_certificate(served.encode()))
        with httpx.Client(base_url=site, timeout=PATIENCE_S, trust_env=not is_local) as http:
            ready = dict(http.get("/readyz").json()["services"])
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        fix = advice.look_at("the gateway")
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            fix = "Serve a valid certificate for this name, or name its issuer in SSL_CERT_FILE."
        yield _GATEWAY.problem(f"No answer from {url}: {error}", fix)
    except (ValueError, LookupError, TypeError):
        detail = f"What answers at {url} is not Fieldnote."
        yield _GATEWAY.problem(detail, "Correct the URL, or see that the proxy reaches a gateway.")
    else:
        yield _GATEWAY.ok(f"It answers at {url}.")
        yield work.services(ready, advice)
        yield from _status(home, url, advice, judge_certificate=site.scheme != "https")


def _status(
    home: Home, url: str, advice: work.Advice, *, judge_certificate: bool
) -> Iterator[Finding]:
    try:
        with connect(home, url, os.environ.get("FIELDNOTE_KEY", "").strip()) as api:
            told = replace(api, patience_s=0).get("/v1/status", timeout=6 * PATIENCE_S)
        status = Status.model_validate(told)
    except (Refusal, OSError) as error:
        yield Check("status").warning(
            f"The backlog, dead letters, Hindsight and the object store went unchecked. {error}",
            "Mend any problem above, and put an admin's key in FIELDNOTE_KEY.",
        )
        return
    yield work.memory(status.memory, advice)
    yield work.store(status.store_fault)
    yield from work.backlog(status.backlogs, advice)
    yield work.dead_letters(status.backlogs, advice)
    if status.certificate and judge_certificate:
        yield configuration.certificate(status.certificate)
