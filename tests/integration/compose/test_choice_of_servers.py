import pytest

from tests.integration import containers


@pytest.mark.parametrize(
    ("host", "switch", "in_container", "expected"),
    [
        ("unix://{}/present", "", False, True),
        ("unix://{}/present", "embedded", False, False),
        ("unix://{}/present", "", True, False),
        ("unix://{}/absent", "", False, False),
        ("unix://{}/absent", "containers", False, True),
        ("tcp://127.0.0.1:1", "", False, False),
    ],
)
def test_containers_are_used_only_with_an_engine_on_this_machine(
    monkeypatch, tmp_path, host, switch, in_container, expected
):
    (tmp_path / "present").touch()
    monkeypatch.setenv("FIELDNOTE_TEST_SERVERS", switch)
    monkeypatch.setattr(containers, "get_docker_host", lambda: host.format(tmp_path))
    monkeypatch.setattr(containers, "inside_container", lambda: in_container)
    assert containers.uses_containers() is expected
