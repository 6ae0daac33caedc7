import io
import json

import pytest
import rasterio
from shapely.geometry import shape

from fieldnote.common.contracts.catalogue import AddRegion, AddScene
from fieldnote.common.runtime.objects import ObjectStore
from fieldnote.imagery.intake.regions import read_region
from fieldnote.imagery.intake.scenes import read_scene
from tests.unit.imagery.intake.making import band


@pytest.fixture
def store(tmp_path):
    return ObjectStore(tmp_path / "objects")


@pytest.fixture
def stage(store):
    with store.scratch() as scratch:
        yield lambda files: tuple(
            store.stage(name, io.BytesIO(data.encode() if isinstance(data, str) else data), scratch)
            for name, data in files.items()
        )


@pytest.fixture
def add_scene(store, stage):
    return lambda files, **fields: read_scene(AddScene(files=stage(files), **fields), store)


@pytest.fixture
def add_region(store, stage):
    def add(files=None, name="Field", **fields):
        return read_region(AddRegion(name=name, files=stage(files or {}), **fields), store).region

    return add


@pytest.fixture
def open_band(store):
    return lambda scene, name: rasterio.open(store.path(band(scene, name).file), driver="GTiff")


@pytest.fixture
def pixels(open_band):
    def read(scene, name):
        with open_band(scene, name) as file:
            return file.read(band(scene, name).index)

    return read


@pytest.fixture
def outline(store):
    return lambda region: shape(json.loads(store.path(region.file).read_text()))
