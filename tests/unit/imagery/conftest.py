import pytest

from tests.unit.imagery.land import Land


@pytest.fixture
def land(tmp_path):
    return Land(tmp_path)
