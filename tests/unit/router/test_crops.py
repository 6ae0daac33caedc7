from datetime import date, timedelta
from types import SimpleNamespace
from uuid import UUID, uuid4

import shapely
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.farm_talk import CropPlan, FarmResult, Neighbours
from fieldnote.common.contracts.plots import Plot, Season, Treatment
from fieldnote.common.contracts.trends import Trend, TrendPoint
from fieldnote.router.farm.pooling import pool_of
from fieldnote.router.farm.reports import report_of

TODAY = date(2026, 9, 16)
THREE = Neighbours(owners=3, largest_ha=1, same_crop=True)


def ago(days):
    return TODAY - timedelta(days)


def plot(owner=0, place=0, width=1, crop="cotton", seasons=None):
    box = shapely.box(80 + place / 100, 16, 80 + place / 100 + width / 1000, 16.001)
    sown = [Season(id=uuid4(), crop=c, sown_on=on) for c, on in seasons or [(crop, None)]]
    ids = {"id": uuid4(), "village_id": UUID(int=0), "owner_id": UUID(int=owner)}
    return Plot(**ids, name="Plot", seasons=sown, outline=shapely.to_geojson(box))


def trend(means, valid_ha=1):
    points = [
        TrendPoint(day=ago(days), scene_id=uuid4(), mean=mean, area_ha=0, valid_ha=valid_ha)
        for days, mean in means.items()
    ]
    inputs = SimpleNamespace(grid=SimpleNamespace(resolution_m=10))
    return SimpleNamespace(id=uuid4(), trend=Trend(points=points), inputs=inputs)


def report(own, land=None, pooled=None, sprayed=None):
    spray = sprayed and Treatment.model_construct(applied_on=ago(sprayed))
    plan = CropPlan.model_construct(
        plot=land or plot(),
        area_ha=1,
        result=FarmResult.model_construct(treatment=spray),
        neighbours=pooled and THREE,
    )
    return report_of(plan, own, pooled, TODAY)


def test_the_same_crop_is_compared_at_the_same_age():
    land = plot(seasons=[("cotton", ago(450)), ("maize", ago(250)), ("cotton", ago(50))])
    found = report(trend({400: 0.6, 365: 0.8, 70: 0.2, 0: 0.5}), land)
    assert (found.last_season.day, found.same_age) == (ago(400), True)
    assert found.earlier is None  # The view of 70 days ago is of bare ground.


def test_another_crop_is_compared_by_the_calendar_and_named():
    land = plot(seasons=[("maize", ago(420)), ("cotton", ago(50))])
    found = report(trend({360: 0.8, 0: 0.5}), land)
    assert (found.last_season.day, found.same_age, found.last_crop) == (ago(360), False, "maize")


def test_a_view_of_another_stage_is_not_last_season():
    assert report(trend({300: 0.8, 0: 0.5})).last_season is None


def test_the_village_is_withheld_where_cloud_leaves_one_neighbour_standing_for_it():
    own = trend({30: 0.4, 0: 0.5})
    assert report(own, pooled=trend({0: 0.7}, valid_ha=3)).village.mean == 0.7
    assert report(own, pooled=trend({0: 0.7}, valid_ha=1.5)).village is None
    assert report(own, pooled=trend({30: 0.7}, valid_ha=3)).village is None


def test_a_spray_needs_a_view_on_either_side():
    assert report(trend({20: 0.4, 12: 0.5, 2: 0.6}), sprayed=10).earlier.day == ago(12)
    assert report(trend({8: 0.5, 2: 0.6}), sprayed=10) is None
    assert report(trend({12: 0.5, 9: 0.6}), sprayed=10) is None


def test_other_crops_are_pooled_only_if_the_same_one_has_too_few_growers():
    village = [plot(1, 1), plot(2, 2), plot(3, 3, crop="chilli")]
    assert not pool_of(plot(), village).same_crop
    assert pool_of(plot(), [*village, plot(4, 4)]).owners == 3


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(1, 9)), max_size=8))
def test_a_pool_has_three_other_owners_and_none_with_most_of_it(holdings):
    village = [plot(owner, at + 1, width) for at, (owner, width) in enumerate(holdings)]
    if pool := pool_of(plot(), village):
        ground = shapely.from_geojson(pool.outline)
        inside = [one for one in village if ground.covers(shapely.from_geojson(one.outline))]
        owners = {one.owner_id.int for one in inside}
        assert 0 not in owners
        assert len(owners) >= 3
        for owner in owners:
            theirs = (one.outline for one in inside if one.owner_id.int == owner)
            assert shapely.area(shapely.from_geojson(list(theirs))).sum() < 0.501 * ground.area


HOLDING = st.tuples(st.sampled_from(["cotton", "chilli"]), st.integers(1, 30))
ASKING = st.tuples(st.sampled_from(["cotton", "chilli", "okra"]), st.integers(-15, 45))


@given(st.lists(HOLDING, max_size=9), st.tuples(ASKING, ASKING))
def test_two_pools_never_differ_by_one_neighbour_wherever_the_asker_moves(holdings, askings):
    village = [plot(at + 1, place + at / 9, crop=crop) for at, (crop, place) in enumerate(holdings)]

    def pooled(crop, place):
        pool = pool_of(plot(place=place, crop=crop), village)
        ground = shapely.from_geojson(pool.outline) if pool else shapely.Polygon()
        return {one for one in village if ground.covers(shapely.from_geojson(one.outline))}

    first, second = (pooled(*asking) for asking in askings)
    assert len(first - second) not in (1, 2)


def test_the_only_grower_of_a_crop_is_in_no_pool_beside_a_crop_that_has_one():
    village = [plot(1, 1), plot(2, 2), plot(3, 3), plot(4, 4, crop="chilli")]
    assert pool_of(plot(crop="okra"), village).outline == pool_of(plot(), village).outline
