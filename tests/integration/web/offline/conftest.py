import pytest

from tests.integration.push_service import PushStandIn
from tests.integration.stack import Stack
from tests.integration.web.offline.mast import Mast


@pytest.fixture(scope="package")
def push_service(tmp_path_factory):
    with PushStandIn(tmp_path_factory.mktemp("push")) as push_service:
        yield push_service


@pytest.fixture(scope="package")
def stack(tmp_path_factory, push_service):
    with Stack(tmp_path_factory.mktemp("offline") / "home", push_service.variables) as stack:
        yield stack


@pytest.fixture
def mast(stack):
    with Mast(stack.url) as mast:
        yield mast
