import pytest

from tests.integration.product.using import load_sample, new_user
from tests.integration.push_service import PushStandIn
from tests.integration.stack import Stack

SETTINGS = {"FIELDNOTE_LOG_LEVEL": "debug", "FIELDNOTE_ALLOWED_NETWORKS": "127.0.0.1"}


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    """One of their own, since these tests search all of it, and restart it."""
    with Stack(tmp_path_factory.mktemp("people") / "home", SETTINGS) as stack:
        yield stack.wait_for_hindsight()


@pytest.fixture(scope="package")
def sample(stack):
    with stack.client() as admin:
        return load_sample(admin)


@pytest.fixture
def admin(stack):
    with stack.client() as client:
        yield client


@pytest.fixture
def officer(stack):
    with new_user(stack) as client:
        yield client


@pytest.fixture
def push_service(tmp_path):
    with PushStandIn(tmp_path) as service:
        yield service
