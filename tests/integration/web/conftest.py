import pytest
from playwright.sync_api import expect, sync_playwright

from tests.integration.product.using import load_sample, new_user
from tests.integration.stack import Stack
from tests.integration.web.browsing import Visits, launch

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("web") / "home") as stack:
        yield stack


@pytest.fixture(scope="package")
def playwright():
    """It keeps an event loop running, so it must end before other packages' tests start."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as browser:
        yield browser


@pytest.fixture
def visit(browser, stack):
    with Visits(browser, stack) as visits:
        yield visits


@pytest.fixture(scope="package")
def sample(stack):
    with stack.client() as admin:
        return load_sample(admin)


@pytest.fixture
def admin(stack):
    with stack.client() as client:
        yield client


@pytest.fixture
def analyst(stack, sample):
    with new_user(stack) as client:
        yield client


@pytest.fixture
def farmer(stack):
    with new_user(stack, "farmer") as client:
        yield client
