"""The doctor, on things that are really broken."""

import json
import shutil
import socket
import subprocess
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from fieldnote.cli.home import Home
from fieldnote.cli.stack import startup
from fieldnote.cli.stack.processes import free_port
from tests.integration.operating.breaking import Checkup, checkup_until, letters, send_rubbish
from tests.integration.product.using import sql
from tests.integration.servers import blocking
from tests.integration.stack import FIELDNOTE, isolated_environment

OF_THE_WORK = {"services", "object store", "backlog", "dead letters"}
OF_THE_SERVERS = {"postgres", "migrations", "nats"}


def write_certificate_ending(path, days):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    end = datetime.now(UTC) + timedelta(days=days)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, end - timedelta(days=90), end)
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    path.touch(0o600)
    path.write_bytes(
        draft.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, form, serialization.NoEncryption())
    )
    return path


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    async def use(home):
        async with startup.database(home, print):
            pass

    home = Home(tmp_path_factory.mktemp("stopped") / "home")
    blocking(use(home))
    return home.folder


@pytest.fixture
def container(stack, tmp_path):
    """The arguments of a checkup with no home, whose settings name the stack's servers."""
    return {
        "home": tmp_path / "none",
        "FIELDNOTE_DATABASE_URL": stack.database_url,
        "FIELDNOTE_NATS_URL": stack.nats_url,
        "FIELDNOTE_OBJECTS": tmp_path / "objects",
    }


def test_a_sound_installation_passes_as_a_home_a_container_and_a_url(stack, container):
    def passes(checks):
        return lambda found: checks <= found.at("ok") and not found.at("problem")

    checkup_until(passes(OF_THE_WORK | OF_THE_SERVERS | {"certificate", "secrets"}), stack.home)
    checkup_until(passes(OF_THE_WORK | OF_THE_SERVERS), **container)
    key = (stack.home / "admin.key").read_text()
    remote = {"home": container["home"], "url": stack.public_url, "FIELDNOTE_KEY": key}
    checkup_until(passes(OF_THE_WORK | {"certificate"}), **remote, SSL_CERT_FILE=stack.certificate)
    checkup_until(lambda found: "SSL_CERT_FILE" in found.says("problem", "gateway"), **remote)


def test_faults_of_a_running_home_are_named(stack, admin):
    send_rubbish(stack, b"rubbish")
    letters(admin, 1)
    scratch, served = stack.home / "objects/scratch", stack.certificate.read_bytes()
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.touch()
    (stack.home / "admin.key").chmod(0o644)
    stack.certificate.write_text("renewed by a script that failed")
    try:
        checkup = checkup_until(lambda found: "dead letters" in found.at("warning"), stack.home)
    finally:
        scratch.unlink()
        (stack.home / "admin.key").chmod(0o600)
        stack.certificate.write_bytes(served)
    assert {"object store", "certificate"} <= checkup.at("problem")
    assert f"chmod 600 {stack.home}/admin.key" in checkup.says("problem", "secrets")
    assert "1 of explainer" in checkup.says("warning", "dead letters")


def test_a_url_that_is_silent_or_lacks_a_key_is_told_apart(stack, tmp_path):
    silent = Checkup(tmp_path, f"http://127.0.0.1:{free_port()}")
    assert "No answer" in silent.says("problem", "gateway")
    elsewhere = f"{stack.url}/v1"
    checkup_until(
        lambda found: "not Fieldnote" in found.says("problem", "gateway"), tmp_path, elsewhere
    )
    checkup_until(
        lambda found: "FIELDNOTE_KEY" in found.says("warning", "status"), tmp_path, stack.url
    )


