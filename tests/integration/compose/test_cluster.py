"""The compose file's services, two of each, behind its front end. The tests share one start."""

import os
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import httpx
import nats
import pytest

from fieldnote.cli.client import demo
from fieldnote.cli.client.api import Api
from fieldnote.cli.client.uploads import upload
from fieldnote.cli.home import Home
from fieldnote.cli.serving import NAMES
from fieldnote.cli.stack.processes import answers
from fieldnote.common.runtime.bus import STREAM
from tests.integration.compose.deployment import Deployment
from tests.integration.servers import blocking
from tests.integration.stack import wait_for

_PATIENCE_S = 900
pytestmark = pytest.mark.timeout(3600)  # Thirty processes, perhaps on a busy machine.


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("compose"), replicas=2) as deployment:
        deployment.up()
        # The API's port opens after the health check passes, once the admin has a key.
        for gateway in deployment.containers["gateway"]:
            url = f"http://{gateway.address}:{deployment.ports[8700]}/healthz"
            wait_for(lambda url=url: blocking(answers(url)), _PATIENCE_S)
        yield deployment


@pytest.fixture
def admin(deployment):
    with deployment.client(deployment.variables["ADMIN_KEY"]) as client:
        yield client


@pytest.fixture(scope="module")
def anyone():
    with httpx.Client(timeout=_PATIENCE_S, trust_env=False) as client:
        yield client


def count(deployment, rows):
    async def read():
        db = await asyncpg.connect(deployment.setting("gateway", "FIELDNOTE_DATABASE_URL"))
        try:
            return await db.fetchval(f"SELECT count(*) FROM {rows}")
        finally:
            await db.close()

    return blocking(read())


def stream_cluster(deployment):
    async def read():
        urls = deployment.setting("gateway", "FIELDNOTE_NATS_URL").replace(",", " ").split()
        async with await nats.connect(urls, connect_timeout=120) as client:
            return (await client.jetstream(timeout=120).stream_info(STREAM)).cluster

    return blocking(read())


def new_user(deployment, admin, name):
    user = admin.post("/v1/users", json={"name": name, "role": "staff"}).raise_for_status()
    return deployment.client(user.json()["key"])


def hold_the_demo(client, folder):
    """Each answer's text. It raises if any question goes unanswered."""
    conversation, saved = demo.converse(Api(client, ""), Home(folder))
    assert saved[".png"].read_bytes().startswith(b"\x89PNG")
    return [turn["text"] for turn in conversation.turns]


def test_two_gateways_issue_the_admin_key_once(deployment, admin):
    assert admin.get("/v1/users/me").json()["role"] == "admin"
    issued = "log.events WHERE type = 'key.issued' AND actor IS NULL"
    assert count(deployment, issued) == 1


def test_a_link_signs_a_browser_in_with_a_cookie_for_this_site_alone(deployment, admin):
    link = Api(admin, "").sign_in_link()
    assert link.startswith(f"{deployment.url}/")
    with deployment.client() as browser:
        assert "<html" in browser.get("/").text
        secret = {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
        signed_in = browser.post("/v1/sessions", json={}, headers=secret).raise_for_status()
        # With no Origin header, only the front end's word tells the gateway of HTTPS.
        assert "; Secure" in signed_in.headers["set-cookie"]
        assert browser.get("/v1/users/me", headers={"Origin": deployment.url}).is_success
        grafana = {"Origin": f"https://{urlsplit(link).hostname}:{deployment.ports[3443]}"}
        assert browser.get("/v1/users/me", headers=grafana).status_code == 403


def test_metrics_are_served_by_each_replica_and_not_by_the_front_end(deployment, admin, anyone):
    for path in ("/metrics", "/%6Detrics"):
        assert admin.get(path).status_code == 404
    for name in NAMES:
        for replica in deployment.containers[name]:
            url = f"http://{replica.address}:{deployment.ports[9700]}/metrics"
            assert "process_resident_memory_bytes" in anyone.get(url).text


def test_plain_http_leads_to_https(deployment, anyone):
    plain = f"http://{urlsplit(deployment.url).hostname}:{deployment.ports[80]}/v1/plots?limit=1"
    location = anyone.get(plain).headers["location"]
    assert location == f"{deployment.url}/v1/plots?limit=1"


def test_the_object_store_refuses_a_caller_without_its_key(deployment, anyone):
    bucket = deployment.setting("gateway", "FIELDNOTE_S3_URL")
    assert anyone.get(bucket).status_code == 403


def test_the_admin_container_gives_a_link_and_takes_a_backup(deployment, tmp_path):
    assert f"{deployment.url}/" in deployment.run("admin", "link")
    deployment.run("admin", "backup", tmp_path, "--keep", "7")
    assert len(list(tmp_path.glob("fieldnote-*.tar"))) == 1


def test_an_event_stream_opens_while_its_turn_is_still_waiting(deployment, admin):
    api = Api(admin, "")
    turns = f"/v1/conversations/{api.post('/v1/conversations')['id']}/turns"
    with ExitStack() as paused:
        for replica in deployment.containers["understanding"]:
            replica.process.send_signal(signal.SIGSTOP)
            paused.callback(replica.process.send_signal, signal.SIGCONT)
        turn = api.post(turns, json={"text": "Hello"}, headers={"Prefer": "wait=0"})
        with admin.stream("GET", f"/v1/turns/{turn['id']}/events") as events:
            assert api.get(f"/v1/turns/{turn['id']}")["status"] == "pending"
            paused.close()
            assert "event: done" in events.iter_lines()


def test_a_large_upload_reaches_imagery_through_the_bucket(admin, tmp_path):
    padded = Path(shutil.copy(demo.SAMPLE / "S2_L2A_2020-09-03.tif", tmp_path))
    os.truncate(padded, 100 * 2**20)
    scene = upload(Api(admin, ""), "/v1/scenes", "Loading", {padded.name: padded}, {})
    admin.delete(f"/v1/scenes/{scene['id']}").raise_for_status()


def test_the_demo_is_held_and_again_without_a_nats_server_and_half_of_the_replicas(
    deployment, admin, tmp_path
):
    with new_user(deployment, admin, "Before") as client:
        before = hold_the_demo(client, tmp_path / "before")
    wait_for(lambda: count(deployment, "memory.retained"), _PATIENCE_S)

    cluster = wait_for(lambda: (seen := stream_cluster(deployment)).leader and seen, _PATIENCE_S)
    assert len(cluster.replicas) == 2
    [leader] = (
        name
        for name, service in deployment.services.items()
        if name.startswith("nats") and cluster.leader in service["command"]
    )
    for name in (leader, *NAMES):
        deployment.containers[name][0].kill()
    for name in NAMES:
        deployment.wait_until_healthy(deployment.containers[name][1])
    wait_for(lambda: admin.get("/readyz").is_success, _PATIENCE_S)

    with new_user(deployment, admin, "After") as client:
        after = hold_the_demo(client, tmp_path / "after")
    assert after[: len(demo.QUESTIONS)] == before[: len(demo.QUESTIONS)]
    assert count(deployment, "log.dead_letters") == 0

    # While the NATS server is still away.
    restarted = deployment.containers["router"][0]
    deployment.start(restarted)
    deployment.wait_until_healthy(restarted)
    for name in NAMES:
        deployment.containers[name][1].process.terminate()
    assert {deployment.containers[name][1].process.wait() for name in NAMES} == {0}
