import pytest

from tests.integration.product.using import FOREST, analyse, ok


def test_the_sample_is_forest_and_its_clearings_are_trees_lost(analyst, sample):
    pair, region = [sample["2018-07-01"], sample["2019-07-01"]], sample[FOREST]
    cover = ok(analyse(analyst, pair[:1], "landcover", target=None, region_id=region))
    assert cover["evidence"]["measures"]["trees_percent"] > 90

    evidence = ok(analyse(analyst, pair, target="landcover", region_id=region))["evidence"]
    measures = evidence["measures"]
    assert 1.5 < measures["trees_before_ha"] - measures["trees_after_ha"] < 5
    features = ok(analyst.get(f"/v1/evidence/{evidence['id']}/features.geojson"))["features"]
    patches = [feature["properties"] for feature in features]
    assert sum(patch["area_ha"] for patch in patches) == pytest.approx(measures["changed_ha"])
    assert max(patches, key=lambda patch: patch["area_ha"])["label"] == "trees_to_grass"