def test_a_container_s_servers_are_judged_and_no_password_is_shown(container, database_url):
    def with_wrong_password(name):
        return container[name].replace(urlsplit(container[name]).password, "hunter2")

    def until(check, words, level="problem", **changes):
        checkup = checkup_until(
            lambda found: words in found.says(level, check), **container | changes
        )
        assert "hunter2" not in str(checkup)

    nowhere = f"user:hunter2@127.0.0.1:{free_port()}"
    both = ("FIELDNOTE_DATABASE_URL", "FIELDNOTE_NATS_URL")
    wrong = {name: with_wrong_password(name) for name in both}
    silent = dict(zip(both, (f"postgresql://{nowhere}/db", f"nats://{nowhere}"), strict=True))
    for check in ("postgres", "nats"):
        until(check, "refused the user", **wrong)
        until(check, "not answering", **silent)
    until("postgres", "must be postgresql://", **silent | {both[0]: "hunter2"})
    cluster = f"{container[both[1]]},{silent[both[1]]}"
    until("nats", "Server 2", "warning", FIELDNOTE_NATS_URL=cluster)

    elsewhere = silent | {both[0]: database_url}
    until("migrations", "fieldnote migrate", **elsewhere)
    sql(database_url, "CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    until("migrations", "A newer Fieldnote", **elsewhere)


def test_a_stopped_home_is_told_what_would_keep_it_from_starting(stopped, tmp_path):
    assert Checkup(stopped).at("problem") == {"home"}
    assert not Home(stopped).transient.exists()

    damaged = shutil.copytree(stopped, tmp_path / "home", ignore=shutil.ignore_patterns("base"))
    (damaged / "secrets.json").write_text("{")
    (tmp_path / "cache/nats-server").mkdir(parents=True)
    (tmp_path / "cache/nats-server/.complete").touch()
    (tmp_path / "cache/postgres-18").mkdir()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        checkup = Checkup(damaged, port=port, FIELDNOTE_CACHE=tmp_path / "cache")
    assert "secrets.json is missing or damaged" in checkup.says("problem", "home")
    assert "bin/nats-server is missing" in checkup.says("problem", "cache")
    assert "postgres-18 has not finished" in checkup.says("warning", "cache")
    assert f"port {port}" in checkup.says("problem", "ports")


@pytest.mark.parametrize(("days", "level"), [(60, "ok"), (3, "warning"), (-1, "problem")])
def test_a_certificate_is_judged_by_its_days_left(stopped, tmp_path, days, level):
    checkup = Checkup(
        stopped,
        FIELDNOTE_TLS_CERTIFICATE=write_certificate_ending(tmp_path / "site.pem", days),
        FIELDNOTE_PUBLIC_URL=f"https://127.0.0.1:{free_port()}",
        FIELDNOTE_TLS_HOST="127.0.0.1",
    )
    assert "certificate" in checkup.at(level)


def test_missing_programs_and_an_idle_gpu_are_warned_of(stopped, tmp_path):
    (lister := tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: Tesla T4 (UUID: 1)'")
    lister.chmod(0o755)
    checkup = Checkup(stopped, PATH=tmp_path, CUDA_VISIBLE_DEVICES="")
    assert "Tesla T4 is present but unused" in checkup.says("warning", "gpu")
    assert "install espeak-ng" in checkup.says("warning", "espeak-ng")
    assert "tesseract-ocr-hin tesseract-ocr-tel" in checkup.says("warning", "tesseract")


def test_the_command_exits_with_1_and_names_bad_settings(stack):
    mistaken = {"FIELDNOTE_NOTICE_HOUR": "25", "FIELDNOTE_WEBHOOK_ULR": "x"}
    ran = stack.run("doctor", "--json", env=mistaken)
    report = json.loads(ran.stdout)
    misspelt, invalid = (each for each in report["findings"] if each["check"] == "settings")
    assert (ran.returncode, report["ok"], ran.stderr) == (1, False, "")
    assert "FIELDNOTE_WEBHOOK_URL" in misspelt["fix"]
    assert "FIELDNOTE_NOTICE_HOUR" in invalid["detail"]


def test_a_disk_that_is_nearly_full_is_a_problem(tmp_path):
    script = 'mount -t tmpfs -o size=8m small "$0" && exec "$@"'
    on_small_disk = ["unshare", "--mount", "sh", "-c", script, tmp_path]
    if subprocess.run([*on_small_disk, "true"]).returncode:
        pytest.skip("this machine refuses to mount a tmpfs")
    command = [*on_small_disk, *FIELDNOTE, "doctor", "--home", tmp_path / "home", "--port", "0"]
    ran = subprocess.run(command, env=isolated_environment(), capture_output=True, text=True)
    assert "problem  disk          0.01 GiB are free" in ran.stdout
