import pytest

from fieldnote.cli.stack.processes import free_port
from tests.certificates import write_certificate
from tests.integration.product.using import load_sample, new_user, ok
from tests.integration.stack import Stack


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    """One of their own, since these tests break it. It also serves HTTPS, at `public_url`."""
    folder = tmp_path_factory.mktemp("operating")
    certificate, key = write_certificate(folder)
    public_url = f"https://127.0.0.1:{free_port()}"
    settings = {
        "FIELDNOTE_RETRY_DELAY_S": "0.01",
        "FIELDNOTE_PUBLIC_URL": public_url,
        "FIELDNOTE_TLS_HOST": "127.0.0.1",
        "FIELDNOTE_TLS_CERTIFICATE": str(certificate),
        "FIELDNOTE_TLS_KEY": str(key),
    }
    with Stack(folder / "home", settings) as stack:
        stack.public_url, stack.certificate = public_url, certificate
        yield stack


@pytest.fixture(scope="package")
def sample(stack):
    with stack.client() as admin:
        return load_sample(admin)


@pytest.fixture
def admin(stack):
    with stack.client() as admin:
        yield admin
        ok(admin.delete("/v1/dead-letters", params={"retryable_too": True}))


@pytest.fixture
def user(stack):
    with new_user(stack) as client:
        yield client
