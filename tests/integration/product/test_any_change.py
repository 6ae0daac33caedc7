import shapely

from tests.integration.product.using import analyse, ok


def test_the_clear_cuts_of_the_sample_are_found_by_comparing_pictures(analyst, sample):
    scene_ids = [sample["2018-07-01"], sample["2019-07-01"]]
    anything, vegetation = (
        ok(analyse(analyst, scene_ids, target=target))["evidence"]
        for target in ("any", "vegetation")
    )
    changed, lost = (
        ok(analyst.get(f"/v1/evidence/{evidence['id']}/features.geojson"))["features"]
        for evidence in (anything, vegetation)
    )

    assert len(changed) == anything["measures"]["changed_patches"]
    assert anything["measures"]["changed_percent"] < 20
    found, felled = (
        shapely.union_all([shapely.geometry.shape(feature["geometry"]) for feature in features])
        for features in (changed, lost)
    )
    assert felled.intersection(found).area > 0.9 * felled.area
