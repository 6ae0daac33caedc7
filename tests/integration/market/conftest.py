import pytest

from tests.integration.market.markets import Desk
from tests.integration.product.using import new_user
from tests.integration.stack import Stack


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """All staff see all research, so each test of a file keeps to a subject of its own."""
    with Stack(tmp_path_factory.mktemp("market") / "home") as stack:
        yield stack.wait_for_hindsight()


@pytest.fixture
def analyst(stack):
    with new_user(stack) as client:
        yield client


@pytest.fixture
def desk(analyst):
    return Desk(analyst)
