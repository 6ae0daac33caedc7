import json
from datetime import date
from uuid import uuid4

import pytest
import shapely
from pyproj import Geod
from shapely.geometry import shape

from fieldnote.common.contracts.catalogue import Region
from fieldnote.common.contracts.finding import FindScenes
from fieldnote.common.contracts.requests import Period
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.common.runtime.settings import Settings
from fieldnote.imagery.finding import outcome, web
from fieldnote.imagery.grid import wrap
from fieldnote.imagery.layers import Layers
from fieldnote.imagery.site import find_site
from fieldnote.imagery.views import View, grid_of
from tests.integration.stac import StacStandIn


class Seeker:
    """Runs searches against a stand-in, with no stack."""

    def __init__(self, stac, folder):
        self.folder, self.store = folder, ObjectStore(folder)
        self.options = {"stac_url": stac.url, "offline": True}

    @property
    def settings(self):
        return Settings(database_url="-", nats_url="-", objects=self.folder, **self.options)

    def region(self, geometry):
        outline = shape(geometry)
        longitudes = shapely.get_coordinates(outline)[:, 0]
        longitudes = wrap(longitudes, longitudes[0])
        _, south, _, north = outline.bounds
        with self.store.scratch() as scratch:
            (scratch / "outline").write_text(json.dumps(geometry))
            file = self.store.keep(scratch / "outline")
        bounds = wrap(longitudes.min()), south, wrap(longitudes.max()), north
        area_ha = abs(Geod(ellps="WGS84").geometry_area_perimeter(outline)[0]) / 10_000
        self.last = Region(id=uuid4(), name="Glebe", file=file, bounds=bounds, area_ha=area_ha)
        return self.last

    def find(self, geometry, first="2023-01-01", last="2023-12-31", **wishes):
        period = Period(first=date.fromisoformat(first), last=date.fromisoformat(last))
        region = self.region(geometry)
        command = FindScenes(region_id=region.id, period=period, **wishes)
        return outcome.find(command, region, self.settings, self.store)

    def days(self, *arguments, **wishes):
        return [str(scene.acquired) for scene in self.find(*arguments, **wishes).scenes]

    def ndvi(self, scene):
        """Of each pixel of the last region."""
        with Layers(self.store) as layers:
            site = find_site([grid_of(scene, ["red"], layers)], self.last, self.store)
            view = View(scene, site.grid, layers)
            red, nir = view.reflectance("red"), view.reflectance("nir")
            return ((nir - red) / (nir + red))[site.inside(site.grid) == 1]


@pytest.fixture
def stac():
    with StacStandIn() as server:
        yield server


@pytest.fixture
def seeker(stac, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "_PAUSES_S", (0, 0))
    return Seeker(stac, tmp_path)
