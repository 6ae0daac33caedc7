import json
import re
import stat
import subprocess
from pathlib import Path

import pytest

from fieldnote.cli.serving import NAMES
from fieldnote.common.runtime.settings import Settings
from tests.integration.compose.project import ROOT, Project
from tests.integration.servers import conda_program


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    assert project.configure("fieldnote.example.org").returncode == 0
    return project


def secrets_of(project):
    return {name: value for name, value in project.variables.items() if len(value) >= 64}


def running(services, name):
    return [each for each in services.values() if each["command"] == ["serve", name]]


def test_every_service_runs_alone_and_is_watched_limited_and_restarted(project):
    services = project.services()
    assert [len(running(services, name)) for name in NAMES] == [1] * len(NAMES)
    for name, service in services.items():
        assert service["mem_limit"]
        assert "container_name" not in service
        assert ("ports" in service) == (name == "front")
        if name not in ("migrate", "bucket"):
            assert service["healthcheck"]["test"]
            assert service["restart"] == "unless-stopped"


@pytest.mark.parametrize("chosen_by", ["option", "configure"])
def test_the_gpu_profile_replaces_the_cpu_inference_under_its_name(tmp_path, chosen_by):
    project = Project(tmp_path)
    project.configure("localhost", "gpu" if chosen_by == "configure" else "cpu")
    services = project.services(*["--profile=gpu"] * (chosen_by == "option"))
    [inference] = running(services, "inference")
    assert (inference["image"], inference["build"]["target"]) == ("fieldnote:gpu", "gpu")
    assert inference["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]
    assert inference["networks"]["default"]["aliases"] == ["inference"]


def test_compose_refuses_to_go_on_without_any_one_secret(project):
    secrets = secrets_of(project)
    assert len(set(secrets.values())) == 9
    for name in secrets:
        refused = project.config(**{name: ""})
        assert refused.returncode
        assert f"{name} is missing a value: run deploy/configure" in refused.stderr
    project.env_file.unlink()
    assert "run deploy/configure" in project.config().stderr


def test_a_secret_reaches_only_those_who_need_it_and_no_command_line(project):
    services, secrets = project.services(), secrets_of(project)

    def holders(secret):
        return {name for name, each in services.items() if secrets[secret] in json.dumps(each)}

    assert holders("ADMIN_KEY") == {"gateway"}
    assert holders("POSTGRES_PASSWORD") == {"postgres"}
    assert holders("HINDSIGHT_KEY") == {"memory", "hindsight"}
    commands = json.dumps([each["command"] for each in services.values()])
    assert not [name for name, secret in secrets.items() if secret in commands]


def test_all_that_the_file_names_exists(project):
    stages = re.findall(r"^FROM \S+ AS (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    settings = {f"FIELDNOTE_{name.upper()}" for name in (*Settings.model_fields, "url", "key")}
    services = project.services("--profile=*").values()
    built = {each["image"]: each["build"]["target"] for each in services if "build" in each}
    assert set(built.values()) <= set(stages)
    for service in services:
        assert service["image"] in built or re.search(r":v?\d+\.\d+", service["image"])
        ours = {name for name in service.get("environment", {}) if name.startswith("FIELDNOTE_")}
        assert ours <= settings
        for volume in service["volumes"]:
            assert volume["type"] == "volume" or Path(volume["source"]).exists()


def test_the_operators_settings_reach_the_services(project):
    (project.folder / "settings.env").write_text("FIELDNOTE_TIME_ZONE=Africa/Nairobi\n")
    services = project.services()
    assert {services[name]["environment"]["FIELDNOTE_TIME_ZONE"] for name in NAMES} == {
        "Africa/Nairobi"
    }


def test_secrets_are_private_and_never_replaced(project):
    before = project.variables
    assert stat.S_IMODE(project.env_file.stat().st_mode) == 0o600
    assert "exists" in project.configure("other.example.org").stderr
    assert project.variables == before


def test_other_users_can_read_their_mounts_in_a_private_clone_but_no_tls_key(tmp_path):
    project = Project(tmp_path)
    (key := project.folder / "compose/front/key.pem").touch()
    subprocess.run(["chmod", "-R", "go=", project.folder], check=True)
    project.configure("localhost").check_returncode()
    services = project.services()
    for name in ("postgres", "prometheus", "grafana"):
        for mount in (Path(m["source"]) for m in services[name]["volumes"] if m["type"] == "bind"):
            assert all(path.stat().st_mode & stat.S_IROTH for path in (mount, *mount.rglob("*")))
    assert not key.stat().st_mode & stat.S_IROTH


@pytest.mark.parametrize(
    "arguments", [(), ("https://a.example",), ("--help",), ("a.example", "tpu")]
)
def test_configure_explains_itself_and_writes_nothing_when_mistyped(tmp_path, arguments):
    project = Project(tmp_path)
    assert "Usage:" in project.configure(*arguments).stderr
    assert not project.env_file.exists()


@pytest.mark.parametrize(
    ("tls", "expected"),
    [
        ("", '"host":["fieldnote.example.org"]'),
        ("internal", '"module":"internal"'),
        ('"/etc/caddy/chain.pem /etc/caddy/key.pem"', '"key":"/etc/caddy/key.pem"'),
    ],
)
def test_the_front_end_takes_each_source_of_a_certificate(project, tls, expected):
    with project.env_file.open("a") as file:
        file.write(f"TLS={tls}\n")
    environment = project.services()["front"]["environment"]
    command = [conda_program("caddy", "2"), "adapt", "--config=compose/front/Caddyfile"]
    assert expected in subprocess.check_output(
        command, cwd=project.folder, env=environment, text=True
    )
