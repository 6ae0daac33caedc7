from collections import Counter

import numpy as np
import pyogrio.raw
import pytest
import shapely
from affine import Affine
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyproj import Transformer

from fieldnote.common.contracts.evidence import MapClass
from fieldnote.common.contracts.requests import Ranking
from fieldnote.common.runtime.shapes import Objects
from fieldnote.imagery.legend import BACKGROUND, CYAN, PRESENT
from tests.unit.imagery.deriving import Found, by_zone, compare, estate, named
from tests.unit.imagery.land import SOIL, TEN_METRES, UTM, ground, pixel_box, with_patch
from tests.unit.imagery.showing import rendered

SCL_CLEAR, SCL_CLOUD = 4, 9
ONE_METRE = TEN_METRES @ Affine.scale(0.1)


def cloud(where):
    flags = np.full((60, 60), SCL_CLEAR)
    flags[where] = SCL_CLOUD
    return flags


def loss(land, where=np.s_[10:20, 10:20], region=None, flags=None, years=(2020, 2021)):
    before = land.scene(ground(), f"{years[0]}-07-01")
    after = land.scene(with_patch(SOIL, where), f"{years[1]}-07-01", flags=flags)
    return Found(land, before, after, region=region, direction="decrease")


def buildings(land, corners, region=None):
    """Roofs of 10 m by 10 m on pixels of 1 m, as a model's result holds them."""
    scene = land.scene(ground(size=(600, 600)), "2021-07-01", transform=ONE_METRE)
    blank = land.measure(scene, region=region)
    classes = np.full((600, 600), BACKGROUND, np.uint8)
    for x, y in corners:
        classes[y : y + 10, x : x + 10] = PRESENT
    roofs = Objects.of(
        [shapely.box(x, y, x + 10, y + 10) for x, y in corners], [1] * len(corners), PRESENT
    )
    roofs.save(land.folder / "roofs")
    count, rules = len(corners), {"analysis": "detect", "target": "buildings"}
    kind = MapClass(code=PRESENT, name="buildings", colour=CYAN, area_ha=count / 100, patches=count)
    inputs = {"measurement": blank.inputs.measurement.model_copy(update=rules)}
    evidence = {
        "inputs": blank.inputs.model_copy(update=inputs),
        "raster": land.raster(classes, transform=ONE_METRE),
        "objects": land.store.keep(land.folder / "roofs"),
        "legend": (kind,),
    }
    return Found(land, scene, region=region, evidence=blank.model_copy(update=evidence))


spans = st.tuples(st.integers(0, 40), st.integers(1, 19)).map(lambda s: slice(s[0], sum(s)))
areas = st.tuples(spans, spans)


@settings(max_examples=12, deadline=None, suppress_health_check=list(HealthCheck))
@given(areas, areas, areas)
def test_an_overlap_is_of_the_ground_that_both_saw(land, one, other, hidden):
    masks = np.zeros((3, 60, 60), bool)
    for mask, where in zip(masks, (one, other, hidden), strict=True):
        mask[where] = True
    first, second = masks[:2] & ~masks[2]
    measures = compare(loss(land, one), loss(land, other, flags=cloud(hidden))).measures
    found = [
        measures[f"{name}_ha"] for name in ("overlap", "first_only", "second_only", "both_seen")
    ]
    expected = first & second, first & ~second, second & ~first, ~masks[2]
    assert found == pytest.approx([mask.sum() / 100 for mask in expected])


def test_results_in_different_projections_overlap_where_they_do_on_the_ground(land):
    west, north = Transformer.from_crs(UTM, "EPSG:4326", always_xy=True).transform(
        *TEN_METRES @ (0, 0)
    )
    grid = Affine(2e-5, 0, west, 0, -2e-5, north)
    pixels = with_patch(SOIL, np.s_[:, 95:], size=(200, 200))
    fine = Found(land, land.scene(pixels, crs="EPSG:4326", transform=grid))
    green = shapely.box(*grid @ (0, 200), *grid @ (95, 0))
    lost = pixel_box(10, 10, 20, 20)
    overlay = compare(loss(land), fine)
    assert overlay.evidence.inputs.grid.crs == "EPSG:4326"
    assert overlay.measures["overlap_ha"] == pytest.approx(
        (green & lost).area / lost.area, rel=0.03
    )
    assert any("pixels differ" in warning for warning in overlay.evidence.warnings)


def test_objects_are_counted_by_their_centre_and_only_where_the_other_result_saw(land):
    inside, astride, outside, hidden = (120, 120), (197, 150), (300, 300), (520, 520)
    roofs = buildings(land, [inside, astride, outside, hidden])
    measures = compare(roofs, loss(land, flags=cloud(np.s_[50:, 50:]))).measures
    assert [measures[f"first_count{part}"] for part in ("", "_seen", "_within")] == [4, 3, 1]
    assert measures["overlap_ha"] == pytest.approx(0.013)


