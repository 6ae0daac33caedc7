"""One stack whose catalogue, geocoder and webhook are stand-ins on loopback."""

import pytest

from tests.integration.geocoder import GeocoderStandIn
from tests.integration.product.using import new_user
from tests.integration.stac import StacStandIn
from tests.integration.stack import Stack
from tests.integration.webhook import WebhookStandIn


@pytest.fixture(scope="package")
def stac():
    with StacStandIn() as server:
        yield server


@pytest.fixture(scope="package")
def geocoder():
    with GeocoderStandIn() as server:
        yield server


@pytest.fixture(scope="package")
def webhook():
    with WebhookStandIn() as server:
        yield server


@pytest.fixture(scope="package")
def stack(tmp_path_factory, stac, geocoder, webhook):
    """All staff see all scenes, so each test keeps to a place on Earth of its own."""
    settings = {
        "FIELDNOTE_STAC_URL": stac.url,
        "FIELDNOTE_GEOCODER_URL": geocoder.url,
        "FIELDNOTE_WEBHOOK_URL": webhook.url,
        "FIELDNOTE_WEBHOOK_SECRET": webhook.secret,
    }
    with Stack(tmp_path_factory.mktemp("online") / "home", settings) as stack:
        yield stack


@pytest.fixture
def analyst(stack):
    with new_user(stack) as client:
        yield client
