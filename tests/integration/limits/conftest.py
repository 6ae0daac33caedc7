"""One stack at the default limits, whose outside services are stand-ins on loopback."""

import pytest
from shapely import box

from tests.integration.geocoder import GeocoderStandIn, place
from tests.integration.limits.world import PLACE, World
from tests.integration.market.internet import Site
from tests.integration.push_service import PushStandIn
from tests.integration.stac import StacStandIn
from tests.integration.stack import Stack


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    with StacStandIn() as stac, GeocoderStandIn() as geocoder:
        geocoder.places.append(place(f"{PLACE}, India", box(80.3, 16.3, 80.31, 16.31)))
        settings = {
            "FIELDNOTE_STAC_URL": stac.url,
            "FIELDNOTE_GEOCODER_URL": geocoder.url,
            "FIELDNOTE_ALLOWED_NETWORKS": "127.0.0.1",
            # These tests freeze and crowd services, which must not be taken for dead.
            "FIELDNOTE_LEASE_S": "60",
        }
        with Stack(tmp_path_factory.mktemp("limits") / "home", settings) as stack:
            yield stack


@pytest.fixture(scope="module")
def world(stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    with Site() as site, PushStandIn(folder) as push, World(stack, folder, site, push) as world:
        yield world
