import pytest

from tests.integration.product.everything import use_a_home
from tests.integration.product.using import Conversation, load_sample, new_user
from tests.integration.stack import Stack


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    """One of their own, since these tests count on knowing every scene and region."""
    with Stack(tmp_path_factory.mktemp("product") / "home") as stack:
        yield stack.wait_for_hindsight()


@pytest.fixture(scope="package")
def sample(stack):
    with stack.client() as admin:
        return load_sample(admin)


@pytest.fixture
def analyst(stack, sample):
    with new_user(stack) as client:
        yield client


@pytest.fixture
def chat(analyst):
    return Conversation(analyst)


@pytest.fixture(scope="package")
def used(tmp_path_factory):
    return use_a_home(tmp_path_factory.mktemp("used"))
