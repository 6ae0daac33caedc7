import pytest

from fieldnote.common.runtime.settings import Settings


@pytest.fixture
def settings(database_url, nats_server, tmp_path):
    return Settings(
        database_url=database_url,
        nats_url=nats_server.url,
        objects=tmp_path / "objects",
        lease_s=1,
        retry_delay_s=0.1,
        max_attempts=3,
    )