def test_objects_go_to_the_zone_of_their_centre(land):
    zones = estate(land, [pixel_box(0, 0, 20, 60), pixel_box(20, 0, 60, 60)])
    rows = by_zone(buildings(land, [(120, 120), (197, 150), (300, 300)], zones)).rows
    assert [(row["count"], row["area_ha"], row["rank"]) for row in rows] == [
        (1, 0.01, 2),
        (2, 0.02, 1),
    ]


def test_the_greener_of_two_places_is_named(land):
    scene = land.scene(with_patch(SOIL, np.s_[:, :20]))
    farm = Found(land, scene, region=named(land, "North Farm", pixel_box(0, 0, 30, 60)))
    ridge = Found(land, scene, region=named(land, "East Ridge", pixel_box(30, 0, 60, 20)))
    both = compare(farm, ridge)
    assert both.text.startswith(
        "On 1 July 2020, East Ridge is greener than North Farm: mean NDVI 0.88"
    )
    assert both.measures["both_seen_ha"] == 0
    assert both.evidence.warnings == farm.evidence.warnings
    assert [kind.area_ha for kind in both.evidence.legend] == [12]


def test_the_legend_of_an_overview_has_the_areas_that_the_sides_measured(land):
    nested = loss(land, np.s_[:10, :10]), loss(land, np.s_[:20, :20]), loss(land, np.s_[:30, :30])
    assert sum(kind.area_ha for kind in compare(*nested).evidence.legend) == pytest.approx(14)


def test_a_place_that_lost_more_only_for_being_larger_is_not_called_worse(land):
    large, small = pixel_box(0, 0, 40, 60), pixel_box(40, 0, 50, 10)
    sides = (
        loss(land, np.s_[:10, 20:50], named(land, n, s))
        for n, s in [("Big", large), ("Wee", small)]
    )
    text = compare(*sides).text
    assert "Big has more vegetation loss than Wee: 2 ha against 1 ha." in text
    assert "But Wee has more vegetation loss for its size: 100% against 8.33%." in text


def test_cloud_on_one_date_is_no_difference_between_two(land):
    pixels = with_patch(SOIL, np.s_[40:, :])
    clear, cloudy = land.scene(pixels), land.scene(pixels, "2021-07-01", flags=cloud(np.s_[40:, :]))
    text = compare(Found(land, clear), Found(land, cloudy)).text
    assert "level in vegetation: 24 ha each, on the 24 ha seen in both" in text


@pytest.mark.parametrize(
    ("years", "doubt"),
    [((2020, 2022), "not of the same dates"), ((2016, 2021), "differ in length")],
)
def test_places_that_were_not_measured_alike_bring_a_warning(land, years, doubt):
    west, east = (named(land, n, pixel_box(x, 0, x + 30, 60)) for n, x in [("W", 0), ("E", 30)])
    assert doubt in compare(loss(land, region=west), loss(land, region=east, years=years)).text


def test_places_continents_apart_are_ranked_and_share_a_small_map(land):
    def place(name, crs, bare_rows):
        scene = land.scene(with_patch(SOIL, np.s_[:bare_rows]), crs=crs)
        return Found(land, scene, region=named(land, name, pixel_box(0, 0, 60, 60, crs)))

    sides = place("A", UTM, 30), place("B", "EPSG:32610", 50), place("C", "EPSG:32755", 10)
    ranking = compare(*sides, ranking=Ranking(order="least", top=2))
    assert "B is the least green" in ranking.text
    assert "| C " not in ranking.text
    assert [row["rank"] for row in ranking.rows] == [2, 3, 1]
    assert ranking.evidence.inputs.grid.width <= 4096

    measured, exported = [side.evidence for side in sides], Counter()
    layer = rendered(land, ranking.evidence, "features.gpkg", sides=measured)
    for name, area_ha in zip(
        *pyogrio.raw.read(layer, "patches", columns=["side", "area_ha"])[3], strict=True
    ):
        exported[name] += area_ha
    assert exported == pytest.approx({row["name"]: row["area_ha"] for row in ranking.rows})
    kml = rendered(land, ranking.evidence, "features.kml", sides=measured).read_text()
    assert kml.count("<Placemark>") == len(sides)


def test_whole_scenes_of_different_places_are_not_told_as_one_place_at_two_times(land):
    far = TEN_METRES @ Affine.translation(5000, 0)
    here = Found(land, land.scene(ground(), "2020-07-01"))
    there = Found(land, land.scene(with_patch(SOIL), "2021-07-01", transform=far))
    text = compare(here, there).text
    assert "The scenes show different places." in text
    assert "the land was greener" not in text


def test_a_warning_that_names_its_day_is_not_put_under_that_day_again(land):
    days = "2020-07-01", "2021-07-01"
    warnings = compare(*(Found(land, land.scene(ground(), day)) for day in days)).evidence.warnings
    assert [each[:27] for each in warnings if days[0] in each] == ["There is no cloud band for "]
