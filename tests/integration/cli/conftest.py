import pytest

from tests.integration.stack import Stack


@pytest.fixture(scope="session")
def borrowed_hindsight(stack):
    """Settings that spare a further home the slow start of a Hindsight of its own."""
    return {
        "FIELDNOTE_HINDSIGHT_URL": stack.hindsight_url,
        "FIELDNOTE_HINDSIGHT_KEY": stack.hindsight_key,
    }


@pytest.fixture(scope="module")
def own_stack(tmp_path_factory, borrowed_hindsight):
    """Runs beside the shared one, for tests that would disturb it."""
    with Stack(tmp_path_factory.mktemp("own") / "a home", borrowed_hindsight) as stack:
        yield stack
